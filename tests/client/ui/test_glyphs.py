from pathlib import Path

import parlour_client
from parlour_client.ui.glyphs import ASCII

READERS = ("numbers.py", "layouts.py")  # Their characters are typed, never drawn.


def test_every_character_that_the_client_draws_has_a_stand_in():
    sources = Path(parlour_client.__file__).parent.rglob("*.py")
    drawn = "".join(source.read_text("utf-8") for source in sources if source.name not in READERS)
    assert {char for char in drawn.translate(ASCII) if not char.isascii()} == set()

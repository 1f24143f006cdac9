import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour_protocol.refusal import Refusal
from parlour_protocol.text import clean, clean_name, name_key


@pytest.mark.parametrize("name", ["李小龙", "Zoë", "<b>3 & co", "मीरा", "علی\u200cرضا", "%s {0}"])
def test_a_name_in_any_script_stays_as_typed(name):
    assert clean_name(f"  {name} ") == name


def test_controls_and_bidi_marks_are_dropped():
    assert clean("a\x1b[31m\u202eb\r\n\tc\x9b\udc80") == "a[31mb c"


@pytest.mark.parametrize("name", ["", "  ", "\u200d", "\u3164", "\u0301a", "x" * 21])
def test_names_that_could_not_be_seen_or_would_not_fit_are_refused(name):
    with pytest.raises(Refusal):
        clean_name(name)


def test_spellings_of_one_name_share_a_key():
    assert len({name_key(name) for name in ("Zoë", "ZOE\u0308", "Ｚｏë", "Zo\u200dë")}) == 1


@given(st.text(st.characters()))
def test_clean_text_is_printable_and_stays_as_it_is(text):
    cleaned = clean(text)
    assert clean(cleaned) == cleaned
    assert all(unicodedata.category(char) not in ("Cc", "Cs", "Zl", "Zp") for char in cleaned)

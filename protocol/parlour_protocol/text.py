"""People's text, made safe to show on any terminal and in any log."""

import re
import secrets
import unicodedata

from parlour_protocol.refusal import Refusal

MAX_NAME = 20
MAX_CHAT = 500

# For codes and secrets. No I, L, O, Q or U, which look like other signs; no vowels, so no words.
CODE_LETTERS = "BCDFGHJKMNPRSTVWXYZ"

# Invisible, yet Persian, the Indic scripts and emoji are misspelt without them.
_JOINERS = "\u200c\u200d"
# Letters and symbols by category, which draw nothing.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"


def clean(text: str) -> str:
    """Drop control and bidi characters, normalise, and put everything on one line."""
    kept = (
        char
        for char in " ".join(text.split())
        if char in _JOINERS
        or (unicodedata.category(char) not in ("Cc", "Cf", "Cs") and char not in _BLANKS)
    )
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def clean_name(typed: str) -> str:
    name = clean(typed)
    if not name_key(name):
        raise Refusal("bad_name", "A name needs at least one letter, digit or sign.")
    if len(name) > MAX_NAME:
        raise Refusal("bad_name", f"A name has at most {MAX_NAME} characters. Shorten it.")
    if unicodedata.category(name[0]).startswith("M"):
        raise Refusal("bad_name", "A name cannot begin with an accent that has no letter.")
    return name


def clean_chat(typed: str) -> str:
    if not 0 < len(text := clean(typed)) <= MAX_CHAT:
        raise Refusal("bad_message", f"A line of chat has 1 to {MAX_CHAT} characters.")
    return text


def random_code(groups: int, letters: int) -> str:
    """Such as BCD-FGH-JKM."""
    return "-".join(
        "".join(secrets.choice(CODE_LETTERS) for _ in range(letters)) for _ in range(groups)
    )


def read_carry_code(typed: str) -> str | None:
    """A code that carries a name to another device, or its link. None for anything else.

    One with a slip in it is a code too. As a name, it would show the real one to everyone.
    """
    text = unicodedata.normalize("NFKC", typed).upper().rpartition("CARRY=")[2]
    letters = "".join(groups := re.findall(r"[^\W_]+", text))
    slips = sum(letter not in CODE_LETTERS for letter in letters) + abs(len(letters) - 9)
    if slips > (len(groups) >= 3):
        return None
    return "-".join((letters[:3], letters[3:6], letters[6:]))


def read_room_code(typed: str) -> str:
    """Also from a link to the room, or from the command that joins it."""
    code = typed.rpartition("#")[2]
    return read_code(code.split()[-1] if "parlour join" in code else code)[:32]


def name_key(name: str) -> str:
    """What two spellings of one name share, whatever their case or width."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(char for char in folded if char not in _JOINERS).strip()


def read_code(typed: str) -> str:
    """In any letter case, and with or without its hyphens."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed).upper()))

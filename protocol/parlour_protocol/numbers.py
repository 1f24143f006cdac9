"""Numbers and answers, read as people type them. Each refusal is a ValueError that says why."""

import re
import unicodedata
from decimal import Decimal

from parlour_protocol.money import UNIT

TYPED_IN_NUMBERS = "0123456789$,.' -+_−\u00a0\u202f"
MOST_DIGITS = 15

_PLAIN = r"(?P<whole>\d*)(?:\.(?P<part>\d*))?"
# Groups of three, and then perhaps a fraction after a sign other than the one that groups.
_GROUPED = (
    r"(?P<whole>[1-9]\d{0,2}(?P<by>[, '_.])\d{3}(?:(?P=by)\d{3})*)(?:(?!(?P=by))[.,](?P<part>\d*))?"
)


def read_number(typed: str) -> Decimal:
    text = " ".join(unicodedata.normalize("NFKC", typed).replace("−", "-").split())
    if not any(map(str.isdecimal, text)):
        raise ValueError("Type a number in digits, such as 25.")
    found = re.fullmatch(r"\$? ?([-+]?) ?\$? ?(.*?) ?([kK]?) ?\$?", text)
    assert found is not None
    sign, digits, thousands = found.groups()
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits):
        raise ValueError(
            f"Is {digits} a fraction, or {digits.replace('.', ',')}? Type it without the point."
        )
    if re.fullmatch(r"\d+,\d{1,2}", digits):
        raise ValueError(
            f"Does the comma in {digits} mark a fraction? Use a point, or leave it out."
        )
    number = re.fullmatch(_PLAIN, digits) or re.fullmatch(_GROUPED, digits)
    if number is None:
        raise ValueError(f"“{text[:30]}” is not one number. Type it like 25 or 1,000.")
    whole = re.sub(r"\D", "", number["whole"])
    if len(whole) > MOST_DIGITS:
        raise ValueError("That number is too large for any game here.")
    return Decimal(f"{sign}0{whole}.{(number['part'] or '0')[:10]}") * (1000 if thousands else 1)


def read_whole(typed: str) -> int:
    number = read_number(typed)
    if number % 1:
        raise ValueError("That must be a whole number.")
    return int(number)


def read_money(typed: str) -> int:
    hundredths = read_number(re.sub(r"(?i)(dollar|buck|chip)s?\s*$", "", typed)) * UNIT
    if hundredths % 1:
        raise ValueError("An amount has at most two decimal places.")
    return int(hundredths)


YES = ("y", "yes", "yeah", "yep", "ok")
NO = ("n", "no", "nope")


def read_yes(typed: str) -> bool:
    answer = typed.strip(" .!").lower()
    if answer not in YES + NO:
        raise ValueError("Answer y or n.")
    return answer in YES


def read_digits(typed: str, example: str) -> list[int]:
    """A move on a board: digits, with anything but letters between them."""
    if not re.fullmatch(r"[\W\d]*\d[\W\d]*", typed) or "-" in typed.strip()[:1]:
        raise ValueError(f"Type a move such as {example}.")
    return [int(char) for char in typed if char.isdecimal()]

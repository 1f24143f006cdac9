import pytest

from parlour_protocol.money import money
from parlour_protocol.numbers import read_money, read_whole


@pytest.mark.parametrize(
    ("typed", "hundredths"),
    [
        *[
            (typed, 2500)
            for typed in ("25", "$25", " $ 25.00 ", "25$", "25.", "+25", "２５", "025")
        ],
        *[(typed, 100_000) for typed in ("1,000", "1 000", "1\u202f000", "1'000", "$1,000.00")],
        ("1.000.000", 100_000_000),
        ("1.000,50", 100_050),
        (".5", 50),
        ("1.5K chips", 150_000),
        ("$2k", 200_000),
        ("-$5", -500),
    ],
)
def test_amounts_as_people_type_them(typed, hundredths):
    assert read_money(typed) == hundredths


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("1.000", "a fraction, or 1,000"),
        ("1,00", "comma"),
        ("2 5", "not one number"),
        ("1,0000", "not one number"),
        ("1e5", "not one number"),
        ("5-10", "not one number"),
        ("", "Type a number"),
        ("nan", "Type a number"),
        ("0.001", "two decimal places"),
        ("9" * 5000, "too large"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_unclear_is_asked_again_with_the_reason(typed, reason):
    with pytest.raises(ValueError, match=reason):
        read_money(typed)


def test_a_guess_is_whole():
    assert read_whole("−1,000") == -1000
    with pytest.raises(ValueError, match="whole"):
        read_whole("2.5")


def test_one_chip_is_singular():
    assert [money("chips", each) for each in (100, 150, 0)] == ["1 chip", "1.50 chips", "0 chips"]

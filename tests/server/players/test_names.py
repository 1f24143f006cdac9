import pytest

from parlour_protocol.refusal import Refusal


@pytest.mark.parametrize(
    ("taken", "new"),
    [
        ("Ann", "Ann\ufe0f"),
        ("Ann", "\u0410nn"),
        ("\u0410nn", "ANN"),
        ("Ann", "A\u034fnn"),
        ("Bob", "\u0412\u041e\u0412"),
        ("Ian", "\u0456an"),
        ("Ian", "\u0399an"),
        ("Zoë", "Z\u03bf\u0451"),
        ("❤", "❤\ufe0f"),
        ("Will", "\u0448ill"),
        ("Alf", "Al\u017f"),
        ("Bob", "\u2c82ob"),
        ("Ann", "\U0001ccd6nn"),
    ],
    ids=ascii,
)
def test_a_name_that_looks_like_a_taken_one_is_refused(house, taken, new):
    house.guest(taken)
    with pytest.raises(Refusal, match="looks just like"):
        house.guest(new)


@pytest.mark.parametrize(
    "name",
    [
        "\u200d\ufe0f",
        "\u200d\u0301",
        "You",
        "y\u043eu",
        "Hard AI",
        "easy ai 2",
        "Hard Al",
        "Ann (You)",
        "DEALER",
    ],
    ids=ascii,
)
def test_a_blank_or_reserved_name_is_refused(house, name):
    with pytest.raises(Refusal) as refused:
        house.guest(name)
    assert refused.value.code == "bad_name"


def test_names_that_differ_still_differ(house):
    names = ["Ian", "lan", "1an", "Tom", "Torn", "T0m", "Zoe", "Zoë", "Анна", "Ann", "李", "You 2"]
    assert [house.guest(name).welcome["name"] for name in names] == names


def test_names_that_an_earlier_release_stored_keep_working_and_are_protected(house):
    for name in ("You", "Ann", "\u0410nn", "Eve"):
        sql = "INSERT INTO players (name, name_key, is_free) VALUES (?, ?, 1)"
        house.database.write(sql, name, name.casefold())
    house.database.write("DROP TABLE name_looks")
    house.database.commit()
    house.crash()
    assert len({house.guest(name).player for name in ("You", "Ann", "\u0410nn")}) == 3
    with pytest.raises(Refusal, match="looks just like Eve"):
        house.guest("\u0415ve")

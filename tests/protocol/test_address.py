import pytest

from parlour_protocol.address import read_address


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("attic", "ws://attic:7275"),
        ("  Attic.local:80 ", "ws://attic.local:80"),
        ("ws://192.168.1.20/", "ws://192.168.1.20:7275"),
        ("HTTP://192.168.001.020:9000/", "ws://192.168.1.20:9000"),
        ("https://attic", "wss://attic:7275"),
        ("::1", "ws://[::1]:7275"),
        ("fd00::20:80", "ws://[fd00::20:80]:7275"),
        ("[fd00::20]", "ws://[fd00::20]:7275"),
        ("ws://[fd00::20]:80/", "ws://[fd00::20]:80"),
        ("attic：８０", "ws://attic:80"),
        ('parlour join "[::1]:80"', "ws://[::1]:80"),
    ],
)
def test_addresses_as_people_type_them(typed, url):
    address = read_address(typed)
    assert address.url == url
    assert read_address(str(address)) == address


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "ws://",
        "a b",
        "attic:0",
        "attic:70000",
        "attic:x",
        "ftp://a",
        "[a]",
        "192.168.1",
        "a..b",
    ],
)
def test_what_is_no_address_gets_a_sentence(typed):
    with pytest.raises(ValueError, match=r"Type one like|A port is"):
        read_address(typed)


def test_an_invitation_can_be_typed_into_a_shell():
    assert read_address("192.168.1.20").invitation == "parlour join 192.168.1.20"
    assert read_address("[fd00::20]:80").invitation == 'parlour join "[fd00::20]:80"'

"""A phone becomes a host by a code, and never has the key."""

import pytest

from support.house import HOST_KEY, Guest

HOURS = 60 * 60


@pytest.fixture
def phone(house):
    ann = house.guest("Ann")
    ann.code = house.host().ask("host_code")["code"]
    ann.ask("unlock", code=ann.code.lower().replace("-", " "))
    return ann


def is_host(house, name, **hello):
    return house.guest(name, **hello).welcome.get("host", False)


def test_a_code_works_once_and_for_ten_minutes(house, phone):
    bob = house.guest("Bob")
    assert bob.refused("unlock", code=phone.code) == "bad_code"
    assert bob.refused("host_code") == phone.refused("host_code") == "not_allowed"
    late = house.host().ask("host_code")["code"]
    house.wait(601)
    assert bob.refused("unlock", code=late) == "bad_code"
    assert phone.ask("moderate", action="mute", name="Bob")["type"] == "done"


def test_wrong_codes_are_limited(house):
    bob, code = house.guest("Bob"), house.host().ask("host_code")["code"]
    for _ in range(10):
        bob.refused("unlock", code="BBBB-BBBB")
    assert bob.refused("unlock", code=code) == "rate_limited"


def test_it_is_for_that_name_and_twelve_hours_across_a_restart(house, phone):
    house.crash(down_for=11 * HOURS)
    assert not is_host(house, "Other")
    ann = house.guest("Ann")
    assert ann.ask("restrictions")["hosts"] == ["Ann"]
    house.wait(HOURS + 1)
    assert ann.heard("hosting") == [{"type": "hosting", "host": False}]
    assert ann.refused("restrictions") == "not_allowed" and not is_host(house, "Ann")


@pytest.mark.parametrize("by", ["itself", "the host"])
def test_it_can_be_ended(house, phone, by):
    (phone if by == "itself" else house.host()).ask("moderate", action="demote", name="Ann")
    assert phone.refused("restrictions") == "not_allowed" and not is_host(house, "Ann")


def test_it_ends_with_the_key_and_does_not_pass_with_a_freed_name(house, phone):
    assert phone.refused("moderate", action="free", name="Host") == "not_allowed"
    house.host_key = "ANOTHER-KEY"
    house.crash()
    assert not is_host(house, "Ann")
    house.host_key = HOST_KEY
    house.crash()
    house.host().ask("moderate", action="free", name="Ann")
    assert not is_host(house, "Ann", token="t" * 32)


def test_the_key_is_not_taken_from_a_browser(house):
    page = Guest(house, "Ann")
    page.is_browser = True
    assert "host" not in page.ask("hello", protocol=1, name="Ann", host_key=HOST_KEY)
    assert page.refused("unlock", host_key=HOST_KEY) == "not_allowed"


def test_a_code_that_is_typed_as_a_name_is_not_made_public(house):
    code = house.host().ask("host_code")["code"]
    for typed in (code, code.lower().replace("-", " ")):
        assert Guest(house, typed).refused("hello", protocol=1, name=typed) == "bad_name"

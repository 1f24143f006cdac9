"""A name comes back on a device that has kept nothing: by a PIN, or by an approval."""

import pytest

from parlour_client import Connection, Refusal
from support.house import Guest
from support.tournaments import first_wins, play_on

NEW = "n" * 32


def knock(house, name="Ann", address="10.0.0.9", **hello):
    guest = Guest(house, name, address)
    ref = guest.send("hello", protocol=1, name=name, **hello)
    house.wait()
    return guest.answer(ref)


def test_a_pin_gives_a_new_device_a_token_of_its_own(house):
    ann = house.guest("Ann")
    ann.ask("pin", pin=" 12 34 ")
    assert knock(house)["code"] == "name_taken"
    assert knock(house, pin="1235")["code"] == "bad_pin"
    house.crash()
    phone = house.guest("ann", token=None, pin="１２３４")
    assert phone.welcome["name"] == "Ann" and phone.welcome["token"] != ann.welcome["token"]
    own, other = phone.ask("devices")["devices"]
    assert own["current"] and "current" not in other
    phone.ask("sign_out", id=other["id"])
    assert knock(house, token=ann.welcome["token"])["code"] == "name_taken"
    assert knock(house, token=phone.welcome["token"])["type"] == "welcome"
    assert house.guest("Bob").refused("sign_out", id=own["id"]) == "not_allowed"
    assert len(house.database.read("SELECT pin FROM players")[0][0]) == 80


@pytest.mark.parametrize("pin", ["123", "abcd", "1" * 13])
def test_a_pin_is_four_to_twelve_digits(house, pin):
    assert house.guest("Ann").refused("pin", pin=pin) == "bad_pin"


def test_wrong_pins_are_limited_by_name_and_by_address_and_lock_no_device_out(build_house):
    house = build_house(wrong_pins_a_day=1)
    for name in "Ann", "Bob", "Cat", "Dan":
        house.guest(name).ask("pin", pin="1234")
    assert [knock(house, name, pin="0000")["code"] for name in ("Ann", "Bob", "Cat", "Dan")] == [
        *["bad_pin"] * 3,
        "rate_limited",
    ]
    assert knock(house, address="10.0.0.10", pin="1234")["code"] == "rate_limited"
    assert knock(house, "Dan", "10.0.0.10", pin="1234")["type"] == "welcome"
    assert house.guest("Ann", "10.0.0.9").welcome["name"] == "Ann"


def test_a_pin_is_offered_once_after_a_first_game(house):
    offers = []
    for _ in range(2):
        ann, bob = house.pair()
        assert not ann.heard("pin_offer")
        play_on({"Ann": ann, "Bob": bob}, first_wins)
        offers.append(len(ann.heard("pin_offer")))
        house.crash()
    assert offers == [1, 0]


@pytest.mark.parametrize("who", ["Host", "Ann"])
def test_the_host_or_the_player_lets_a_device_in_and_no_one_else(house, who):
    guests = {"Host": house.host(), "Ann": house.guest("Ann"), "Bob": house.guest("Bob")}
    waiting = [knock(house, token=NEW, ask=True) for _ in range(2)]
    (approval,) = guests[who].heard("approval")
    assert all(f"number {approval['number']}" in each["message"] for each in waiting)
    assert not guests["Bob"].heard("approval")
    assert guests["Bob"].refused("approve", id=approval["id"]) == "no_game"
    guests[who].ask("approve", id=approval["id"])
    assert guests["Host"].heard("approval_ended") and guests["Ann"].heard("approval_ended")
    assert knock(house, token="o" * 32)["code"] == "name_taken"
    assert knock(house, token=NEW, ask=True)["name"] == "Ann"


def test_a_device_that_is_kept_out_is_told_and_cannot_ask_for_ever(build_house):
    house = build_house(approvals_an_hour=1)
    ann = house.guest("Ann")
    knock(house, token=NEW, ask=True)
    ann.ask("approve", id=ann.heard("approval")[0]["id"], accept=False)
    assert knock(house, token=NEW, ask=True)["message"] == "You were not let in as Ann."
    assert knock(house, token="o" * 32, ask=True)["code"] == "rate_limited"


async def test_a_connection_comes_in_by_a_pin_and_follows_its_new_name(url):
    async with Connection(url, "Ann") as first:
        await first.set_pin("2468")
    async with Connection(url, "Bob"), Connection(url, "Ann", pin="2468", keep_name=True) as ann:
        with pytest.raises(Refusal, match="called Bob"):
            await ann.moderate("rename", "Ann", to="bob")
        await ann.moderate("rename", "Ann", to="Anna")
        await ann.wait_until(lambda: ann.online and ann.name == "Anna")
        assert len((await ann.devices()).devices) == 2

import pytest

from parlour_protocol.refusal import Refusal


def test_new_names_are_limited_for_each_address_and_old_ones_still_get_in(build_house):
    house = build_house(per_address=2)
    house.guest("Ann"), house.guest("Bob")
    with pytest.raises(Refusal, match="Too many new names"):
        house.guest("Cat")
    house.guest("Ann"), house.guest("Dan", "127.0.0.2")
    house.wait(30 * 60)
    assert house.guest("Cat").welcome["name"] == "Cat"


def test_rooms_are_limited_but_a_parked_game_is_never_in_the_way(build_house):
    house = build_house(rooms=1, parked_games=3)
    ann = house.guest("Ann")
    codes = [ann.ask("create", game="guess")["room"] for _ in range(9)]
    assert house.guest("Bob").refused("create", game="guess") == "server_full"
    assert house.guest("Ann").welcome["parked"] == codes[-2:-5:-1]


def test_a_game_too_many_to_park_ends_and_goes_to_the_history(build_house):
    house = build_house(parked_games=2)
    ann = house.guest("Ann")
    for _ in range(4):
        ann.ask("create", game="tictactoe", seats=["me", "ai:easy"])
        ann.move(cell=5)
    house.crash()
    again = house.guest("Ann")
    assert len(again.welcome["parked"]) == 2 and len(again.ask("history")["games"]) == 1
    assert "history" in ann.heard("notice")[0]["text"]
    assert not any(row["losses"] for row in again.ask("standings", game="tictactoe")["players"])


def test_watchers_are_limited(build_house):
    house = build_house(watchers=1)
    code = house.pair()[0].state["room"]
    house.guest("Cat").ask("join", room=code, watch=True)
    assert house.guest("Dan").refused("join", room=code, watch=True) == "room_full"


def test_guessing_a_private_code_is_stopped_even_at_the_right_one(house):
    code = house.guest("Ann").ask("create", game="tictactoe", private=True)["room"]
    bob = house.guest("Bob", "127.0.0.2")
    assert {bob.refused("join", room="AAAAAA") for _ in range(10)} == {"no_room"}
    assert house.guest("Cat", "127.0.0.2").refused("join", room=code) == "rate_limited"
    house.wait(60)
    assert bob.ask("join", room=code)["you"] == 1


def test_guessing_the_password_is_stopped_even_at_the_right_one(build_house):
    house = build_house(password="sésame")
    for password, said in [
        (None, "has a password"),
        *[("no", "is not")] * 10,
        ("sésame", "Too many"),
    ]:
        with pytest.raises(Refusal, match=said):
            house.guest("Ann", password=password)
    assert house.guest("Ann", "127.0.0.2", password="se\u0301same ").welcome


def test_continuing_the_oldest_parked_game_does_not_drop_it(build_house):
    house = build_house(parked_games=2)
    ann = house.guest("Ann")
    codes = [ann.ask("create", game="craps")["room"] for _ in range(3)]
    ann.ask("join", room=codes[0])
    house.crash()
    assert house.guest("Ann").welcome["room"] == codes[0]

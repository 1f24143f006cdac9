"""Rooms with two sides, from making one to the rematch."""

import pytest


def names(state):
    return [seat and seat["name"] for seat in state["seats"]]


def play(x, o, cells):
    for turn, cell in enumerate(cells):
        (x, o)[turn % 2].move(cell=cell)


def test_a_room_waits_and_starts_when_full(house):
    ann, bob = house.guest("Ann"), house.guest("Bob")
    waiting = ann.ask("create", game="tictactoe")
    assert (waiting["status"], waiting["view"], waiting["to_act"]) == ("waiting", None, [])
    assert ann.refused("move", move={"cell": 1}) == "not_your_turn"
    started = bob.ask("join", room=f" {waiting['room'].lower()} ")
    assert (started["status"], started["you"], started["to_act"]) == ("playing", 1, [0])
    assert ann.state["version"] == started["version"] > waiting["version"]


def test_codes_have_no_look_alikes_and_private_rooms_are_not_listed(house):
    ann, bob = house.guest("Ann"), house.guest("Bob")
    codes = [ann.ask("create", game="tictactoe")["room"] for _ in range(100)]
    assert {len(code) for code in codes} == {4} and not set("".join(codes)) & set("ILOQU01")
    code = ann.ask("create", game="tictactoe", private=True)["room"]
    assert len(code) == 6 and bob.ask("list")["rooms"] == []
    assert bob.ask("join", room=code)["status"] == "playing"


def test_a_refusal_changes_nothing(house):
    ann, bob = house.pair()
    before = ann.move(cell=5)
    heard = len(ann.inbox)
    assert bob.refused("move", move={"cell": 5}) == "illegal_move"
    assert bob.refused("move", move={"cell": True}) == "bad_message"
    assert bob.refused("move", move={"cell": 1}, room="ZZZZ") == "no_room"
    assert bob.refused("rematch") == "illegal_move"
    assert bob.refused("create", game="tictactoe") == "in_room"
    assert bob.refused("seat", seat=0, who="me") == "in_room"
    assert len(ann.inbox) == heard
    assert bob.move(cell=1)["version"] == before["version"] + 1


@pytest.mark.parametrize(
    "create",
    [
        {"game": "chess"},
        {"game": "tictactoe", "options": {"szie": 4}},
        {"game": "tictactoe", "seats": ["me"]},
        {"game": "tictactoe", "seats": ["me", "open", "open"]},
    ],
)
def test_a_bad_new_room_does_not_cost_the_old_one(house, create):
    ann = house.guest("Ann")
    code = ann.ask("create", game="tictactoe")["room"]
    assert ann.refused("create", **create) == "bad_options"
    assert [room["room"] for room in ann.ask("list")["rooms"]] == [code]


def test_a_rematch_needs_both_and_swaps_the_sides(house):
    ann, bob = house.pair()
    play(ann, bob, [1, 4, 2, 5, 3])
    assert (bob.state["winners"], bob.state["reason"]) == ([0], "won")
    assert bob.ask("rematch")["status"] == "over"
    state = ann.ask("rematch")
    assert (names(state), state["you"], state["acted"]) == (["Bob", "Ann"], 1, 3)
    assert (state["view"]["board"], state["winners"]) == (".........", None)


def test_leaving_resigns_and_opens_the_seat(house):
    ann, bob = house.pair()
    assert bob.ask("leave") == {"type": "left", "ref": 3}
    state = ann.state
    assert (state["winners"], state["reason"], names(state)) == ([0], "resigned", ["Ann", None])
    assert state["lineup"] == ["Ann", "Bob"]
    assert ann.ask("rematch")["status"] == "waiting"
    assert house.guest("Cat").ask("join", room=state["room"])["you"] == 0


def test_a_watcher_sees_the_present_position_and_cannot_play(house):
    ann, _ = house.pair()
    code, cat = ann.move(cell=5)["room"], house.guest("Cat")
    assert cat.refused("join", room=code) == "room_full"
    state = cat.ask("join", room=code, watch=True)
    assert (state["you"], state["view"]["board"]) == (None, "....X....")
    assert cat.refused("move", move={"cell": 1}) == cat.refused("resign") == "not_your_turn"
    assert cat.ask("create", game="tictactoe")["status"] == "waiting"
    assert ann.state["status"] == "playing"


def test_the_maker_gives_the_open_seat_to_the_ai_and_a_watcher_may_not(house):
    ann, cat = house.guest("Ann"), house.guest("Cat")
    cat.ask(
        "join", room=ann.ask("create", game="tictactoe", seats=["open", "me"])["room"], watch=True
    )
    assert cat.refused("seat", seat=0, who="ai:easy") == "not_allowed"
    assert ann.refused("seat", seat=1, who="ai:easy") == "room_full"
    assert ann.ask("seat", seat=0, who="ai:easy")["seats"][0]["ai"] == "easy"
    house.wait(1)
    assert ann.view["board"].count("X") == 1


def test_a_watcher_takes_an_open_seat(house):
    ann, cat = house.guest("Ann"), house.guest("Cat")
    cat.ask("join", room=ann.ask("create", game="tictactoe")["room"], watch=True)
    assert cat.ask("seat", seat=1, who="me")["you"] == 1


def test_at_one_keyboard_you_are_the_side_to_move(house):
    ann = house.guest("Ann")
    ann.ask("create", game="tictactoe", seats=["me", "me"])
    assert [ann.move(cell=cell)["you"] for cell in (1, 2, 3)] == [1, 0, 1]
    assert ann.ask("resign")["winners"] == [0]
    assert ann.ask("rematch")["status"] == "playing"


def test_ai_against_ai_plays_only_while_someone_watches(house):
    ann = house.guest("Ann")
    ann.ask("create", game="tictactoe", seats=["ai:hard", "ai:hard"])
    house.wait(2)
    ann.drop()
    house.wait(60)
    ann = house.guest("Ann")
    assert ann.view["board"].count(".") == 7
    house.wait(60)
    assert ann.state["reason"] == "draw"
    assert ann.ask("rematch")["status"] == "playing"


def test_a_resent_move_is_made_once(house):
    ann, bob = house.pair()
    assert ann.ask("move", move={"cell": 1}, n=0)["applied"] is True
    bob.move(cell=2)
    again = ann.ask("move", move={"cell": 3}, n=0)
    assert (again["applied"], again["view"]["board"]) == (False, "XO.......")
    assert ann.refused("move", move={"cell": 3}, n=2) == "out_of_step"


def test_a_solo_game_is_parked_by_a_new_one(house):
    ann = house.guest("Ann")
    codes = []
    for _ in range(12):
        codes.append(ann.ask("create", game="tictactoe", seats=["me", "ai:hard"])["room"])
        ann.move(cell=5)
    ann = house.guest("Ann")
    assert (ann.welcome["room"], ann.welcome["parked"]) == (codes[-1], codes[-2:0:-1])
    assert len(house.rooms) == 1
    assert house.guest("Bob").refused("join", room=codes[0]) == "no_room"
    assert ann.ask("join", room=codes[0])["view"]["board"] == "....X...."
    house.wait(1)
    assert "O" in ann.view["board"]

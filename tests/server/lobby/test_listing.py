import random

from msgspec import convert, msgpack

from parlour_protocol.lobby_changes import page_after
from parlour_protocol.replies import Lobby, LobbyChange


def pushes(guest):
    return [
        message for message in guest.inbox if message["type"] == "lobby" and "ref" not in message
    ]


def test_waiting_rooms_come_first(house):
    ann, _ = house.pair()
    cat = house.guest("Cat")
    waiting = cat.ask("create", game="tictactoe")["room"]
    rooms = house.guest("Dan").ask("list")["rooms"]
    assert [(room["room"], room["status"]) for room in rooms] == [
        (waiting, "waiting"),
        (ann.state["room"], "playing"),
    ]


def test_a_busy_server_pushes_twice_a_second_at_most(house):
    ann, bob = house.guest("Ann"), house.guest("Bob")
    ann.ask("list")
    for _ in range(200):
        bob.ask("create", game="tictactoe")
        house.wait(0.01)
    house.wait(0.5)
    assert 3 <= len(pushes(ann)) <= 5
    assert pushes(ann)[-1]["rooms"][0]["room"] == bob.state["room"]


def test_pushes_stop_on_entering_a_room_and_moves_cause_none(house):
    ann, bob = house.pair()
    cat = house.guest("Cat")
    cat.ask("list")
    ann.move(cell=1)
    house.wait(1)
    cat.ask("join", room=ann.state["room"], watch=True)
    bob.ask("leave")
    house.wait(1)
    assert pushes(cat) == []


def test_a_long_list_comes_in_pages(house):
    codes = [
        house.guest(f"P{n}", f"127.0.1.{n}").ask("create", game="tictactoe")["room"]
        for n in range(60)
    ]
    ann = house.guest("Ann")
    first = ann.ask("list")
    second = ann.ask("list", after=first["next"])
    assert (len(first["rooms"]), first["total"], "next" in second) == (50, 60, False)
    assert [room["room"] for room in first["rooms"] + second["rooms"]] == codes


def test_changes_give_the_same_pages_in_a_small_part_of_the_bytes(house):
    crowd = [house.guest(f"Guest {n}", f"127.0.1.{n}") for n in range(198)]
    ann, bob, dice = house.guest("Ann"), house.guest("Bob"), random.Random(1)
    for guest in crowd[:60]:
        guest.ask("create", game="tictactoe")
    page = convert(ann.ask("list", changes=True), Lobby)
    bob.ask("list")
    for _ in range(40):
        guest = dice.choice(crowd)
        guest.ask("leave") if guest.state else guest.ask("create", game="tictactoe")
        house.wait(0.5)
    changes = [message for message in ann.inbox if message["type"] == "lobby_change"]
    assert len(changes) == 40 and max(len(msgpack.encode(each)) for each in changes) < 400
    for change, whole in zip(changes, pushes(bob), strict=True):
        page = page_after(page, convert(change, LobbyChange))
        assert page == convert(whole, Lobby)

"""Chat, clocks and quick matches."""

import pytest

from support.blackjack import chips_of, stack


def heard(guest):
    return [(m["name"], m["text"]) for m in guest.inbox if m["type"] == "chat"]


def test_chat_reaches_the_room_and_those_who_come_late(house):
    ann, bob = house.pair()
    cat, outsider = house.guest("Cat"), house.guest("Dan")
    cat.ask("join", room=ann.state["room"], watch=True)
    version = bob.state["version"]
    assert cat.ask("chat", text=" <b>hi</b>\n\x1b\u202ethere ")["text"] == "<b>hi</b> there"
    assert heard(ann) == heard(bob) == heard(cat) == [("Cat", "<b>hi</b> there")]
    assert heard(outsider) == [] and bob.state["version"] == version
    for number in range(30):
        ann.ask("chat", text=str(number))
    house.crash()
    late = house.guest("Dan").ask("join", room=ann.state["room"], watch=True)
    assert [line["text"] for line in late["chat"]] == [str(n) for n in range(10, 30)]


@pytest.mark.parametrize("text", ["", "\x00 ", "x" * 501], ids=len)
def test_an_empty_or_overlong_line_is_refused(house, text):
    assert house.pair()[0].refused("chat", text=text) == "bad_message"


def test_running_out_of_time_loses_on_a_board(house):
    ann, bob = house.pair(clock=5)
    house.wait(4)
    assert ann.move(cell=5)["time_left"] == [None, 5]
    house.wait(3)
    bob.drop()
    assert house.guest("Bob").state["time_left"] == [None, 2]
    house.wait(2)
    assert (ann.state["winners"], ann.state["reason"], ann.state["acted"]) == ([0], "time", 1)


def test_running_out_of_time_at_a_table_makes_the_harmless_move(house):
    ann = house.guest("Ann")
    ann.ask("create", game="blackjack", clock=5)
    ann.move(action="buy_in", amount=100_000)
    house.wait(60)
    stack(house, "T A K 8")
    acted = ann.move(action="bet", amount=10_000)["acted"]
    house.wait(60)
    assert (chips_of(ann), ann.state["acted"]) == (1100, acted + 2)
    assert ann.ask("move", move={"action": "hit"}, n=acted)["applied"] is False


def test_a_solo_clock_stops_while_its_player_is_away(house):
    ann = house.guest("Ann")
    ann.ask("create", game="tictactoe", seats=["me", "ai:easy"], clock=5)
    ann.drop()
    house.wait(60)
    assert house.guest("Ann").state["time_left"] == [5, None]


@pytest.mark.parametrize("clock", [0, 4.9, -5, 10**9, float("nan")])
def test_a_clock_is_five_seconds_or_more(house, clock):
    assert house.guest("Ann").refused("create", game="tictactoe", clock=clock) == "bad_options"


@pytest.mark.parametrize("game", ["ultimate", "guess", "craps"])
def test_two_who_ask_for_a_match_at_once_meet(house, game):
    house.guest("Cat").ask("create", game=game, seats=["me", "open"], private=True)
    gone = house.guest("Dan")
    gone.ask("match", game=game), gone.drop()
    ann, bob = house.guest("Ann"), house.guest("Bob")
    ann.send("match", game=game), bob.send("match", game=game)
    house.wait()
    assert [seat["name"] for seat in ann.state["seats"] if seat] == ["Ann", "Bob"]
    assert ann.ask("list")["names"] == ["Cat", "Ann", "Bob"]

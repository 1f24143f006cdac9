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


@pytest.mark.parametrize("game", ["tictactoe", "guess", "craps"])
@pytest.mark.parametrize("how", ["drop", "long drop", "park", "restart"])
def test_going_and_coming_back_wins_back_no_time(house, game, how):
    ann = house.guest("Ann")
    seats = ["me", "ai:easy"] if game == "tictactoe" else ["me"]
    code = ann.ask("create", game=game, seats=seats, clock=30)["room"]
    if game == "craps":
        ann.move(action="bet", bet="pass", amount=500)
    for left in (20, 10):
        house.wait(10)
        ann.ask("park") if how == "park" else ann.drop()
        house.crash() if how == "restart" else house.wait(600 if how == "long drop" else 60)
        ann = house.guest("Ann")
        assert ann.ask("join", room=code)["time_left"][0] == left
    house.wait(10)
    assert {"type": "did", "name": "Ann", "what": "timed_out"} in ann.state["events"]


def test_a_clock_that_stopped_for_both_goes_on_where_it_was_and_the_next_turn_is_whole(house):
    ann, bob = house.pair(clock=30)
    house.wait(25), bob.drop(), ann.drop(), house.wait(60)
    ann, bob = house.guest("Ann"), house.guest("Bob")
    assert ann.state["time_left"] == [5, None]
    ann.move(cell=1), bob.move(cell=2), house.crash()
    assert house.guest("Ann").state["time_left"] == [30, None]


def test_a_quick_match_keeps_to_the_rules_that_were_asked_for(house):
    casino = house.guest("Ann").ask("match", game="craps", options={"rules": "casino"})["room"]
    house.guest("Bob").ask("create", game="craps", options={"seed": 1})
    cat, dan = house.guest("Cat"), house.guest("Dan")
    assert cat.ask("match", game="craps")["view"] | {"rules": "classic", "seed": None} == cat.view
    assert dan.ask("match", game="craps", options={"rules": "casino"})["room"] == casino
    assert [room["options"]["rules"] for room in dan.ask("list")["rooms"]][::2] == [
        "casino",
        "classic",
    ]


def test_a_quick_race_starts_with_two_and_grows_to_six(house):
    house.chance.script = [7]
    racers = [house.guest(f"P{number}") for number in range(7)]
    assert [racer.ask("match", game="guess")["status"] for racer in racers[:2]][1] == "playing"
    racers[0].move(number=1)
    assert [racer.ask("match", game="guess")["you"] for racer in racers[2:]] == [2, 3, 4, 5, 0]
    house.crash()
    racers = [house.guest(f"P{number}") for number in range(6)]
    assert [racer.move(number=7) for racer in racers][-1]["winners"] == [1, 2, 3, 4, 5]
    assert len(racers[5].ask("replay", id=racers[5].state["result"])["views"]) == 7
    for racer in racers[3:]:
        racer.ask("leave")
    assert [racer.ask("rematch") for racer in racers[:3]][-1]["to_act"] == [0, 1, 2]
    racers[0].ask("resign")
    assert racers[5].ask("match", game="guess")["room"] != racers[0].state["room"]


@pytest.mark.parametrize("game", ["craps", "blackjack"])
def test_a_table_of_ais_alone_comes_to_rest_and_keeps_no_pages(house, game):
    ann = house.guest("Ann")
    ann.ask("create", game=game, seats=["ai:easy"] * 3)
    house.wait(3600)
    resting = ann.state
    house.wait(3600)
    assert ann.state == resting and "The AIs rest" in resting["notice"]
    assert house.database.read("SELECT * FROM pages") == []
    assert "notice" not in ann.ask("seat", seat=3, who="me")

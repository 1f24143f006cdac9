"""People who drop out, and rooms that no one comes back to."""

import asyncio

import pytest

from parlour_server.core import awake_clock as awake


def test_the_win_can_be_claimed_after_two_minutes(house):
    ann, bob = house.pair()
    bob.drop()
    assert ann.state["seats"][1]["online"] is False
    house.wait(119)
    assert ann.refused("claim") == "illegal_move"
    house.wait(1)
    assert "claim" in ann.state["can"]
    state = ann.ask("claim")
    assert (state["winners"], state["reason"]) == ([0], "left")


def test_coming_back_before_the_claim_saves_the_game(house):
    ann, bob = house.pair()
    bob.drop()
    house.wait(600)
    assert house.guest("Bob").state["you"] == 1
    assert ann.refused("claim") == "illegal_move"


def test_time_does_not_count_while_the_server_is_down_or_everyone_is_away(house):
    _, bob = house.pair()
    bob.drop()
    house.wait(100)
    house.crash(down_for=3600)
    house.wait(3600)
    ann = house.guest("Ann")
    house.wait(119)
    assert ann.refused("claim") == "illegal_move"


async def test_time_does_not_count_while_the_machine_sleeps(monkeypatch):
    real = [1000.0]
    monkeypatch.setattr(awake, "monotonic", lambda: real[0])
    clock, rung = awake.AwakeClock(), asyncio.Event()
    alarm = clock.call_later(120, rung.set)
    real[0] += 3600
    alarm._ring()  # As the event loop does on waking, where its own clock has run on.
    assert not rung.is_set()
    for _ in range(60):
        real[0] += 2
        clock.now()
    alarm._ring()
    assert rung.is_set()


def test_a_table_frees_the_seat_and_keeps_the_balance(house):
    ann, bob = house.pair("blackjack")
    bob.move(action="buy_in", amount=123_400)
    bob.drop()
    house.wait(120)
    assert ann.state["seats"][1] is None
    bob = house.guest("Bob")
    assert bob.ask("join", room=ann.state["room"])["view"]["players"][1]["balance"] == 123_400


def test_abandoned_rooms_are_cleared_away(house):
    for guest in house.pair():
        guest.drop()
    cat = house.guest("Cat")
    cat.ask("create", game="tictactoe")
    cat.drop()
    house.wait(600)
    assert len(house.rooms) == 1
    house.wait(24 * 60 * 60)
    assert not house.rooms and "room" not in house.guest("Ann").welcome
    (kept,) = house.database.read("SELECT code FROM rooms")  # Its link may have been sent.
    assert house.guest("Cat").welcome["parked"] == list(kept)


def test_an_absent_loser_s_seat_opens_once_the_game_is_over(house):
    ann, bob = house.pair(clock=30)
    ann.move(cell=5), bob.drop()
    house.wait(30 + 120)
    assert ann.state["seats"][1] is None


@pytest.mark.parametrize("how", ["drop", "crash"])
def test_a_rematch_offer_lapses_when_its_maker_goes(house, how):
    ann, bob = house.pair()
    bob.ask("resign"), bob.ask("rematch")
    bob.drop() if how == "drop" else house.crash()
    state = house.guest("Ann").ask("rematch", room=ann.state["room"])
    assert (state["status"], state["rematch"]) == ("over", [0])
    assert house.guest("Bob").ask("rematch")["status"] == "playing"


def test_a_watcher_does_not_keep_the_clocks_running(house):
    ann, bob = house.pair(clock=5)
    cat = house.guest("Cat")
    cat.ask("join", room=ann.state["room"], watch=True), ann.drop(), bob.drop()
    house.wait(600)
    assert cat.state["status"] == "playing"


def test_a_parked_table_stops_its_clock_and_seats_no_one_else(house):
    ann, bob = house.pair("craps", clock=5)
    code = ann.state["room"]
    house.guest("Cat").ask("join", room=code, watch=True)
    assert ann.refused("park") == "not_allowed"
    for guest in (ann, bob):
        guest.move(action="bet", bet="pass", amount=500)
    bob.ask("leave"), ann.ask("park")
    assert bob.refused("join", room=code) == "room_full"
    house.wait(60)
    assert ann.ask("join", room=code)["view"]["dice"] is None

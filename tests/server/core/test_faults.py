"""A failed save or a fault spoils only the work in hand."""

from contextlib import contextmanager

import pytest

from parlour_protocol.games.tictactoe import Move
from parlour_server.ai import OPPONENTS
from parlour_server.ai.thinker import Thinker, Thought
from parlour_server.core.storage.database import StoreError
from support.house import Guest


def fault(*_):
    raise RuntimeError("a fault")


@pytest.fixture
def one_failed_commit(house, monkeypatch):
    def fail():
        monkeypatch.delattr(house.database, "prepare_commit")
        raise StoreError("database or disk is full")

    @contextmanager
    def failing():
        house.database.prepare_commit = fail
        yield
        house.wait()

    return failing


def test_a_player_whose_second_sign_in_is_not_saved_is_away(house, one_failed_commit):
    ann, bob = house.pair()
    with one_failed_commit():
        Guest(house, "Ann").send("hello", protocol=1, name="Ann", token=ann.welcome["token"])
    house.wait(300)
    assert bob.ask("claim")["winners"] == [1]


def test_a_rematch_offer_does_not_outlive_a_drop_that_is_not_saved(house, one_failed_commit):
    ann, bob = house.pair()
    ann.ask("resign"), ann.ask("rematch")
    with one_failed_commit():
        ann.drop()
    house.guest("Ann")
    assert bob.ask("rematch")["status"] == "over"


def test_a_fault_in_one_rooms_timers_stalls_no_other(house, monkeypatch):
    monkeypatch.setattr(type(OPPONENTS["guess"]), "pause", fault)
    guests = [house.guest(f"Guest {number}") for number in range(16)]
    for guest, game in zip(guests, ["guess", "tictactoe"] * 8, strict=True):
        guest.send("create", game=game, seats=["ai:easy", "me"])
    house.wait(5)
    assert [guest.state["to_act"] for guest in guests[1::2]] == [[1]] * 8


async def test_a_hint_that_faults_leaves_the_one_before_it_to_be_answered(house, monkeypatch):
    ann, callbacks = house.guest("Ann"), []
    ann.ask("create", game="tictactoe", seats=["me", "me"])
    monkeypatch.setattr(Thinker, "advise", lambda *given: callbacks.append(given[-1]) or Thought())
    first = ann.send("hint")
    monkeypatch.setattr(Thinker, "advise", fault)
    assert ann.refused("hint") == "server_error"
    callbacks[0]((Move(5), "The centre."))
    house.wait()
    assert ann.answer(first)["move"] == {"cell": 5}


def test_a_win_that_is_not_saved_counts_for_no_rating(house, one_failed_commit):
    ann, bob = house.pair()
    for guest, cell in zip((ann, bob, ann, bob), (1, 4, 2, 5), strict=True):
        guest.move(cell=cell)
    with one_failed_commit():
        ann.send("move", move={"cell": 3})
    ann.move(cell=3)
    rows = ann.ask("standings", game="tictactoe")["players"]
    assert [row["rating"] for row in rows] == [1516, 1484]


def test_a_server_that_stops_with_a_commit_due_keeps_it_and_logs_no_fault(house, caplog):
    ann, bob = house.pair()
    ann.send("move", move={"cell": 5})
    house.core.clock.stop = lambda: None  # A real loop still runs what was due at once.
    house.app.close()
    house.close()
    bob.send("move", move={"cell": 1})
    bob.drop()
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
    house.crash()
    assert house.guest("Ann").view["board"] == "....X...."

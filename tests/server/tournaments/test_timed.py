"""A tournament that runs for a set time, and what its organiser can do to any."""

from collections import Counter
from itertools import pairwise

import pytest

from support.tournaments import first_wins, is_to_move, names_in, organise, play_on, points


def play_for(house, guests, turns):
    played = []
    for _ in range(turns):
        played += play_on(guests, first_wins)
        house.wait(9)
    return played


@pytest.mark.parametrize("field", [3, 4, 7, 12])
def test_no_repeats_sides_balanced_and_no_one_waits_twice(house, field):
    _, guests = organise(house, "timed", "ABCDEFGHIJKL"[:field], seconds=600)
    turns = [play_for(house, guests, 1) for _ in range(12)]
    played = [game for turn in turns for game in turn]
    assert all(len(turn) == field // 2 for turn in turns)
    for name in guests:
        rivals = [x if o == name else o for x, o in played if name in (x, o)]
        assert all(a != b for a, b in pairwise(rivals))
        assert abs(2 * Counter(x for x, _ in played)[name] - len(rivals)) <= 3
        waited = [all(name not in game for game in turn) for turn in turns]
        assert not any(a and b for a, b in pairwise(waited))
    if field == 12:  # The alphabet is their strength, and a draw at random would be 4.3 apart.
        assert sum(abs(ord(x) - ord(o)) for x, o in played[-24:]) / 24 < 3.5


def test_people_come_pause_and_go_and_at_the_bell_games_finish(house):
    id, guests = organise(house, "timed", "AB", seconds=60, clock=60)
    play_for(house, guests, 1)
    guests["C"] = house.guest("C")
    assert guests["C"].ask("enter", id=id)["standing"] == "2nd of 3"
    guests["A"].ask("rest", id=id)
    assert play_for(house, guests, 2) == [("B", "A"), ("C", "B")]
    guests.pop("B").drop()
    guests["A"].ask("enter", id=id)
    house.crash(down_for=3600)
    guests = {name: house.guest(name) for name in "ABC"}
    assert 33 <= guests["A"].ask("tournament", id=id)["time_left"] <= 38
    guests["B"].ask("withdraw", id=id)
    house.wait(25)
    assert set(names_in(guests["A"].state)) == {"A", "C"}
    house.wait(14)
    assert guests["A"].ask("tournament", id=id)["stage"] == "Last games"
    assert house.guest("D").refused("enter", id=id) == "not_allowed"
    play_on(guests, first_wins)
    final = guests["A"].ask("tournament", id=id)
    assert (final["champion"], points(final)) == ("A", [("A", 3), ("C", 1), ("B", 1)])


@pytest.mark.parametrize("meanwhile", ["rest", "withdraw"])
def test_it_ends_though_something_else_comes_between_the_time_and_the_bell(house, meanwhile):
    id, guests = organise(house, "timed", "AB", seconds=60)
    guests["A"].ask("rest", id=id)
    play_on(guests, first_wins)
    house.wait(59)
    house.clock.time += 1  # As on a busy server, the timer is due and has not yet run.
    guests["B"].send(meanwhile, id=id)
    house.wait(1)
    assert guests["A"].ask("tournament", id=id)["champion"] == "A"


def test_someone_who_is_away_or_idle_is_not_fed_to_the_others(house):
    id, guests = organise(house, "timed", "ABC", start=False, seconds=600, clock=10)
    guests.pop("C").drop()
    house.guest("Org").ask("start", id=id)
    assert is_to_move(guests["A"])
    house.wait(120)
    table = guests["A"].ask("tournament", id=id)
    assert (table["played"], table["yours"]) == (1, "You are paused until you choose to play on.")
    assert [row["name"] for row in table["players"] if row.get("paused")] == ["A", "C"]


def test_it_starts_when_it_was_announced_for(house):
    id, _ = organise(house, "timed", "AB", start=False, starts_in=300)
    house.crash(down_for=200)
    ann = house.guest("A")
    assert ann.ask("tournament", id=id)["time_left"] == 100
    house.wait(100)
    assert ann.ask("tournament", id=id)["time_left"] == 1800


@pytest.mark.parametrize("format", ["timed", "round_robin", "knockout"])
def test_the_organiser_pauses_drops_extends_and_ends_it(house, format):
    id, guests = organise(house, format, "ABCD")
    org = house.guest("Org")
    play_on(guests, first_wins)
    for step in "pause", "finish", "cancel", "extend":
        assert guests["A"].refused(step, id=id) == "not_allowed"
    house.wait(9)
    before = org.ask("pause", id=id)
    house.wait(3600)
    after = org.ask("resume", id=id)
    assert (after["played"], after.get("time_left")) == (2, before.get("time_left"))
    longer = org.ask("extend", id=id, seconds=60)
    assert longer.get("time_left", 0) + longer["clock"] == after.get("time_left", 0) + 90
    org.ask("withdraw", id=id, name="a")
    assert guests["A"].refused("enter", id=id) == "not_allowed"
    final = org.ask("finish", id=id)
    assert final["champion"] == final["players"][0]["name"] != "A"
    assert dict(points(final))["A"] == 1
    assert not any(room.running for room in house.rooms.values())


@pytest.mark.parametrize(
    "asked",
    [
        {"format": "timed", "seconds": 9},
        {"format": "timed", "seconds": float("nan")},
        {"format": "timed", "rounds": 3},
        {"format": "timed", "starts_in": -1},
        {"format": "timed", "game": "craps"},
        {"format": "rounds"},
        {"format": "rounds", "game": "guess", "rounds": 0},
        {"format": "rounds", "game": "craps", "options": {"seed": 1}},
    ],
)
def test_bad_settings_are_refused(house, asked):
    assert house.guest("Org").refused("organise", **{"game": "ultimate"} | asked) == "bad_options"

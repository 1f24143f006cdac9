"""No one wins by being absent, and an outage costs no one a game."""

import csv

import pytest

from support.tournaments import first_wins, organise, play_on, points

FORMATS = pytest.mark.parametrize("format", ["round_robin", "knockout"])


@pytest.fixture
def house(build_house):
    return build_house(pace=0, per_address=0)


def start_without(house, format, names, absent, **how):
    id, guests = organise(house, format, names, start=False, **how)
    for name in absent:
        guests.pop(name).drop()
    (org := house.guest("Org")).ask("start", id=id)
    return org, guests, lambda: org.ask("tournament", id=id)


@FORMATS
def test_when_both_are_absent_neither_scores_and_no_one_is_crowned(house, format):
    _, _, table = start_without(house, format, "AB", absent="AB")
    house.wait(300)
    assert (table()["status"], table().get("champion")) == ("over", None)
    assert points(table()) == [("A", 0), ("B", 0)]
    assert [pairing["points"] for pairing in table()["pairings"]] == [[0, 0]] * 2


@FORMATS
def test_someone_who_played_no_game_is_not_the_champion(house, format):
    _, _, table = start_without(house, format, "AB", absent="A")
    house.wait(300)
    assert points(table()) == [("B", 2), ("A", 0)] and "champion" not in table()


@FORMATS
def test_two_absentees_take_nothing_from_each_other_in_a_larger_field(house, format):
    _, guests, table = start_without(house, format, "ABCD", absent="AD")
    for _ in range(6):
        play_on(guests, first_wins)
        house.wait(121)
    assert table()["champion"] == "B" == points(table())[0][0]
    assert dict(points(table()))["A"] == dict(points(table()))["D"] == 0


def test_someone_who_waited_keeps_the_point_though_their_link_blinked(house):
    _, guests, table = start_without(house, "round_robin", "AB", absent="A")
    house.wait(115)
    guests["B"].drop()
    house.wait(10)
    assert table()["played"] == 0
    house.guest("B")
    assert points(table()) == [("B", 1), ("A", 0)]


def test_both_who_go_from_a_running_game_score_nothing(house):
    _, guests, table = start_without(house, "round_robin", "AB", absent="", clock=3600)
    guests["A"].drop()
    house.wait(60)
    guests["B"].drop()
    house.wait(121)
    assert table()["played"] >= 1 and points(table()) == [("A", 0), ("B", 0)] and not house.rooms


def test_the_table_the_big_screen_and_the_csv_agree_when_the_leader_withdraws(house):
    org, guests, table = start_without(house, "round_robin", "ABC", absent="")
    play_on(guests, first_wins, games=5)
    if "withdraw" not in guests["A"].ask("tournament", id=1).get("can", ()):
        pytest.fail("the schedule has changed: A must still have a game")
    guests["A"].ask("withdraw", id=1)
    play_on(guests, first_wins)
    assert table()["champion"] == "B" and [name for name, _ in points(table())] == [*"BCA"]
    assert org.ask("screen")["tournament"]["players"] == table()["players"]
    rows = csv.DictReader(org.ask("csv", id=1)["lines"])
    assert [(row["name"], row["note"]) for row in rows] == [
        ("B", "champion"),
        ("C", ""),
        ("A", "withdrawn"),
    ]


def outage(house, guests, names):
    """As a dead Wi-Fi is met: by silence, and then by dropping the links in turn."""
    for name in names:
        guests[name].silent = True
    house.wait(15)
    for name in names:
        guests[name].drop()
        house.wait(2)


@FORMATS
def test_an_outage_holds_every_clock_until_all_are_back(house, format):
    org, guests, table = start_without(house, format, "ABCD", absent="")
    house.wait(25)  # So the clocks run out before any link is dropped.
    outage(house, guests, "DBC")  # A is at the host's own window.
    house.wait(3600)
    assert table()["played"] == 0 and "lost their links" in table()["held"]
    assert guests["A"].state["notice"] == table()["held"] == org.ask("screen")["tournament"]["held"]
    assert "time_left" not in guests["A"].state
    guests |= {name: house.guest(name) for name in "BCD"}
    assert "held" not in table() and max(filter(None, guests["A"].state["time_left"])) == 30
    play_on(guests, first_wins)
    assert table()["champion"] == "A" and all(p.get("result") for p in table()["pairings"])


def test_the_organiser_can_go_on_without_those_who_stay_away(house):
    org, guests, table = start_without(house, "round_robin", "ABCD", absent="")
    assert org.refused("resume", id=1) == "not_allowed"
    outage(house, guests, "BCD")
    assert guests["A"].refused("resume", id=1) == "not_allowed" and "resume" in table()["can"]
    assert "held" not in org.ask("resume", id=1)
    house.wait(600)
    assert table()["status"] == "over"


def test_it_goes_on_by_itself_two_minutes_after_half_are_back(house):
    _, guests, table = start_without(house, "round_robin", "ABCD", absent="")
    outage(house, guests, "ABCD")
    house.guest("A"), house.guest("B")
    house.wait(119)
    assert "held" in table()
    house.wait(2)
    assert "held" not in table()


def test_a_restart_is_an_outage_though_the_host_is_back_first(house):
    start_without(house, "knockout", "ABCD", absent="")
    house.crash()
    a = house.guest("A")
    house.wait(3600)
    assert a.ask("tournament", id=1)["played"] == 0


def test_one_or_two_who_go_are_no_outage(house):
    _, guests, table = start_without(house, "round_robin", "ABCD", absent="")
    outage(house, guests, "CD")
    assert "held" not in table()


def test_an_outage_does_not_end_an_ordinary_game_on_time(house):
    ann, bob = house.pair(clock=10)
    outage(house, {"Ann": ann, "Bob": bob}, ["Ann", "Bob"])
    house.wait(60)
    assert house.guest("Ann").state["time_left"][0] >= 5


def test_an_outage_too_short_to_drop_a_link_costs_no_game(house):
    _, guests, table = start_without(house, "knockout", "ABCD", absent="")
    for is_silent, seconds in (False, 20), (True, 14), (False, 10):
        for guest in guests.values():
            guest.silent = is_silent
        house.wait(seconds)
    assert table()["played"] == 0


def test_a_final_is_held_when_those_who_watch_drop_with_a_finalist(house):
    _, guests, table = start_without(house, "knockout", "ABCDEF", absent="")
    play_on(guests, first_wins, games=8)
    guests["A"].move(cell=5)
    outage(house, guests, "BCDEF")
    house.wait(600)
    assert "held" in table() and table()["played"] == 8

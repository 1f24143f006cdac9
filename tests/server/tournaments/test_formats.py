"""Schedules, brackets and tie-breaks, through the requests of real players."""

import csv
from collections import Counter
from itertools import permutations

import pytest

from parlour_server.spreadsheet import read_cell
from parlour_server.tournaments.model import knockout, round_robin
from support.tournaments import first_wins, names_in, organise, play_on, points


@pytest.fixture
def house(build_house):
    return build_house(pace=0)


@pytest.mark.parametrize("entrants", [*range(2, 12), 63, 64])
def test_each_pair_meets_once_on_each_side_and_no_one_twice_in_a_round(entrants):
    schedule = round_robin.schedule(entrants)
    assert sorted((p.x, p.o) for p in schedule) == list(permutations(range(entrants), 2))
    assert max(Counter((p.round, each) for p in schedule for each in (p.x, p.o)).values()) == 1


def test_the_top_seeds_get_the_byes_and_meet_last():
    assert [tie.sides for tie in knockout.bracket(5)[:4]] == [
        (0, None),
        (3, 4),
        (1, None),
        (2, None),
    ]
    for entrants in range(2, 65):
        ties = knockout.bracket(entrants)
        first = [tie for tie in ties if tie.round == 1]
        assert len(ties) == 2 * len(first) - 1
        assert sorted(s for tie in first for s in tie.sides if s is not None) == [*range(entrants)]
        assert sorted(t.winner for t in first if t.decided_by) == [*range(len(ties) + 1 - entrants)]


def test_a_round_robin_is_played_rated_and_kept(house):
    id, guests = organise(house, "round_robin", "CAB")
    assert guests["A"].heard("tournament")[0]["status"] == "playing"
    assert sorted(play_on(guests, first_wins)) == list(permutations("ABC", 2))
    pushed = guests["C"].heard("tournament")[-1]
    assert (pushed["status"], pushed["champion"], pushed["clock"]) == ("over", "A", 30)
    assert points(pushed) == [("A", 4), ("B", 2), ("C", 0)]

    house.crash()
    stranger = house.guest("Zoe")
    assert pushed.pop("standing") == "3rd of 3"
    assert stranger.ask("tournament", id=id) == pushed | {"ref": 2}
    assert stranger.ask("tournaments")["tournaments"][0]["champion"] == "A"
    for pairing in pushed["pairings"]:
        replay = stranger.ask("replay", id=pairing["result"])
        assert names_in(replay["about"]) == pairing["players"]
    best = stranger.ask("standings", game="tictactoe")["players"][0]
    assert (best["name"], best["wins"]) == ("A", 4) and best["rating"] > 1500
    tonight = stranger.ask("tonight")
    assert [champion["name"] for champion in tonight["champions"]] == ["A"]


def both(*wins):
    """Each of these is a winner and a loser, of both their games. All else is drawn."""
    return lambda x, o: 1 if x + o in wins else 0 if o + x in wins else 0.5


@pytest.mark.parametrize(
    ("score", "order", "verdict"),
    [
        (both("BA", "AC", "AD", "BD", "CB"), "BACD", "games between the tied decided"),
        (both("BC", "AE", "CE", "DE", "CD", "BE", "AD"), "BACDE", "Sonneborn-Berger decided"),
    ],
)
def test_the_tie_breaks(house, score, order, verdict):
    id, guests = organise(house, "round_robin", sorted(order))
    play_on(guests, score)
    table = guests["A"].ask("tournament", id=id)
    assert table["players"][0]["points"] == table["players"][1]["points"]
    assert "".join(name for name, _ in points(table)) == order
    assert table["champion"] == order[0] and verdict in table["verdict"]


def test_a_title_that_is_level_on_everything_goes_by_lots(house):
    id, guests = organise(house, "round_robin", "ABC")
    house.chance.script = [2]
    play_on(guests, both())
    table = guests["A"].ask("tournament", id=id)
    assert table["champion"] == table["players"][0]["name"] == "C" and "lots" in table["verdict"]


def test_a_knockout_is_seeded_by_rating_and_a_bye_scores_nothing(house):
    pair = dict(zip(("Ann", "Bob"), house.pair(), strict=True))
    play_on(pair, lambda x, o: 0)
    id, guests = organise(house, "knockout", ["Ann", "Cat", "Dan", "Eve", "Bob"])
    ties = guests["Ann"].ask("tournament", id=id)["ties"]
    assert [tie["players"] for tie in ties[:4]] == [
        ["Bob", None],
        ["Eve", "Ann"],
        ["Cat", None],
        ["Dan", None],
    ]
    assert names_in(guests["Cat"].state) == ["Cat", "Dan"]  # They wait for no round to end.
    assert len(play_on(guests, first_wins)) == 8
    table = guests["Ann"].ask("tournament", id=id)
    assert points(table) == [("Ann", 6), ("Cat", 2), ("Bob", 0), ("Dan", 0), ("Eve", 0)]
    assert (table["champion"], table.get("verdict")) == ("Ann", None)


def test_a_level_tie_gets_two_more_pairs_and_then_lots(house):
    id, guests = organise(house, "knockout", "AB")
    house.chance.script = [1]
    assert play_on(guests, lambda x, o: 1) == [("A", "B"), ("B", "A")] * 3
    table = guests["A"].ask("tournament", id=id)
    assert (table["champion"], table["ties"][0]["decided_by"]) == ("B", "lots")
    assert points(table) == [("B", 3), ("A", 3)] and "lots" in table["verdict"]


def test_an_extra_pair_is_played_whole(house):
    id, guests = organise(house, "knockout", "AB")
    play_on(guests, both(), games=2)
    assert len(play_on(guests, both("BA"))) == 2
    assert points(guests["A"].ask("tournament", id=id)) == [("B", 3), ("A", 1)]


def test_names_stay_text_in_the_csv(house):
    names = ["=1+1", "+A1", "-2", "@SUM(1)", "＝x", 'a,"b"', "a;=b", "007", "1/2", "李"]
    names += [
        "May 5",
        "五月五日",
        "TRUE",
        "Wahr",
        "'Tis",
        "a;=1",
        "a;=cmd|x",
        "5 PM",
        "#N/A",
        "May",
    ]
    id, guests = organise(house, "knockout", names, start=False)
    rows = list(csv.DictReader(guests["李"].ask("csv", id=id)["lines"]))
    safe = ["'=1+1", "'+A1", "'-2", "'@SUM(1)", "'＝x", 'a,"b"', "a;=b", "'007", "'1/2", "李"]
    safe += ["'May 5", "'五月五日", "'TRUE", "'Wahr", "''Tis", "'a;=1", "a;'=cmd|x", "'5 PM"]
    safe += ["'#N/A", "May"]
    assert [read_cell(row["name"]) for row in rows] == names
    assert [row["name"] for row in rows] == safe and rows[0]["points"] == "0"

"""Entering, the pause, the absent, the AIs, and a disk that fails."""

import pytest

from parlour_server.ai.opponent import Opponent
from parlour_server.core.storage.database import StoreError
from parlour_server.games.nine_places import line_in, marked
from support.tournaments import first_wins, names_in, next_cell, organise, play_on, points


@pytest.fixture
def house(build_house):
    return build_house(pace=0, per_address=0)


def test_who_may_do_what(house):
    org, ann = house.guest("Org"), house.guest("Ann")
    for bad in ({"game": "craps"}, {"clock": 1}, {"options": {"size": 4}}):
        asked = {"game": "ultimate", "format": "knockout"} | bad
        assert org.refused("organise", **asked) == "bad_options"
    made = org.ask("organise", game="tictactoe", format="knockout", clock=90)
    id = made["id"]
    assert (made["players"], made["clock"], made["can"]) == ([], 90, ["enter", "add_ai", "cancel"])
    assert ann.refused("enter", id=99) == "no_game"
    assert ann.ask("enter", id=id)["players"] == ann.ask("enter", id=id)["players"]
    assert org.refused("start", id=id) == ann.refused("enter", id=id, ai="easy") == "not_allowed"
    assert org.refused("enter", id=id, ai="expert") == "bad_options"
    for level in ("easy", "ai:easy", "Hard"):
        org.ask("enter", id=id, ai=level)
    assert [n for n, _ in points(org.ask("withdraw", id=id, ai="hard"))] == [
        "Ann",
        "Easy AI",
        "Easy AI 2",
    ]
    other = org.ask("organise", game="tictactoe", format="knockout")["id"]
    assert ann.refused("enter", id=other) == ann.refused("cancel", id=other) == "not_allowed"
    assert org.ask("cancel", id=other)["status"] == "over"
    assert [each["id"] for each in ann.ask("list")["tournaments"]] == [id]
    assert ann.refused("start", id=id) == "not_allowed"
    assert house.host().ask("start", id=id)["status"] == "playing"
    assert org.refused("enter", id=id) == ann.refused("cancel", id=id) == "not_allowed"
    assert ann.state["tournament"] == id
    assert ann.refused("park") == ann.refused("hint") == "not_allowed"
    assert ann.refused("create", game="guess") == "in_room"


def test_the_limits(house):
    id, _ = organise(house, "round_robin", [f"P{n}" for n in range(64)], start=False)
    org = house.guest("Org")
    assert org.refused("enter", id=id) == org.refused("enter", id=id, ai="easy") == "room_full"
    shown = org.ask("start", id=id)
    assert (len(shown["pairings"]), shown["total"], shown["next"]) == (50, 4032, 50)
    assert len(org.ask("tournament", id=id, after=4000)["pairings"]) == 32
    for _ in range(2):
        org.ask("organise", game="tictactoe", format="knockout")
    assert org.refused("organise", game="tictactoe", format="knockout") == "not_allowed"
    house.host().ask("moderate", action="end", id=id)
    house.wait(12 * 60 * 60)
    assert org.ask("list").get("tournaments") is None


def test_a_result_is_seen_for_a_while_and_a_solo_game_is_parked(build_house):
    house = build_house(pace=0.6)
    id, guests = organise(house, "knockout", "AB", start=False)
    a, solo = guests["A"], guests["A"].ask("create", game="guess")["room"]
    house.guest("Org").ask("start", id=id)
    assert len(play_on(guests, first_wins)) == 1
    assert a.refused("rematch") == "not_allowed" and "can" not in a.state
    guests["B"].ask("leave")
    assert house.guest("Zoe").refused("join", room=a.state["room"]) == "room_full"
    house.wait(4.7)
    assert a.state["status"] == "over"
    house.wait(0.2)
    assert (a.state["status"], names_in(a.state)) == ("playing", ["B", "A"])
    play_on(guests, first_wins)
    assert a.ask("join", room=solo)["status"] == "playing"


def test_the_absent_forfeit_twice_and_are_withdrawn_while_the_rest_play(house):
    id, guests = organise(house, "round_robin", "ABC", start=False)
    guests.pop("A").drop()
    house.guest("Org").ask("start", id=id)
    assert len(play_on(guests, first_wins)) == 2
    house.wait(119)
    assert guests["B"].ask("tournament", id=id)["played"] == 2
    house.wait(2)
    assert guests["B"].ask("tournament", id=id)["played"] == 3
    house.wait(120)
    table = guests["B"].ask("tournament", id=id)
    assert points(table) == [("B", 4), ("C", 2), ("A", 0)] and table["players"][2]["withdrawn"]
    assert table["champion"] == "B"


def test_dropping_out_of_a_game_with_a_long_clock_stalls_nothing(house):
    id, guests = organise(house, "knockout", "AB", clock=3600)
    guests["B"].drop()
    house.wait(100)
    b = house.guest("B")
    assert b.state["room"] == guests["A"].state["room"] and b.heard("tournament")
    b.drop()
    house.wait(119)
    assert guests["A"].state["status"] == "playing"
    house.wait(2)
    assert (guests["A"].state["winners"], guests["A"].state["reason"]) == ([0], "left")
    house.wait(120)
    assert guests["A"].ask("tournament", id=id)["champion"] == "A"


def test_someone_who_never_moves_loses_on_time(house):
    id, guests = organise(house, "knockout", "AB")
    house.wait(30)
    guests["B"].move(cell=5)
    house.wait(30)
    assert points(guests["A"].ask("tournament", id=id)) == [("B", 2), ("A", 0)]


def test_someone_in_another_game_is_called_and_then_counts_as_absent(house):
    ann, bob = house.pair()
    id, guests = organise(house, "knockout", "C", start=False)
    ann.ask("enter", id=id)
    house.guest("Org").ask("start", id=id)
    house.wait(121)
    assert ["waiting" in n["text"] for n in ann.heard("notice")] == [True, False, True]
    assert ann.state["room"] == bob.state["room"]
    ann.ask("resign")
    assert names_in(ann.state) == ["Ann", "C"] and guests["C"].state["tournament"] == id


def test_no_one_forfeits_while_no_one_is_connected(house):
    id, guests = organise(house, "knockout", "AB")
    guests["A"].move(cell=5)
    house.crash()
    house.wait(3600)
    assert house.guest("B").view["board"] == "....X...."
    assert house.guest("A").ask("tournament", id=id)["played"] == 0


def test_withdrawing_gives_up_the_game_and_the_tie(house):
    id, guests = organise(house, "knockout", "AB")
    play_on(guests, first_wins, games=1)
    table = guests["A"].ask("withdraw", id=id)
    assert (table["champion"], table["ties"][0]["decided_by"]) == ("B", "walkover")
    assert guests["B"].state["reason"] == "resigned"
    assert guests["A"].refused("withdraw", id=id) == "not_allowed"


def test_ais_play_on_with_no_one_there_and_through_a_crash(build_house):
    house = build_house()
    org = house.guest("Org")
    id = org.ask("organise", game="tictactoe", format="round_robin")["id"]
    for level in ("easy", "hard", "hard"):
        org.ask("enter", id=id, ai=level)
    org.ask("start", id=id)
    house.wait(2)
    (game,) = [p for p in org.ask("tournament", id=id)["pairings"] if p["status"] == "playing"]
    assert org.ask("join", room=game["room"], watch=True)["view"]["board"].count(".") == 7
    org.ask("leave")
    house.crash()
    house.wait(200)
    table = house.guest("Org").ask("tournament", id=id)
    assert table["played"] == 6 and table["champion"].startswith("Hard AI") and not house.rooms


def test_a_long_game_between_ais_replays_whole(build_house):
    class Slow(Opponent):
        """Takes the first free cell that wins nothing, so the game is long."""

        def choose(self, view, seat, mind):
            free = [
                (b, c) for b in view.open for c in range(1, 10) if view.boards[b - 1][c - 1] == "."
            ]
            mind.random.shuffle(free)
            board, cell = min(
                free, key=lambda m: bool(line_in(marked(view.boards[m[0] - 1], m[1], "XO"[seat])))
            )
            return {"board": board, "cell": cell}

        advise = choose

    house = build_house(opponents={"ultimate": Slow()})
    ann = house.guest("Ann")
    ann.ask("create", game="ultimate", seats=["ai:easy", "ai:easy"])
    house.wait(100)
    views = ann.ask("replay", id=ann.state["result"])["views"]
    assert len(views) > 65 and views[-1] == ann.view


@pytest.mark.parametrize("failing", range(2))
def test_a_failed_commit_loses_and_doubles_nothing(house, monkeypatch, failing):
    """The commit of the last move, or that of the next game's seating."""
    id, guests = organise(house, "knockout", "AB")
    a, b = guests.values()
    for guest in (a, b, a, b):
        guest.move(cell=next_cell(guest.state, 1))
    commit, count = house.database.commit, iter(range(1000))

    def unless_failing():
        if next(count) == failing:
            raise StoreError("disk I/O error")
        return commit()

    monkeypatch.setattr(house.database, "commit", unless_failing)
    a.send("move", move={"cell": 3})
    a.send("ping")
    house.wait(3)
    assert next(count) > failing
    play_on(guests, first_wins)
    house.crash()
    a = house.guest("A")
    assert points(a.ask("tournament", id=id)) == [("A", 2), ("B", 0)]
    assert len(a.ask("history")["games"]) == a.ask("tonight")["players"][0]["wins"] == 2

"""Lessons, the ladder of levels, the daily puzzle, and the page of progress."""

import pytest

from parlour_protocol.games.blackjack import Options
from parlour_server.ai import OPPONENTS
from parlour_server.study.requests.lessons import lessons
from support.moves import candidate

CLASSIC = Options()
DAY = 24 * 60 * 60


@pytest.mark.parametrize("game", lessons())
def test_a_lesson_plays_through_by_the_real_rules_and_counts_nowhere(house, game):
    ann = house.guest("Ann")
    for step in range(len(lessons()[game])):
        asked = ann.ask("lesson", game=game, step=step)
        done = ann.ask("lesson", game=game, step=step, move=asked["hint"])
        assert (asked["status"], done["status"]) == ("going", "solved")
        assert done["view"] != asked["view"] and len(asked["text"]) < 100
        for _ in range(30):
            move = candidate(game, asked["view"], house.chance.random)
            ref = ann.send("lesson", game=game, step=step, move=move)
            house.wait()
            tried = ann.answer(ref)
            assert tried.get("code") == "bad_message" or tried["text"] != asked["text"]
            assert tried.get("status") != "wrong" or tried["view"] == asked["view"]
    assert ann.ask("history")["games"] == ann.ask("standings")["players"] == []


def test_what_the_lessons_say_happened_did(house):
    def after(game, step):
        hint = ann.ask("lesson", game=game, step=step)["hint"]
        return ann.ask("lesson", game=game, step=step, move=hint)["view"]

    ann = house.guest("Ann")
    assert (after("ultimate", 0)["open"], after("ultimate", 2)["big"][4]) == ([3], "X")
    assert (len(after("ultimate", 4)["open"]), after("ultimate", 5)["line"]) == (1, [1, 5, 9])
    assert [after("craps", step)["players"][0]["balance"] for step in (1, 4)] == [21_000, 22_200]
    hands = [after("blackjack", step)["players"][0]["hands"][0] for step in range(6)]
    assert [hand["total"]["points"] for hand in hands] == [19, 15, 19, 20, 13, 20]
    assert hands[2]["result"] == hands[4]["result"] == "won"
    assert [after("guess", step)["between"] for step in (0, 1)] == [[1, 49], [25, 49]]
    assert (
        "must play there"
        in ann.ask("lesson", game="ultimate", step=1, move={"board": 1, "cell": 1})["text"]
    )


def test_a_lesson_is_offered_once(house):
    offers = []
    for game in "tictactoe", "craps", "craps", "ultimate":
        offers.append(house.guest("Ann").ask("create", game=game).get("lesson", False))
        house.crash()
    assert offers == [False, True, False, True]


def beat_the_ai(house, ann):
    perfect = OPPONENTS["tictactoe"]
    while ann.state.get("winners") != [ann.state["you"]]:
        if ann.state["status"] == "over":
            ann.ask("rematch")
        house.wait(1)
        if ann.state["you"] in ann.state["to_act"]:
            room = house.rooms[ann.state["room"]]
            view = room.game.view(room.log.state, None)
            ann.move(cell=perfect.judge(view, ann.state["you"], None).move.cell)


def test_the_level_is_remembered_and_a_win_offers_the_next(house):
    def ladder(guest):
        about = guest.ask("catalogue")["games"]
        return about[0]["usual_level"], about[0]["beaten"], about[1]["usual_level"]

    ann = house.guest("Ann")
    assert ann.ask("create", game="tictactoe", seats=["me", "ai"])["seats"][1]["ai"] == "normal"
    house.wait(1)
    ann.ask("create", game="tictactoe", seats=["me", "ai:easy"])
    beat_the_ai(house, ann)
    assert (ann.state["notice"], ann.state["next_level"]) == (
        "You have beaten Easy. Try Normal.",
        "normal",
    )
    assert ladder(ann) == ("easy", ["easy"], "normal")
    assert "Normal AI" in [seat["name"] for seat in ann.ask("rematch", level="normal")["seats"]]
    house.guest("Anna").drop()
    house.host().ask("moderate", action="merge", name="Ann", to="Anna")
    house.crash()
    assert ladder(anna := house.guest("Anna")) == ("normal", ["easy"], "normal")
    assert anna.ask("learning")["ladders"]["tictactoe"] == "● easy  ○ normal  ○ hard"


def solve(guest, **which):
    puzzle, moves = guest.ask("puzzle", game="ultimate", **which), []
    while puzzle["status"] != "solved":
        moves.append(puzzle["hint"])
        puzzle = guest.ask("puzzle", game="ultimate", id=puzzle["id"], moves=moves)
    return puzzle


def test_one_puzzle_a_day_for_everyone_with_a_streak(house):
    ann, bob, seen = house.guest("Ann"), house.guest("Bob"), []
    for _ in range(2):
        solve(bob, daily=True)
        seen.append(solve(ann, daily=True))
        house.wait(DAY)
    assert [(each["solvers"], each["streak"]) for each in seen] == [
        (["Ann", "Bob"], n) for n in (1, 2)
    ]
    assert seen[0]["daily"] < seen[1]["daily"] and seen[0]["view"] != seen[1]["view"]
    today = ann.ask("puzzle", game="ultimate", daily=True)
    assert today["company"] == "No one has solved it yet. Your streak: 2 days."
    assert ann.refused("puzzle", game="ultimate", id=today["id"] + 1) == "no_game"
    house.wait(DAY)
    assert "streak" not in ann.ask("puzzle", game="ultimate", daily=True)
    setter = OPPONENTS["ultimate"]
    assert len(set(setter.daily()) - set(setter.puzzles())) == len(setter.daily()) > 2 * 366


def test_puzzles_follow_the_solver_s_level_and_progress_is_plotted(house):
    ann = house.guest("Ann")
    assert [solve(ann)["id"] for _ in range(5)] == [1, 2, 4, 8, 16]
    puzzle = ann.ask("puzzle", game="ultimate")
    moves = (
        {"board": b, "cell": c}
        for b, row in zip(*map(puzzle["view"].get, ("open", "sends")), strict=True)
        for c, to in enumerate(row, 1)
        if to != "."
    )
    wrong = next(move for move in moves if move != puzzle["hint"])
    assert ann.ask("puzzle", game="ultimate", id=32, moves=[wrong])["status"] == "wrong"
    assert ann.ask("puzzle", game="ultimate")["id"] == 22
    for action in ["stand"] * 10 + ["hit"] * 5:
        ann.ask(
            "drill", game="blackjack", hand=OPPONENTS["blackjack"].hands(CLASSIC)[0], action=action
        )
        house.wait(1)
    assert ann.ask("learning")["plots"] == {
        "Puzzles solved": [0, 5],
        "Right in the drill, %": [0, 100],
    }

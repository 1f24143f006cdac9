import csv
import json
import random
from collections import Counter

import pytest

from parlour_protocol.games.blackjack import Options
from parlour_server.ai import OPPONENTS
from parlour_server.ai.blackjack_values import hands, look_up
from parlour_server.ai.opponent import Mind
from parlour_server.ai.ultimate.puzzles import depths
from support.blackjack import dealt
from support.ultimate import random_game
from training.blackjack_odds import house_edge, values_of


def test_tictactoe_is_analysed_exactly(house):
    analysis = house.guest("Ann").ask("analyse", game="tictactoe", text="5 2")
    best = analysis["lines"][0]
    assert (len(analysis["lines"]), best["chance"], best["proven"], best["plies"]) == (
        3,
        1,
        True,
        5,
    )
    ended = house.guest("Bob").ask("analyse", game="tictactoe", text="5 2", moves=best["moves"])
    assert (ended["winners"], ended["lines"]) == ([0], [])


def test_analysis_is_not_for_ones_own_game_unless_it_allows_hints(house):
    ann, bob = house.pair()
    assert ann.refused("analyse", game="tictactoe", text="") == "not_allowed"
    bob.ask("resign")
    assert ann.refused("analyse", game="tictactoe", text="1 1") == "bad_notation"
    ann, bob = house.pair(hints=True)
    ann.ask("analyse", game="tictactoe", text="")
    ann.move(cell=1), bob.move(cell=2), bob.ask("resign")
    assert "rating" not in ann.ask("standings", game="tictactoe")["players"][0]


async def test_ultimate_answers_at_once_and_then_deepens(wire, url):
    ann = await wire(url, "Ann")
    first = await ann.ask("analyse", game="ultimate", text="35 56 63 39", deepen=True)
    deeper = await ann.next(lambda message: message["type"] == "analysis")
    assert first["view"] == deeper["view"] and first["view"]["open"] == [9]
    chances = [line["chance"] for line in deeper["lines"]]
    assert len({str(line["moves"][0]) for line in deeper["lines"]}) == 3 and 0.2 < chances[0] < 0.8


def test_a_game_from_a_position_replays_exports_and_counts_nowhere(house):
    ann, bob = house.pair(start="x........")
    assert bob.state["to_act"] == [1]
    bob.move(cell=5), ann.move(cell=2)
    text = ann.ask("export", id=ann.ask("resign")["result"])["text"]
    assert '[Position "x........"]' in text and "1... 5 2. 2 0-1" in text
    assert ann.ask("analyse", game="tictactoe", text=text)["view"] == ann.view
    assert ann.ask("standings", game="tictactoe")["players"] == []
    assert ann.refused("create", game="tictactoe", start="1 4 2 5 3") == "bad_notation"


def test_a_review_grades_every_move(house):
    ann = house.guest("Ann")
    ann.ask("create", game="tictactoe", seats=["me", "me"])
    id = [ann.move(cell=int(cell)) for cell in "52139"][-1]["result"]
    review = ann.ask("review", id=id)
    assert [move["grade"] for move in review["moves"]][:3] == ["best", "blunder", "best"]
    assert review["accuracy"][0] > review["accuracy"][1]


async def test_a_review_is_kept_and_retries_are_judged_by_it(serve, wire):
    ann = await wire((await serve(think_ms=20)).url("127.0.0.1"), "Ann")
    await ann.ask("create", game="ultimate", seats=["me", "me"])
    for position in list(random_game(random.Random(1)))[1:30]:
        await ann.ask("move", move={"board": position.last.board, "cell": position.last.cell})
    id = (await ann.ask("resign"))["result"]
    assert (await ann.ask("retry", id=id, at=0))["code"] == "not_allowed"
    review, again = [await ann.ask("review", id=id) | {"ref": 0} for _ in range(2)]
    slips = {at: move for at, move in enumerate(review["moves"]) if move["grade"] != "best"}
    assert review == again and slips
    for at, slip in list(slips.items())[:5]:
        assert not (await ann.ask("retry", id=id, at=at, move=slip["played"]))["good"]
        assert (await ann.ask("retry", id=id, at=at, move=slip["better"]))["good"]
    corner = {"board": 1, "cell": 2}
    first, second = [(await ann.ask("retry", id=id, at=0, move=corner))["remark"] for _ in range(2)]
    assert first == second


@pytest.mark.parametrize("rules", ["classic", "casino"])
def test_nothing_faults_the_play_that_is_best_for_those_cards(rules):
    trainer, options, exceptions = OPPONENTS["blackjack"], Options(rules), 0
    for hand in trainer.hands(options):
        values = trainer.values(view := trainer.deal(hand, options), 0)
        best, usual = max(values, key=values.get), trainer.best_action(view, 0)
        exceptions += values[best] > values[usual]
        assert trainer.mark(hand, options, best)[0] and trainer.mark(hand, options, usual)[0]
        assert values[trainer.advise(view, 0, Mind("hard", None))[0].action] == values[best]
        assert {best, usual} <= {move.action for move in trainer.sound_moves(view, 0)}
        assert not list(trainer.costs(view, view, 0, {"action": best}, []))
        assert not trainer.mark(hand, options, min(values, key=values.get))[0] or len(values) < 3
    assert exceptions >= 2


def test_leaving_the_ai_before_any_move_records_nothing(house):
    ann = house.guest("Ann")
    for seats in (["me", "ai:easy"], ["ai:easy", "me"]):
        ann.ask("create", game="tictactoe", seats=seats)
        house.wait(5)
        ann.ask("leave")
    ann.ask("create", game="guess"), ann.ask("leave")
    assert ann.ask("history")["games"] == []
    ann.ask("create", game="tictactoe", seats=["me", "ai:easy"]), ann.move(cell=1), ann.ask("leave")
    assert ann.ask("history")["games"][0]["winners"] == [1]


def test_a_race_is_exported_as_the_player_s_own_result(house):
    house.chance.script = [7]
    ann, bob = house.pair("guess", seats=["me", "open"])
    ann.move(number=1), ann.move(number=7), bob.move(number=7)
    rows = [next(csv.DictReader(each.ask("exports", format="csv")["lines"])) for each in (ann, bob)]
    assert [(row["result"], row["reason"]) for row in rows] == [("lost", "beaten"), ("won", "won")]


def test_all_of_ones_games_are_exported_and_names_stay_text(house):
    ann, bob = house.guest('=HYPERLINK("x")'), house.guest("Bob, \\ Jr")
    for _ in range(9):
        bob.ask("join", room=ann.ask("create", game="tictactoe")["room"])
        ann.move(cell=5), bob.ask("resign")

    def lines(format):
        first = ann.ask("exports", format=format)
        return first["lines"] + ann.ask("exports", format=format, after=first["next"])["lines"]

    rows = list(csv.DictReader(lines("csv")))
    assert [(row["x"], row["o"], row["result"]) for row in rows] == [
        (f"'{ann.name}", bob.name, "'1-0")
    ] * 9
    assert [json.loads(line)["x"] for line in lines("json")] == [ann.name] * 9
    assert ann.ask("analyse", game="tictactoe", text=rows[0]["notation"])["moves"] == [{"cell": 5}]
    assert house.guest("Cat").refused("export", id=1) == "no_game"


async def test_a_puzzle_is_defended_solved_and_remembered(wire, url):
    ann = await wire(url, "Ann")
    puzzle = await ann.ask("puzzle", game="ultimate", id=200)
    (board, *_), moves = puzzle["view"]["open"], []
    cells = [
        {"board": board, "cell": c} for c, s in enumerate(puzzle["view"]["sends"][0], 1) if s != "."
    ]
    for move in (move for move in cells if move != puzzle["hint"]):
        assert (await ann.ask("puzzle", game="ultimate", id=200, moves=[move]))["status"] == "wrong"
    while puzzle["status"] == "going":
        moves.append(puzzle["hint"])
        puzzle = await ann.ask("puzzle", game="ultimate", id=200, moves=moves)
    assert (len(moves), puzzle["solved"], puzzle["total"]) == (puzzle["depth"], 1, len(depths()))
    again = await wire(url, "Ann", token=ann.welcome["token"])
    assert (await again.ask("puzzle", game="ultimate", id=199))["next"] == 201


def test_the_computed_edges_are_the_known_ones_and_the_file_is_as_computed():
    assert house_edge("classic") == pytest.approx(0.01972, abs=5e-6)
    assert house_edge("casino") == pytest.approx(0.00334, abs=5e-4)
    for rules, up in ("classic", 1), ("casino", 10):
        for held in [held for held in hands() if len(held) <= 3]:
            values = values_of(rules, up, held)
            assert look_up(rules, up, held, tuple(values)) == pytest.approx(values, abs=1e-4)


def test_a_hint_gives_each_actions_value_and_a_review_the_cost(house):
    ann = dealt(house, "T 6 T T 9")
    values = ann.ask("hint")["values"]
    assert values["stand"] == pytest.approx(0.697, abs=0.001) and values["hit"] < -0.8
    bet = ann.view["players"][0]["hands"][0]["bet"]
    ann.move(action="hit"), ann.ask("leave")
    rows = ann.ask("costs", id=ann.ask("history")["games"][0]["id"])["rows"]
    (departure,) = [row for row in rows if "actual" not in row]
    assert departure["what"] == "10 10 against 6: hit, where the chart has stand"
    assert departure["expected"] == pytest.approx(bet * (values["hit"] - values["stand"]))
    assert sum(row.get("actual", 0) for row in rows) == -bet


def test_a_craps_review_sets_what_was_expected_beside_what_happened(house):
    ann = house.guest("Ann")
    ann.ask("create", game="craps", options={"rules": "casino"})
    house.chance.script = [3, 4]
    (
        ann.move(action="bet", bet="field", amount=1800),
        ann.move(action="bet", bet="pass", amount=9900),
    )
    ann.move(action="roll"), ann.ask("leave")
    rows = ann.ask("costs", id=ann.ask("history")["games"][0]["id"])["rows"]
    assert {(round(row["expected"]), row["actual"]) for row in rows} == {
        (-100, -1800),
        (-140, 9900),
    }


def test_the_chart_and_a_drill_that_brings_back_what_is_missed(house):
    ann, casino = house.guest("Ann"), {"game": "blackjack", "options": {"rules": "casino"}}
    rows = ann.ask("chart", **casino)["rows"]
    assert ("".join(rows["Hard 16"]), "".join(rows["Soft 18"])) == ("SSSSSHHRRR", "SDsDsDsDsSSHHH")
    assert "Pair of 8s" not in ann.ask("chart", game="blackjack")["rows"]
    assert not ann.ask("drill", hand="88 6", action="hit", **casino)["right"]
    house.crash()
    ann = house.guest("Ann")
    dealt_most, times = Counter(ann.ask("drill", **casino)["hand"] for _ in range(50)).most_common(
        1
    )[0]
    assert dealt_most == "88 6" and times > 10
    for _ in range(2):
        assert ann.ask("drill", hand="88 6", action="split", **casino)["right"]
    assert Counter(ann.ask("drill", **casino)["hand"] for _ in range(50))["88 6"] < 4


def test_a_sitting_that_began_during_anothers_hand_can_be_reviewed(house):
    ann, bob = house.guest("Ann"), house.guest("Bob")
    ann.ask("create", game="blackjack"), ann.move(action="buy_in", amount=100_000)
    house.chance.script = ["5H", "6H", "7H", "8H"]
    bob.ask("join", room=ann.move(action="bet", amount=1000)["room"])
    bob.move(action="buy_in", amount=100_000), ann.ask("leave")
    house.chance.script = ["TH", "9H", "TS", "9S"]
    bob.move(action="bet", amount=1000), bob.move(action="stand"), bob.ask("leave")
    assert bob.ask("costs", id=bob.ask("history")["games"][0]["id"])["rows"]


def test_a_last_move_before_a_full_stop_is_read(house):
    analysis = house.guest("Ann").ask("analyse", game="tictactoe", text="1. 5 2 2. 1 9.")
    assert len(analysis["moves"]) == 4

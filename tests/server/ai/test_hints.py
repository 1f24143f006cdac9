import random
import threading
from functools import cache

import pytest

from parlour_protocol.games.tictactoe import Move
from parlour_server.ai import OPPONENTS
from parlour_server.ai.opponent import Judgement, Mind
from parlour_server.ai.tictactoe import empty_cells
from parlour_server.games import GAMES
from parlour_server.games.tictactoe import Grid
from parlour_server.limits import Limits
from support.blackjack import dealt
from support.ultimate import legal_moves, random_game

MIND = Mind("hard", random.Random(0))


@pytest.mark.parametrize("side", [0, 1])
def test_following_the_hints_never_loses_at_tictactoe(side):
    game = GAMES["tictactoe"]

    @cache
    def can_lose(grid):
        if grid.outcome:
            return grid.outcome.winners == (1 - side,)
        moves = [Move(cell) for cell in empty_cells(grid.cells)]
        if grid.mover == side:
            moves = OPPONENTS["tictactoe"].advise(game.view(grid, side), side, MIND)[:1]
        return any(can_lose(game.play(grid, move)[0]) for move in moves)

    assert not can_lose(Grid())


def test_following_the_hints_always_finds_the_number(house):
    ann = house.guest("Ann")
    for secret in range(-63, 64):
        house.chance.script = [secret]
        ann.ask("create", game="guess", options={"low": -63, "high": 63})
        while ann.state["status"] == "playing":
            ann.ask("move", move=ann.ask("hint")["move"])
        assert ann.state["reason"] == "won"


@pytest.mark.parametrize(
    ("dealer", "hard", "soft"),
    [("23", 13, 18), ("456", 12, 18), ("78", 17, 18), ("9TK", 17, 19), ("A", 17, 18)],
)
def test_the_blackjack_hints_match_the_table(house, dealer, hard, soft):
    hands = [(f"T {{}} {n}", 10 + n >= hard) for n in range(2, 10)] + [("5 {} 6", False)]
    hands += [(f"A {{}} {n}", 11 + n >= soft) for n in range(2, 10)]
    for up in dealer:
        for hand, stands in hands:
            ann = dealt(house, hand.format(up) + " 7")
            if up == "A":
                assert ann.ask("hint")["move"] == {"action": "insurance", "take": False}
                ann.move(action="insurance", take=False)
            assert {"action": "stand" if stands else "hit"} in ann.ask("hint")["sound"]


def test_craps_hints_are_legal_moves_with_a_reason(house):
    ann = house.guest("Ann")
    ann.ask("create", game="craps")
    for _ in range(30):
        hint = ann.ask("hint")
        assert ann.ask("move", move=hint["move"])["applied"] and hint["reason"].endswith(".")


def test_between_people_hints_are_off_unless_allowed(house):
    ann, bob = house.pair()
    assert ann.refused("hint") == "not_allowed" and "hint" not in ann.state["can"]
    ann.ask("leave")
    ann, bob = house.pair(hints=True)
    assert (ann.ask("hint")["move"], bob.refused("hint")) == ({"cell": 5}, "not_your_turn")


async def finished(wire, url, moves):
    ann = await wire(url, "Ann")
    await ann.ask("create", game="ultimate", seats=["me", "me"])
    for move in moves:
        await ann.ask("move", move={"board": move.board, "cell": move.cell})
    return ann


async def test_an_ultimate_review_finds_a_win_that_was_let_go(serve, wire):
    game, url = (
        GAMES["ultimate"],
        (await serve(think_ms=100, limits=Limits(messages_a_second=0))).url("127.0.0.1"),
    )

    def could_win(position):
        return any(game.play(position, move)[0].outcome for move in legal_moves(position))

    # A random game whose loser could have won with their last move.
    games = (list(random_game(random.Random(seed))) for seed in range(500))
    played = next(g for g in games if g[-1].outcome.winners and could_win(g[-3]))
    ann = await finished(wire, url, [position.last for position in played[1:]])
    review = await ann.ask("review", id=ann.state["result"])
    assert (review["mistake"]["at"], len(review["chances"])) == (len(played) - 3, len(played))
    assert [m["done"] for m in ann.pushed if m["type"] == "progress"] == list(range(1, len(played)))
    await ann.ask("rematch")
    assert (await ann.ask("move", move=(await ann.ask("hint"))["move"]))["applied"]


async def test_reviews_take_turns_and_go_on_beside_a_live_search(url, wire, monkeypatch):
    judged, both_asked = [], threading.Event()

    def judge(view, seat, mind):
        both_asked.wait(60)
        judged.append(mind)
        return Judgement(None, 0.5)

    monkeypatch.setattr(OPPONENTS["ultimate"], "prepare", lambda: None)
    monkeypatch.setattr(OPPONENTS["ultimate"], "choose", lambda _, __, mind: mind.stop.wait(60))
    monkeypatch.setattr(OPPONENTS["ultimate"], "judge", judge)
    await (await wire(url, "Cat")).ask("create", game="ultimate", seats=["ai:hard", "me"])
    reviewers = [await wire(url, name) for name in ("Ann", "Bob")]
    for reviewer in reviewers:
        await reviewer.ask("create", game="ultimate", seats=["me", "me"])
        for board, cell in ((3, 5), (5, 6)):
            await reviewer.ask("move", move={"board": board, "cell": cell})
        await reviewer.send("review", id=(await reviewer.ask("resign"))["result"])
        await reviewer.ask("list")
    both_asked.set()
    for reviewer in reviewers:
        await reviewer.next(lambda message: message["type"] == "review")
    assert [mind is judged[0] for mind in judged] == [True, False] * 3

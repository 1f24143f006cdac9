import random

import pytest

from parlour_client import Connection, Refusal
from parlour_server.positions import TicTacToePosition, UltimatePosition
from support.ultimate import COUNTS


def sequences(position, depth):
    moves = position.legal_moves()
    return len(moves) if depth == 1 else sum(sequences(position.play(m), depth - 1) for m in moves)


def test_the_known_counts():
    assert sequences(UltimatePosition.start(), 3) == COUNTS[""][2]
    assert sequences(TicTacToePosition.start(), 6) == 54_720


@pytest.mark.parametrize("kind", [TicTacToePosition, UltimatePosition])
async def test_a_position_follows_a_game_on_the_server(url, kind):
    is_small, dice = kind is TicTacToePosition, random.Random(4)
    game, options = ("tictactoe", {}) if is_small else ("ultimate", {"tiebreak": "boards"})
    async with Connection(url, "Bot") as bot:
        position = kind.of(state := await bot.create(game, options=options, seats=["me", "me"]))
        while not position.outcome:
            assert [position.mover] == state.to_act
            position = position.play(move := dice.choice(position.legal_moves()))
            assert kind.of(state := await bot.move(move)) == position
    assert position.outcome == ("XO"[state.winners[0]] if state.winners else "draw")
    with pytest.raises(Refusal, match="over"):
        position.play(move)

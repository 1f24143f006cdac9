import random

import pytest

from parlour_protocol.games.ultimate import Move
from parlour_protocol.refusal import Refusal
from support.ultimate import COUNTS, GAME, SENT_TO_DRAWN, after, legal_moves, random_game


def sequences(position, depth):
    moves = legal_moves(position)
    if depth == 1:
        return len(moves)
    return sum(sequences(GAME.play(position, move)[0], depth - 1) for move in moves)


@pytest.mark.parametrize("opening", COUNTS, ids=lambda text: text[:8])
def test_the_known_counts_of_move_sequences(opening):
    assert tuple(sequences(after(opening), depth) for depth in range(1, 6)) == COUNTS[opening][:5]


def test_the_cell_names_the_next_board():
    position = after("35 56 63 39")
    assert (position.mover, GAME.view(position, None).open) == (0, (9,))
    with pytest.raises(Refusal, match="another board"):
        GAME.play(position, Move(1, 1))


def test_winning_the_centre_with_its_centre_gives_a_free_choice():
    position = after("51 15 59 95")
    assert GAME.view(position, None).sends == (".234*678.",)
    view = GAME.view(GAME.play(position, Move(5, 5))[0], None)
    assert (view.big, view.open) == ("....X....", (1, 2, 3, 4, 6, 7, 8, 9))


def test_a_full_board_is_nobody_s():
    assert GAME.view(after(SENT_TO_DRAWN), None).big[4] == "#"


def test_the_preview_is_where_the_opponent_goes():
    for seed in range(10):
        for position in random_game(random.Random(seed)):
            view = GAME.view(position, None)
            for move in legal_moves(position):
                sent = view.sends[view.open.index(move.board)][move.cell - 1]
                is_open = GAME.play(position, move)[0].big[move.cell - 1] == "."
                assert sent == (str(move.cell) if is_open else "*")


def test_open_spiel_referees_random_games():
    pytest.importorskip("pyspiel")
    from benchmarks.open_spiel_bot import state_after, wants_board

    for seed in range(60):
        moves = []
        for position in random_game(random.Random(seed)):
            moves += [position.last] if position.last else []
            theirs = state_after(moves)
            assert theirs.is_terminal() == bool(position.outcome)
            if position.outcome:
                assert [r > 0 for r in theirs.returns()] == [
                    s in position.outcome.winners for s in (0, 1)
                ]
            elif wants_board(theirs):
                allowed = [
                    (b, c) for b in theirs.legal_actions() for c in theirs.child(b).legal_actions()
                ]
                assert [Move(b + 1, c + 1) for b, c in allowed] == legal_moves(position)
            else:
                assert [Move(moves[-1].cell, c + 1) for c in theirs.legal_actions()] == legal_moves(
                    position
                )


def test_with_no_line_the_contest_rule_gives_the_game_to_more_boards():
    leads = set()
    for seed in range(60):
        by_draw, by_boards = (
            list(random_game(random.Random(seed), rule))[-1] for rule in ("draw", "boards")
        )
        lead = by_draw.big.count("X") - by_draw.big.count("O")
        if by_draw.outcome.winners:
            assert by_boards.outcome == by_draw.outcome
        else:
            assert by_boards.outcome.winners == ((0,) if lead > 0 else (1,) if lead else ())
            leads.add((lead > 0) - (lead < 0))
    assert leads == {-1, 0, 1}

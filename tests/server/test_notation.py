import os
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour_protocol.refusal import Refusal
from parlour_protocol.text import clean
from parlour_server.games import GAMES
from parlour_server.games.ultimate import Options
from parlour_server.notation.boards import NOTATIONS
from parlour_server.notation.scores import Score, pick_game, read_score, read_scores, write_score
from support.ultimate import GAME, SENT_TO_DRAWN, after, legal_moves, random_game

TAGGED = """[Game "ultimate"]
[X "Ann"]
[O "Hard AI"]
[Date "2026.12.25"]
[Result "*"]

1. 35 56 2. 63 39 *
"""
OURS = (
    "........./........./....x...o/........./.....o.../..x....../........./........./......... x 9"
)
FREE = [
    "o...ox.oo/..x.x...x/xo..ox.o./x...x...x/xoxooxxxo/.oooo.o../x..oo.x../x...oxox./x.ooxx... x -",
    "X;O.OX#O...;O...OX.OO/..X.X...X/XO..OX.O./X...X...X/XOXOOXXXO/.OOOO.O../X..OO.X../X...OXOX./X.OOXX...",
    "200021022001010001120021020100010001121221112022220200100220100100021210102211000202132000190",
]


def read(text, game=GAME):
    return read_score(text, game, game.options_type())


def seen(position):
    return position.boards, position.big, position.open_boards(), position.mover


@pytest.mark.parametrize(
    "text",
    [
        TAGGED,
        "\ufeff" + TAGGED.replace("\n", "\r\n").upper(),
        TAGGED.replace('"Ann"', "“Ann {1-0}”").replace("56", "56 {a\ncomment [x]}")
        + '[Event "?"]\n11',
        *("35 56 63 39", "3-5 5-6 6-3 3-9", "35,56,63,39", "35\n56\n63\n39\n", "ce ef fc ci"),
        *(
            "CE EF FC CI ½-½",
            "1.35 56 2.63 39 1-0",
            "3 5, 5 6, 6 3, 3 9",
            "35566339",
            "３５\u00a056\t63 3–9",
        ),
        "1. 35 56 (1... 53 {or} (1... 54 1-0) 2. 33) 2. 63 39 *",
        "1. 35! $1 56?! ; a bad idea\n% an escape\n2. 63+ +/- 39N <later> ∞ ⩲ *".replace("N", " N"),
        '1. 35 {a ( or a ; or a *} 1… 56 2. 63 2... 39 1-0 {O said "gg"}',
        '[Event "Won 1-0 on Friday"]\r[X "a * b"]\r35 56 63 39',
        *("35;56;63;39", "35 56; 63 39", "ce; ef; fc; ci", "(3,5) (5,6) (6,3) (3,9)"),
        *("35 56 63 39 ½", "35 56 63 39 1/2", "35² 56 #3 63 +0.5 39", "1: 35 56\n2: 63 39"),
        *("35!;56;63;39 {a; b} *", '{"notation": "35 56 63 39"}', "sep=,\nnotation\n35 56 63 39"),
        f'[SetUp "1"] [FEN "{OURS}"]',
        "1. (3, 5) (5, 6) 2. (6, 3) (3, 9)",
        'id;notation;mine\n1;"[X ""a;b""] 35 56 63 39 *";note\n',
        OURS,
        OURS[:40].upper() + "\r\n" + OURS[40:],
        "X;........@;........./........./....X...O/........./.....O.../..X....../........./........./.........",
        "000000000000000000000010002000000000000002000001000000000000000000000000000000000000000000180",
        f'[Position "{OURS}"]',
    ],
)
def test_each_form_of_one_game(text):
    assert seen(read(text).positions[-1]) == seen(after("35 56 63 39"))


@pytest.mark.parametrize("text", FREE)
def test_a_free_move_with_a_drawn_board(text):
    (position,) = read(text).positions
    assert seen(position) == seen(after(SENT_TO_DRAWN)) and len(legal_moves(position)) == 19
    assert NOTATIONS["ultimate"].write_position(position) == FREE[0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("35 44", "Move 2, 44, must be in board 5"),
        ("55 55", "Move 2, 55, is in a cell that is taken"),
        (f"{SENT_TO_DRAWN} 11", "Move 45, 11, is in board 1, which is closed"),
        ("35 50", "Move 2, “50”, is not a move"),
        ("35 5", "Move 2, “5”"),
        ("e5 e4", "Move 1, “e5”, is ambiguous"),
        ("5 e", "is ambiguous"),
        ("35. 56. 63", "“35.” could be a move"),
        ("3.5 5.6", "“3.” could be a move"),
        ("1. 35 56 ; 63 39", "could be moves or a comment"),
        ("35 {56 63", "has no }"),
        ("id,notation\n1,\n", "no game on a board"),
        ("35 (56 63", "do not match"),
        ("35 -- 63", "“--”, is not a move"),
        (OURS.replace("..x.", "..o."), "X has 0 marks and O has 4"),
        (OURS.replace("x 9", "o 9"), "it is X to move"),
        ("xxxooo..." + "/........." * 8 + " x -", "Board 1 has two winners"),
        (FREE[1].replace("#", "X"), "The big board disagrees with board 5"),
        (FREE[0].replace("-", "5"), "Board 5 is closed"),
        (FREE[2][:-1], "has 92"),
        (OURS[5:], "nine boards of nine"),
        ('[Game "tictactoe"] 5', "not of ultimate"),
        ('[Tiebreak "lots"]', "one of: draw, boards"),
        ("35 " * 2000, "at most 4,000 bytes"),
    ],
)
def test_a_bad_text_is_refused_with_its_cause(text, words):
    with pytest.raises(Refusal, match=words) as refused:
        read(text)
    assert refused.value.code == "bad_notation"


def count(text, game=GAME):
    return pick_game(text, game, None)[1]


def test_the_games_of_a_text_are_told_apart():
    assert count('1. 35 56 1-0 {O said "gg"}') == count('[X "a * b"] 35') == 1
    assert count("35 1-0 (time) !") == count('[Annotator "a"] [Annotator "b"] 35') == 1
    assert count("1. 35 56 2. 63\n1. 55 51") == count("35 * {one} 55 * {two}") == 2
    text = "\r\n".join([OURS, *FREE, ""])
    assert count(text) == 4 and count("x........\n....x....", GAMES["tictactoe"]) == 2
    assert seen(read(pick_game(text, GAME, 4)[0]).positions[0]) == seen(after(SENT_TO_DRAWN))
    assert len(read(f"{OURS}\n95 55").moves) == 2


def test_a_number_past_the_last_game_says_which_games_are_counted():
    text = '[Game "tictactoe"] 5 *\n[Game "tictactoe"] 1 *\n'
    with pytest.raises(Refusal, match=r"Its games are numbered 1 to 2\."):
        pick_game(text, GAME, 3)
    with pytest.raises(Refusal, match=r"games of ultimate tic-tac-toe are numbered 1 to 1\."):
        pick_game(f'{text}[Game "ultimate"] 55 *', GAME, 2)


def test_comments_do_not_count_towards_the_size_of_a_game_in_a_file():
    text = "35 " + "{a comment} 56 * 35 " * 40_000 + "{" * 10_000 + "}"
    assert pick_game(text, GAME, 40_000) == ('[Result "*"] 35 56', 40_001)


def test_an_exported_draw_is_a_draw_whatever_the_options():
    moves = "85 54 42 21 16 67 73 36 65 51 13 34 41 15 56 61 19 95 52 28 84 43 32 23 33 35 58 83 48"
    drawn = read(f"{moves} 81 64 47 75 57 77 91 86 68 49 93 63 25 66 99 44 45 24 29")
    text = write_score(drawn, drawn.positions[-1].outcome)
    assert read_score(text, GAME, Options("boards")).positions[-1].outcome.reason == "draw"


def test_tictactoe():
    game = GAMES["tictactoe"]
    assert {
        read(text, game).positions[-1].cells
        for text in ("1. 5 1 2. 9", "519", "e a i", "o...x...x")
    } == {"O...X...X"}
    for text in ("xxxoo.o..", "xxxxx....", "1 4 2 5 3 6", "xo"):
        with pytest.raises(Refusal):
            read(text, game)


@given(st.integers(0, 10**6), st.sampled_from(["draw", "boards"]), st.text(max_size=20), st.data())
def test_whatever_is_written_reads_back(seed, tiebreak, name, data):
    positions = list(random_game(random.Random(seed), tiebreak))
    first = data.draw(st.integers(0, len(positions) - 1))
    positions = positions[first : data.draw(st.integers(first + 1, len(positions)))]
    moves = tuple(position.last for position in positions[1:])
    text = write_score(
        Score(GAME, Options(tiebreak), tuple(positions), moves, {"X": name}), positions[-1].outcome
    )
    once, again = read_scores(text + text, GAME, Options())
    assert once == again and (once.moves, once.options.tiebreak) == (moves, tiebreak)
    assert list(map(seen, once.positions)) == list(map(seen, positions))
    assert once.positions[-1].outcome == positions[-1].outcome


@settings(max_examples=int(os.environ.get("PARLOUR_FUZZ", "300")))
@given(
    st.sampled_from([TAGGED, OURS, *FREE]),
    st.integers(0, 100),
    st.integers(0, 9),
    st.text('xo./;@#-0139 \n[]"{}\\½٣²*') | st.text(max_size=5),
    st.sampled_from(list(NOTATIONS)),
)
def test_any_damage_is_read_or_refused(text, at, cut, put, game):
    try:
        score = read(text[:at] + put + text[at + cut :], GAMES[game])
    except Refusal as refusal:
        assert refusal.code == "bad_notation" and refusal.message == clean(refusal.message)
    else:
        assert read(write_score(score, None), GAMES[game]).moves == score.moves

"""Getting better, in the terminal, in plain mode and on the command line."""

import asyncio
import json
from asyncio.subprocess import PIPE
from functools import partial

from parlour_server.ai import OPPONENTS
from support.plain import in_order, plain
from support.process import BIN
from support.terminal import DOWN, ENTER

FIRST_HINT = "{0.board}{0.cell}"


async def test_a_review_leads_to_trying_again_analysing_and_playing_on(terminal, tmp_path):
    ann = await terminal(
        "play", "tictactoe", "--as", "both", "--name", "Ann", "--pace", 0, cwd=tmp_path
    )
    await ann.sees("X to move")
    await ann.press("56", "O took the middle right")
    await ann.press("u", "no standings")
    await ann.press("y", "took a move back", "O to move")
    await ann.press("2139", "X wins")
    await ann.press("v", "X: 100% accurate", "O: 52%", "Move 2 threw it away")
    await ann.press("t", "Find a better move for O")
    await ann.press("4", "That is a blunder")
    await ann.press("1", "Yes, that is a good move", "A draw")
    await ann.press("g", "after 1 of 5")
    await ann.press(".", "X wins in 3")
    ann.paste("1 1")
    await ann.sees("Move 2, 1, is in a cell that is taken")
    ann.paste("\ufeff1. 1 4\r\n2. 2 5 {oh}\r\n")
    await ann.sees("X wins in 1", "after 4 of 4")
    await ann.press("p", "Play on against the AI")
    await ann.press(ENTER, "Your turn", "Normal AI")
    await ann.press("3", "You win")


async def test_the_study_menu_has_puzzles_the_chart_and_the_drill(terminal):
    ann = await terminal("--name", "Ann")
    await ann.sees("Play solo")
    assert "u study" in ann.text.lower()
    await ann.press("u", "Analysis board", "Puzzles")
    await ann.press(DOWN * 5 + ENTER, "Puzzle 1", "to play and win in 2", "0 of 300")
    for words in ("win in 1", "Solved! 1 of 300"):
        await ann.press("i", "[!]")
        await ann.press(ENTER, words)
    await ann.press(ENTER, "Puzzle 2")
    await ann.press("q", "Strategy chart")
    await ann.press(DOWN * 2 + ENTER, "X to move", "X 5")
    await ann.press("55", "O to move")
    await ann.press("q", "Puzzles")
    await ann.press(DOWN * 3 + ENTER, "Pair 8", "R surrender", "0.33%")
    await ann.press("q", "Strategy chart")
    await ann.press(DOWN * 2 + ENTER, "What is the best play?")
    await ann.press("s", "of 1 right", "average")


async def test_plain_mode_studies_and_three_losses_suggest_a_lower_level():
    solve = partial(OPPONENTS["ultimate"].attempt, OPPONENTS["ultimate"].puzzles()[0])
    moves = [first := solve([]).hint, solve([first]).hint]
    script = [
        *("play tictactoe --level hard", "resign", "y", "resign", "y", "resign", "n"),
        *("play tictactoe --as both", "5", "2", "1", "3", "9", "n", "review 4"),
        *("retry 4", "hint", "1"),
        *("analyze tictactoe 5 2", "back", "1", "text", "play easy", "resign", "n"),
        *(
            "puzzle",
            *map(FIRST_HINT.format, moves),
            "quit",
            "chart casino",
            "drill",
            "stand",
            "quit",
        ),
        *("play craps --seed 1", "y", "o", "n", "review 6"),
    ]
    in_order(
        await plain("--name Ann", "\n".join(script)),
        *("3 losses in a row. Try Normal", "O: ", "1 blunder", "Move 2 threw it away"),
        *(
            "Find a better move for O",
            "Hint: the ",
            "Yes, that is a good move",
            "the last",
            "X wins in 3",
            "A draw",
            "o...x....",
            "in room",
        ),
        *("win in 2", "Yes. The reply is", "Solved! 1 of 300", "Pair of 8s", "On average"),
        "Pass, at an edge of 1.41%: 1 bet, expected -$0.07, got",
    )


async def test_each_export_reads_back_on_the_command_line(tmp_path):
    async def run(*words):
        process = await asyncio.create_subprocess_exec(
            BIN / "parlour", *words, stdout=PIPE, stderr=PIPE
        )
        return b"".join(await process.communicate()).decode()

    games = (
        "play ultimate --as both --tiebreak boards\n35\n56\nresign\nn\nplay guess --high 1\n1\nn"
    )
    await plain("--name =Ann", games)
    for format in ("text", "csv", "json"):
        (file := tmp_path / format).write_text(await run("export", "--format", format))
        analysis = json.loads(await run("analyse", "ultimate", file, "--json"))
        assert (analysis["view"]["open"], analysis["view"]["tiebreak"]) == ([6], "boards")
        assert analysis["type"] == "analysis" and len(analysis["lines"]) == 3
    assert (
        await run("analyse", "ultimate", "35 44", "--json") == "Move 2, 44, must be in board 5.\n"
    )
    (empty := tmp_path / "none.txt").write_text("\n")
    assert await run("analyse", "ultimate", empty, "--json") == f"{empty} is empty.\n"

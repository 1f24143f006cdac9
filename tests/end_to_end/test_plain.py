"""Plain mode, as a script uses it; and the bot in the docs."""

import asyncio
import re
import sys
from asyncio.subprocess import PIPE
from pathlib import Path

import pytest

from parlour_server.games.chance import Scripted
from support.plain import in_order, plain
from support.terminal import ENTER


@pytest.mark.parametrize("lines", [b"5\n", b"\xef\xbb\xbf 5 \r\n", b"5"])
async def test_one_move_and_the_ai_s_reply(lines):
    in_order(await plain("play tictactoe --name Ann --pace 0", lines), "4 X 6", "O took", "Goodbye")


async def test_a_refused_line_gets_its_reason_and_the_next_is_read():
    said = await plain("play tictactoe --as both", b"1\n1\nten\n\xff\n4\n2\n5\n3\nmaybe\nNo\n9\n")
    in_order(said, "taken", "such as 5", "X wins.", "Answer y or n", "Goodbye")
    assert "> 9" not in said


async def test_ultimate():
    said = await plain("play ultimate --as both", "3\n3 5\n6\n63\n11\n3,9\n")
    in_order(said, "two digits", "O: board 5, cell 6", "another board", "In board 9, type a cell")


async def test_craps_with_seed_123():
    said = await plain("play craps --seed 123", "7\n$5.00\n\n" + "yes\no\n" * 7 + "n\n")
    in_order(said, "The aim", "multiple of $5.00", "seven out", "won      6", "$220.00", "goodbye")


async def test_guessing_and_blackjack_from_the_lobby_until_the_input_ends(serve):
    url = (await serve(Scripted([1500, "TS", "AH", "6D", "4C", "2S", "KD", "9H"]))).url("127.0.0.1")
    lines = (
        "play chess\nplay guess --high 2,000\n1.500\n1 500\nn\nplay blackjack\n\n100\nY\nhit\nn\n"
    )
    said = await plain(f"join {url} --name Ann", lines)
    in_order(said, "Online (1): Ann", "The games are", "a fraction", "You win in 1 try")
    in_order(said, "Insure for 50?", "hard 18", "You won 50", "1,050 chips")


async def test_a_person_can_talk_when_it_is_not_their_turn(terminal, url, wire):
    bob = await wire(url, "Bob")
    code = (await bob.ask("create", game="tictactoe", clock=60))["room"]
    ann = await terminal("join", url, code, "--plain", "--name", "Ann")
    await ann.sees("A new game begins")
    await ann.press("5" + ENTER + "say hello" + ENTER, "not your turn", "Ann: hello")
    await bob.ask("move", move={"cell": 1})
    await ann.sees("X 2 3", "You have 60 seconds")
    ann.type("\x04")
    assert await ann.ended() == 0 and b"\x1b" not in ann.raw


async def test_the_bot_in_the_docs_plays_a_whole_game(url, wire):
    page = (Path(__file__).parents[2] / "docs" / "bots.md").read_text()
    text = re.search(r"```python\n(import asyncio.*?)```", page, re.DOTALL)[1]
    ann = await wire(url, "Ann")
    await ann.ask("match", game="tictactoe")
    bot = await asyncio.create_subprocess_exec(sys.executable, "-c", text, url, stdout=PIPE)
    while (state := await ann.my_turn())["status"] == "playing":
        await ann.ask("move", move={"cell": state["view"]["board"].index(".") + 1})
    assert (await ann.next(lambda message: message["type"] == "chat"))["text"] == "Good game!"
    said, _ = await bot.communicate()
    assert bot.returncode == 0 and (b"I won" in said) == (state["winners"] == [1])

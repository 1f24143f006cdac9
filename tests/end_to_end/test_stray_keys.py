"""A key never does what the player did not mean."""

import os
import shutil

import pytest

from parlour_server.games.chance import Scripted
from support.plain import in_order, plain
from support.process import BIN
from support.terminal import CTRL_C, ENTER, ESCAPE, LEFT


@pytest.fixture
async def board(terminal, url, wire):
    """Ann, who is to move against Bob."""

    async def sit_down(*flags):
        bob = await wire(url, "Bob")
        code = (await bob.ask("create", game="tictactoe", seats=["open", "me"]))["room"]
        ann = await terminal("join", url, code, "--name", "Ann", *flags)
        await ann.sees("Your turn")
        return ann, bob

    return sit_down


async def test_sequences_alt_keys_and_words_make_no_move(board):
    ann, bob = await board()
    await ann.press("tone two\x1b\x7fxy" + ENTER, "Ann: one xy")
    await ann.press(ESCAPE, "1-9 play")
    await ann.press("[<35;70;20M\x1b[15;3~\x1b2quite 4" + ENTER, "“quite 4” was not taken as keys")
    await ann.press("ч", "You give up this game.", "Bob")
    await ann.loses("1-9 play")  # A frame can come in pieces, with the footer in its last.
    await ann.press("you" + ENTER, "1-9 play")
    await ann.press("x", "You give up this game.")
    await ann.loses("1-9 play")
    await ann.press("a", "1-9 play")  # As in "exactly", typed slowly.
    await ann.press("y５", "X took the centre")
    assert (await bob.my_turn())["view"]["board"] == "....X...."


async def test_at_a_table_a_late_key_is_dropped_and_a_word_stays_a_word(terminal, serve, wire):
    url = (await serve(Scripted([3, 4]))).url("127.0.0.1")
    code = (await (await wire(url, "Bob")).ask("create", game="craps", seats=["open"]))["room"]
    ann = await terminal("join", url, code, "--name", "Ann")
    await ann.sees("The aim is")
    await ann.press("10" + ENTER + "r", "You win $10.00", "Another game?")
    for word in ("nine", "ten"):
        await ann.press(word, f"│ {word}")
        await ann.press(ENTER, "Type a number in digits")
    await ann.press("r15" + ENTER, "$15.00 on the pass line")


async def test_the_rules_make_way_when_the_table_starts_to_wait(terminal, url, wire):
    bob = await wire(url, "Bob")
    ann = await terminal(
        "join", url, (await bob.ask("create", game="craps"))["room"], "--name", "Ann"
    )
    await ann.sees("The aim is")
    await bob.ask("move", move={"action": "bet", "bet": "pass", "amount": 500})
    await ann.sees("Place your bet", "0:1")


async def test_standing_twice_does_not_cash_out(terminal, serve, wire):
    url = (await serve(Scripted(["TS", "TH", "9S", "8H", "5S", "KH", "6S", "AH"]))).url("127.0.0.1")
    code = (await (await wire(url, "Bob")).ask("create", game="blackjack", seats=["open"]))["room"]
    ann = await terminal("join", url, code, "--name", "Ann")
    await ann.sees("How many chips")
    await ann.press(ENTER + ENTER, "Another card?")
    await ann.press("n", "Another round?")
    await ann.press("n", "Cash out, and leave", "1 Ann (you)", "Dealer turns 8♥")
    await ann.press("n" + ENTER, "Dealer  Blackjack", "  blackjack.")


@pytest.mark.skipif(not shutil.which("bash"), reason="needs a shell with job control")
@pytest.mark.parametrize("mode", ["", "--plain"])
async def test_ctrl_z_suspends_and_fg_goes_on(terminal, mode):
    def take_the_terminal():
        import fcntl
        import termios

        os.setsid()
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)

    ann = await terminal(
        "--norc", "-i", program=["bash"], env={"HISTFILE": ""}, before=take_the_terminal
    )
    await ann.press(f"{BIN}/parlour play tictactoe --as both --name Ann {mode}\r", "X to move")
    await ann.press("\x1a", "Stopped")
    await ann.press("clear; fg\r", *["q leave"] * (not mode))
    await ann.loses("Stopped")
    await ann.press("5\r", "X took the centre")
    ann.type(CTRL_C)


async def test_plain_mode_edits_the_line_and_asks_before_resigning(board):
    ann, bob = await board("--plain")
    await ann.press(f"say ac{LEFT}b\x1b[15;3~\r\n", "say abc", "Ann: abc")
    await ann.press("quit\r\n", "you resign it. Leave? (y/n)")
    await ann.press("n\r\n5\r\n", "X took the centre")
    ann.type("\x04")
    assert await ann.ended() == 0 and b"Type a move" not in ann.raw and b"\x1b" not in ann.raw
    assert (await bob.my_turn())["status"] == "playing"


@pytest.mark.parametrize("ending", ["", "quit\n", "quit\ny\n", "quit\nhistory\n"], ids=repr)
async def test_a_script_may_answer_the_question_or_not(url, wire, ending):
    bob = await wire(url, "Bob")
    await bob.ask("create", game="tictactoe", seats=["open", "me"])
    said = await plain(f"join {url} --name Ann", f"match tictactoe\nquit\nn\nlook\n{ending}")
    in_order(
        said, "Seat X: Ann", "You left before the end", *["Ann vs Bob"] * ("history" in ending)
    )

"""The real client in a pseudo-terminal, playing alone."""

import asyncio
import re
import signal

import pytest

from parlour_system.folders import try_lock
from support.terminal import CTRL_C, ENTER, LEFT, UP

ONE_KEYBOARD = ("play", "tictactoe", "--as", "both", "--name", "Ann")


async def test_a_newcomer_plays_the_ai_two_keys_after_their_name(terminal, home):
    ann = await terminal()
    await ann.sees("What is your name?")
    await ann.press("Ann <3" + ENTER, "Play solo")
    await ann.press(ENTER, "AI level")
    await ann.press(ENTER, "Your turn: you are X", "Normal AI", "Ann <3")
    await ann.press("1", "O took the", "Your turn")
    await ann.press("q", "Continue", "Ann <3 vs Normal AI")
    ann.type("q")
    assert await ann.ended() == 0

    again = await terminal()
    await again.sees("Ann <3 vs Normal AI")
    again.click("Ann <3 vs Normal AI")
    await again.sees("Your turn: you are X", "█")
    again.type(CTRL_C)
    assert await again.ended() == 0
    # The solo server holds this lock for as long as it runs.
    assert await asyncio.to_thread(try_lock, home / "solo" / "server.lock", 30)


async def test_the_login_name_is_suggested_and_a_reserved_one_is_not_kept(terminal):
    you = await terminal("play", "guess", env={"LOGNAME": "you"})
    await you.sees("What is your name?", "› you")
    await you.press(ENTER, "The game itself uses")
    await you.press("Ann" + ENTER, "Ann (you)")
    you.type(CTRL_C)
    await you.ended()
    ann = await terminal()
    await ann.matches("Continue.*\n.*Number guessing +Ann")
    ann.click("Ann  ")
    await ann.sees("Ann (you)")
    await ann.press("q", "› Number guessing       Too high")


async def test_digits_arrows_letters_and_the_mouse_all_play(terminal):
    ann = await terminal(*ONE_KEYBOARD)
    await ann.sees("X to move")
    await ann.press(UP + LEFT + ENTER, "X took the top left")
    await ann.press("1", "That cell is taken", "O to move")
    await ann.press("j" + ENTER, "O took the centre")
    await ann.press("2", "X took the top middle")
    ann.click("9   ")
    await ann.sees("O took the bottom right")
    await ann.press("3", "X wins.", "r rematch")
    assert ann.look_at("▄").reverse


async def test_the_number_pad_layout_is_remembered(terminal):
    ann = await terminal(*ONE_KEYBOARD)
    await ann.sees("X to move")
    await ann.press("#7", "X took the top left")
    ann.type("q")
    await ann.ended()
    again = await terminal(*ONE_KEYBOARD)
    await again.sees("X to move")
    await again.press("3", "X took the bottom right")


async def test_ai_against_ai_is_watched_to_a_draw(terminal):
    ann = await terminal(
        "play", "tictactoe", "--as", "watch", "--level", "hard", "--pace", 0, "--name", "Ann"
    )
    await ann.sees("It is a draw.", "watching")
    await ann.press("?", "Three in a row", "rematch")


async def test_the_screen_follows_the_window(terminal):
    ann = await terminal(*ONE_KEYBOARD, env={"NO_COLOR": "1"})
    await ann.sees("X to move", "q leave")
    assert ann.look_at("X to move").reverse
    small = ann.text.count("━")
    ann.resize(140, 40)
    await ann.until(lambda: ann.text.count("━") > 1.5 * small)
    ann.resize(40, 12)
    await ann.sees("This window is 40x12", "64x21")
    ann.resize(80, 24)
    await ann.sees("X to move")
    assert b"38;5" not in ann.raw


@pytest.mark.parametrize("how", ["q", CTRL_C, signal.SIGTERM])
async def test_the_terminal_is_given_back_clean(terminal, how):
    ann = await terminal(*ONE_KEYBOARD)
    await ann.sees("X to move")
    ann.type(how) if isinstance(how, str) else ann.process.send_signal(how)
    assert await ann.ended() == 0
    for mode in (b"1049", b"1000", b"1006", b"2004"):  # The other screen, the mouse, and pasting.
        assert ann.raw.rfind(b"[?" + mode + b"l") > ann.raw.rfind(b"[?" + mode + b"h") >= 0
    assert not ann.screen.cursor.hidden


async def test_each_frame_is_marked_so_that_a_terminal_can_show_it_whole(terminal):
    ann = await terminal(*ONE_KEYBOARD)
    await ann.sees("X to move")
    await ann.press("5", "O to move")
    await ann.close_window()
    frames = re.findall(rb"\x1b\[\?2026h(.*?)\x1b\[\?2026l", ann.raw, re.S)
    assert len(frames) == ann.raw.count(b"\x1b[?2026h") >= 2
    assert any(b"to move" in frame for frame in frames)

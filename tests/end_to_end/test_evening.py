"""Chat, clocks, the lobby and the ASCII fallback, in the real client."""

import os
import signal

import pytest

from parlour_client.local.local_server import LocalServer
from parlour_server.limits import Limits
from support.terminal import DOWN, ENTER, ESCAPE, RIGHT


async def test_typing_or_pasting_a_message_never_makes_a_move(terminal, url, wire):
    bob = await wire(url, "Bob")
    code = (await bob.ask("create", game="tictactoe", seats=["open", "me"], clock=90))["room"]
    await bob.ask("chat", text="<3 &amp; early")
    ann = await terminal("join", url, code, "--name", "Ann")
    await ann.sees("Bob: <3 &amp; early", "Your turn", "1:2")
    await ann.press("t5 q\r\r7x\r", "Ann: 5 q", "Ann: 7x")
    await ann.press("caf\udce9\r", "Ann: caf?")  # From a terminal that is not set to UTF-8.
    await ann.press(ESCAPE, "1-9 play")
    ann.paste("1\n2\r3\n")
    await ann.sees("Say › 1 2 3")
    await ann.press(ENTER, "Ann: 1 2 3")
    assert (await bob.ask("join", room=code))["view"]["board"] == "........."


async def test_the_bell_rings_when_it_is_asked_for(terminal):
    ann = await terminal("--name", "Ann")
    await ann.sees("PARLOUR_DISCOVERY is off", "address works")
    await ann.press("s" + DOWN + RIGHT + ENTER + ENTER + ENTER, "Your turn")
    assert b"\a" not in ann.raw
    ann.type("5")
    await ann.until(lambda: b"\a" in ann.raw)


async def test_a_long_lobby_scrolls_and_a_quick_match_joins(terminal, serve, wire):
    url = (await serve(limits=Limits(per_address=0))).url("127.0.0.1")
    for number in range(55):
        await (await wire(url, f"P{number}")).ask("create", game="ultimate")
    ann = await terminal("join", url, "--name", "Ann")
    await ann.sees("Online (56)", "P0, P1", "Rooms (55)")
    await ann.press(DOWN * 50, "More rooms")
    await ann.press(ENTER, "Earlier rooms", "P54")
    await ann.press("2", "P0 to play")


@pytest.mark.parametrize(
    ("game", "keys", "seen"),
    [
        ("ultimate", "5", "sends O"),
        ("craps", "\r\rr", "Rolled"),
        ("blackjack", "\r\r", "You get"),
    ],
)
async def test_a_terminal_without_unicode_gets_only_ascii(terminal, game, keys, seen):
    ann = await terminal("play", game, "--name", "Ann", env={"LC_ALL": "C"})
    await ann.sees("Parlour .")
    await ann.press(keys, seen)
    assert ann.raw.isascii()


async def test_keys_typed_ahead_outlast_a_server_that_is_slow_to_start(terminal, home):
    ann = await terminal("--name", "Ann")
    await ann.sees("address works")
    server = await LocalServer(home / "solo", ["--host=127.0.0.1", "--port=0"]).ready()
    os.kill(server.pid, signal.SIGSTOP)
    try:
        await ann.press(ENTER + ENTER, "Starting the server")
    finally:
        os.kill(server.pid, signal.SIGCONT)
    await ann.sees("Your turn")

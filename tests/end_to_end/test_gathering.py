"""Challenges, the lobby's chat, tournaments and the host, in the terminal and in plain mode."""

import asyncio
from asyncio.subprocess import PIPE

import pytest

from parlour_system.folders import read_host_key
from support.plain import in_order, plain
from support.process import BIN
from support.terminal import CTRL_N, CTRL_Y, DOWN, ENTER, ESCAPE, RIGHT


@pytest.fixture
def host_key(url, tmp_path):
    return read_host_key(tmp_path / "data")


async def pushed(wire, type):
    return await wire.next(lambda message: message["type"] == type)


async def test_a_challenge_takes_no_keys_and_is_answered_from_any_screen(terminal, wire, url):
    bob = await wire(url, "Bob")
    ann = await terminal("join", url, "--name", "Ann")
    await ann.sees("People", "Bob", "free")
    await bob.ask("list")
    await ann.press("t", "Say something")
    await ann.press("any", "Say › any")
    await bob.ask("challenge", name="Ann", game="ultimate")
    await ann.sees("Bob challenges you: Ultimate tic-tac-toe, no clock")
    await ann.press("one?" + ENTER, "Ann: anyone?")
    assert (await pushed(bob, "said"))["text"] == "anyone?"
    ann.type(CTRL_N)
    assert (await pushed(bob, "challenge_ended"))["reason"] == "declined"

    await ann.press(ESCAPE, "Quick match", "Ann: anyone?")
    await ann.press("s", "Standings")
    await bob.ask("challenge", name="Ann", game="tictactoe", clock=90)
    await ann.sees("Tic-tac-toe, 90 s a move")
    await ann.press(CTRL_Y, "Bob to play")
    await bob.my_turn()
    await bob.ask("resign")
    await ann.sees("You win")
    await ann.press("q", "Ann: anyone?")


async def test_keys_meant_for_the_lobby_never_play_in_the_game_that_begins(terminal, wire, url):
    bob = await wire(url, "Bob")
    ann = await terminal("join", url, "--name", "Ann")
    await ann.sees("Bob", "free")
    await ann.press(ENTER, "Challenge…")
    await ann.press(ENTER, "send the challenge")
    await ann.press(ENTER, "You have challenged Bob")
    await ann.press("t", "Say something")
    await bob.ask("answer", id=(await pushed(bob, "challenge"))["id"], accept=True)
    await ann.sees("Now: Ann vs Bob")
    await ann.press("5", "Your turn")
    await ann.press("1", "Bob to play")
    assert (await bob.my_turn())["view"]["board"] == "X........"


async def test_a_round_robin_is_organised_played_and_saved(terminal, wire, url, tmp_path):
    ann = await terminal("join", url, "--name", "Ann", cwd=tmp_path)
    await ann.sees("tournaments")
    await ann.press("o", "Organise a tournament")
    await ann.press("n", "Timed")
    await ann.press(DOWN + RIGHT * 2 + ENTER, "Tic-tac-toe round robin", "0 entered", "30 s a move")
    await ann.press("a", "Add: Easy AI")
    await ann.press(ENTER, "Easy AI", "1 entered")
    await ann.press("a", "Take out: Easy AI")
    await ann.press(DOWN * 3 + ENTER, "0 entered")
    await ann.press("e", "You are in it")
    formula = await wire(url, "=1+1")
    await formula.ask("enter", id=1)
    await ann.sees("=1+1", "s start")
    await ann.press("s", "Go ahead?")
    await ann.press("y", "1st of 2")
    for _ in range(2):
        await formula.until(lambda state: state["status"] == "playing")
        await formula.ask("resign")
    await ann.sees("Ann is the champion", "You win")
    await ann.press(CTRL_N + "q", "1. Ann ★", "2. =1+1")
    await ann.press("c", "Saved as")
    assert (tmp_path / "tournament-1.csv").read_bytes().startswith(b"\xef\xbb\xbfplace,name,points")
    assert "\n2,'=1+1,0," in (tmp_path / "tournament-1.csv").read_text("utf-8")
    ann.type("c")
    await ann.until((tmp_path / "tournament-1-2.csv").exists)
    await ann.press(RIGHT, "Ann won", "Enter replay")
    await ann.press(ENTER, "replay")
    await ann.press("q", "Ann won")
    await ann.press("q", "Quick match")
    await ann.press("s", "Standings · Tonight", "★ Ann")


async def test_a_host_deals_with_a_pest_who_is_told_and_stays_out(terminal, url, host_key):
    pest = await terminal("join", url, "--name", "Pest")
    await pest.sees("None yet")
    ann = await terminal("join", url, "--name", "Ann")
    await ann.sees("Pest")
    await ann.press("m", "Are you the host?")
    await ann.press("wrong" + ENTER, "That is not the key")
    await ann.press("m", "Are you the host?")
    await ann.press(host_key.lower() + ENTER, "You are the host")
    await ann.press(ESCAPE, "m host")

    await ann.press(ENTER, "Mute")
    await ann.press(DOWN * 2 + ENTER, "Pest is muted")
    await pest.sees("The host has muted you")
    await pest.press("1", "Waiting for a player")
    await ann.sees("waiting for Tic-tac-toe")
    ann.type("\x1b[5~")
    await ann.sees("Enter join")
    await ann.press("x", "ends with no result")
    await ann.press("y", "is closed")
    await pest.sees("The host has closed the room")

    await ann.sees("free")
    await ann.press("p", "Enter challenge")
    await ann.press(ENTER, "Unmute")
    await ann.press(DOWN * 4 + ENTER, "Pest shares an address with Ann")
    await ann.press("o", "Pest is banned")
    assert await pest.ended() == 1 and b"The host has banned you" in pest.raw
    await ann.press("m", "Unban Pest")


async def test_a_script_organises_a_knockout_and_plays_it(wire, url):
    bob = await wire(url, "Bob the Bold")
    await bob.ask("list")
    script = [
        *("organise tictactoe chess", "organize Tic-tac-toe knock-out --clock 60", "enter", "wait"),
        *("decline", "start", "wait", "resign", "wait", "resign", "wait"),
        *("tournament", "games", "tonight", "tournaments"),
    ]
    ann = asyncio.create_task(plain(f"join {url} --name Ann", "\n".join(script)))
    await bob.next(lambda message: any(t["entrants"] for t in message.get("tournaments", ())))
    await bob.ask("enter", id=1)
    await bob.ask("challenge", name="Ann", game="guess")
    await bob.until(lambda state: state["you"] in state["to_act"])
    await bob.ask("move", move={"cell": 5})
    in_order(
        await ann,
        *("knockout or round robin", "60 s a move", "You are in it"),
        *("Bob the Bold challenges you: Number guessing", "Declined", "You resigned"),
        *("Bob the Bold is the champion!", "Bob the Bold wins", "(replay 1)"),
        *("Bob the Bold won the", "won by Bob the Bold"),
    )


async def test_plain_mode_talks_challenges_ignores_and_hosts(terminal, wire, url, host_key):
    bob = await wire(url, "Bob the Bold")
    await bob.ask("say", text="Evening, all")
    ann = await terminal("join", url, "--name", "Ann", "--plain", size=(120, 60))
    await ann.sees("Bob the Bold: Evening, all", "What now?")
    await ann.press("people" + ENTER, "Bob the Bold: free")
    await ann.press("challenge bob the bold guess --high 1" + ENTER, "guessing, high 1, no clock")
    await bob.ask("answer", id=(await pushed(bob, "challenge"))["id"], accept=True)
    await ann.sees("Number guessing, in room")
    await bob.ask("resign")
    await ann.press("1" + ENTER, "Another game?")
    await bob.ask("challenge", name="Ann", game="tictactoe")
    await ann.sees("Type accept or decline")
    await ann.press("accept" + ENTER, "Tic-tac-toe, in room")
    await ann.press("kick Bob the Bold" + ENTER, "That is for a host")
    await ann.press(f"host {host_key}" + ENTER, "You are the host")
    await ann.press("ignore Bob the Bold" + ENTER, "You are ignoring: Bob the Bold")
    await ann.press("ban Bob the Bold" + ENTER, "shares an address with Ann")
    await ann.press("y" + ENTER, "Bob the Bold had to leave. You win", "is banned")


async def test_a_server_that_runs_alone_is_moderated_from_the_command_line(server_process, wire):
    server = await server_process()

    async def moderate(*words):
        command = BIN / "parlour", "moderate", *words, "--data", server.data
        process = await asyncio.create_subprocess_exec(*command, stdout=PIPE, stderr=PIPE)
        return b"".join(await process.communicate()).decode(), process.returncode

    pest, ann = await wire(server.url, "The Pest"), await wire(server.url, "Ann")
    code = (await ann.ask("create", game="craps"))["room"]
    said, status = await moderate("ban", "the", "pest")
    assert status == 1 and "shares an address with Ann" in said and "--anyway" in said
    assert await moderate("ban", "The Pest", "--anyway") == ("The Pest is banned.\n", 0)
    assert (await pushed(pest, "error"))["code"] == "banned"
    in_order((await moderate("list"))[0], "Ann: playing", f"{code}: craps", "Banned:\n  The Pest")
    assert await moderate("end", "x") == (
        "After end, give a tournament's number. See parlour moderate list.\n",
        1,
    )
    await server.kill()
    assert "No server is running" in (await moderate("list"))[0]

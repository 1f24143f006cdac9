"""Events for the whole room, in the terminal and in plain mode."""

import re

from support.plain import in_order, plain
from support.terminal import DOWN, ENTER, RIGHT


async def test_a_craps_contest_is_organised_played_and_ended(terminal, wire, url):
    ann = await terminal("join", url, "--name", "Ann")
    await ann.sees("Quick match")
    await ann.press("o", "Organise a tournament")
    await ann.press(ENTER, "Timed", "Minutes")
    await ann.press(RIGHT * 3 + DOWN * 2 + "5", "Rounds", "about 5 minutes")
    await ann.press(ENTER, "Craps contest", "0 entered")
    await ann.press("e", "You are in it")
    bob = await wire(url, "Bob")
    await bob.ask("enter", id=1)
    await ann.sees("s start")
    await ann.press("s", "Go ahead?")
    await ann.press("y", "1st of 2 · Round 1 of 5", "$200.00")
    await ann.press("b", "Stack", "o organise")
    await ann.press("o", "Add 1 round")
    await ann.press(ENTER, "Round 1 of 6")
    await ann.press("o", "End it now")
    await ann.press(DOWN * 4 + ENTER, "with the table as it stands")
    await ann.press("y", "No one still in it had played")
    await ann.press("q", "Play at this table is over")


async def test_a_script_plays_a_guessing_contest(url):
    lines = (
        "organise guess for 2 rounds --high 1",
        "enter",
        "enter ai hard",
        "extend 1 round",
        "start",
    )
    lines += *("wait", "1") * 3, "wait", "tournament 1", "quit"
    said = await plain(f"join {url} --name Ann", "\n".join(lines))
    in_order(said, "Number guessing contest, high 1", "is the champion")
    assert re.search(r"\d\. Ann( ★)?: points 3", said), said


async def test_a_pause_is_told_as_a_pause(terminal, wire, url):
    org = await wire(url, "Org")
    await org.ask("organise", game="craps", format="rounds")
    ann = await terminal("join", url, "--name", "Ann")
    await ann.sees("Quick match")
    await ann.press("o", "Craps contest")
    await ann.press(DOWN + ENTER, "0 entered")
    await ann.press("e", "You are in it")
    await org.ask("enter", id=1)
    await org.ask("start", id=1)
    await ann.sees("b tournament")
    await ann.press("b", "It is your turn, and your clock is running.")
    await org.ask("pause", id=1)
    await ann.sees("Tournament 1 is paused.", "It is your turn. b goes back")


async def test_a_script_s_words_are_for_the_tournament_that_it_organised(wire, url):
    await (await wire(url, "Org")).ask("organise", game="tictactoe", format="timed")
    said = await plain(f"join {url} --name Ann", "organise ultimate\nenter ai easy\ntournament 2")
    assert "Which tournament" not in said and "1 entered so far" in said

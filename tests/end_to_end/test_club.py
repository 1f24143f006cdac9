"""Names, the roster, seasons and slow games, in the terminal, in plain mode and by command."""

import re

from parlour_system.folders import read_host_key
from support.commands import parlour
from support.plain import in_order, plain
from support.terminal import DOWN, ENTER


async def test_a_name_comes_back_and_tab_goes_from_one_slow_game_to_the_next(
    terminal, wire, url, tmp_path
):
    (await wire(url, "Ann")).drop()
    bob = await wire(url, "Bob")
    await bob.ask("challenge", name="Ann", game="tictactoe", days=3)
    ann = await terminal("join", url, "--name", "Ann")
    await ann.sees("That's me")
    await ann.press(ENTER, "Are you Ann?")
    await ann.press("1234" + ENTER, "Ann has no PIN")
    await ann.press(ENTER, "to let in number")
    number = re.search(r"number\W+(\d\d)", ann.text)[1]
    await parlour("moderate", "approve", number, "--data", tmp_path / "data")
    await ann.sees("Your slow games", "Bob challenges you")
    await ann.press(ENTER, "y accept")
    await ann.press("y", "Bob is away")
    await ann.press("q", "their turn")
    await bob.ask("join", room=(await bob.ask("unfinished"))["rooms"][0]["room"])
    await bob.ask("move", move={"cell": 1})
    await ann.sees("your turn, 3 days left")
    code = (await bob.ask("create", game="tictactoe", seats=["open", "me"], days=1))["room"]
    await ann.press("c", "Type the room's code")
    await ann.press(code + ENTER, "24 hours")
    await ann.press("5", "Bob to play", "Tab next game")
    await ann.press("\t", "Your turn: you are O", "3 days")
    await ann.press("q", "Your slow games")
    await ann.press("y", "Set a PIN")
    await ann.press(ENTER, "4 to 12 digits")
    await ann.press("2468" + ENTER, "Your PIN is set")
    await ann.press("y", "Change my PIN")
    await ann.press(DOWN * 2 + ENTER, "A terminal, this one")


async def test_a_host_keeps_the_roster_and_the_season(terminal, wire, url, tmp_path):
    data = "--data", tmp_path / "data"
    await parlour("moderate", "season", "Spring", "term", *data)
    bob, cat = await wire(url, "Bob 2"), await wire(url, "Cat")
    await wire(url, "Bob"), await wire(url, "Dan")
    await cat.ask("join", room=(await bob.ask("create", game="tictactoe"))["room"])
    for player, cell in zip([bob, cat] * 3, [1, 4, 2, 5, 3], strict=False):
        await player.ask("move", move={"cell": cell})
    assert "merged into Bob" in await parlour("moderate", "merge", "Bob 2", "Bob", "--yes", *data)
    await parlour("moderate", "rename", "cat", "--to", "Kit Cat", *data)
    assert (await parlour("moderate", "roster", "kit", *data)).startswith("Kit Cat: 1 game, seen")

    lines = f"host {read_host_key(tmp_path / 'data')}", "delete Dan", "n", "delete Dan", "y"
    lines += "roster", "standings season", "season close", "y", "standings spring term"
    lines += "player bob", "quit"
    said = await plain(f"join {url} --name Host", "\n".join(lines))
    assert said.count("Dan is deleted") == 1 and "Dan:" not in said
    in_order(said, "Spring term.", "1. Bob: points 1", "(y/n)", "Bob won this season")
    in_order(said, "Bob won this season", "1. Bob: points 1", "Champion of Spring term")

    ann = await terminal("join", url, "--name", "Ann")
    await ann.sees("Quick match")
    await ann.press("s", "Standings · Tonight", "Kit Cat")
    await ann.press("p", "Spring term")
    await ann.press(DOWN * 3 + ENTER, "Bob won this season")
    await ann.press(ENTER, "Champion of Spring term", "Tic-tac-toe: 1516", "c challenge")


async def test_a_script_s_bare_pin_does_not_take_the_pin_away(wire, url):
    said = await plain(f"join {url} --name Cy", "pin 4821\npin\n4821")
    assert "on the same line" in said
    assert (await wire(url, "Cy", pin="4821")).welcome["name"] == "Cy"

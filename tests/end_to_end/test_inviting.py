"""The ways in that a terminal shows, and that the server tells every client."""

import re

from parlour_system.qr import qr_lines
from support.plain import plain
from support.terminal import ENTER


async def test_a_host_shows_a_whole_qr_code_and_the_server_knows_of_its_door(terminal, wire):
    flags = "--host", "127.0.0.1", "--port", 0, "--ssh", "--ssh-port", 0, "--name", "Ann"
    ann = await terminal("host", *flags)
    link = (await ann.matches(r"(http://127.0.0.1:\d+) "))[1]
    door = (await ann.matches(r"ssh -p \d+ 127.0.0.1"))[0]
    await ann.press("n", "New room")
    await ann.press(ENTER, "Waiting for a player")
    await ann.press("g", "scan the code", door)
    await ann.sees(*qr_lines((await ann.matches(rf"{link}/#[A-Z]{{4}}"))[0]))

    bob = await wire(link.replace("http", "ws"), "Bob")
    ways = await bob.ask("invitation")
    assert (ways["links"], ways["ssh"]) == ([link], [door])


async def test_plain_mode_invites_and_carries_a_name(url, wire):
    said = await plain(f"join {url} --name Ann", "invite\nmatch craps posh\ncarry\n")
    assert url.replace("ws", "http") in said and "one of: classic, casino" in said
    code = re.search(r"type (\S+) as your name", said)[1]
    assert (await wire(url, "?", code=code)).welcome["name"] == "Ann"

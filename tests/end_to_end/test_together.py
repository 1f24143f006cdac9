"""The real client in pseudo-terminals, playing other people."""

import socket

from parlour_system.folders import running_server
from support.terminal import CTRL_C, DOWN, ENTER, RIGHT

HOST = ("host", "--host", "127.0.0.1", "--port", 0, "--pace", 0)


async def test_two_terminals_on_one_machine_play_each_other(terminal, url):
    ann = await terminal("join", url, "--name", "Ann")
    await ann.sees("None yet")
    bob = await terminal("join", f" http{url.removeprefix('ws')}/ ")
    await bob.sees("Ann is playing in another terminal")
    await bob.press("李小龙" + ENTER, "None yet")
    await ann.press("n" + ENTER, "Waiting for a player")
    await bob.sees("waiting")
    await bob.press(ENTER, "Ann to play")
    await ann.sees("Your turn: you are X", "李小龙")
    await ann.press("5", "李小龙 to play")
    await bob.press("x", "You give up")
    await bob.press("y", "You resigned. Ann wins.")
    await ann.sees("李小龙 resigned. You win.")
    await bob.press("r", "ready")
    await ann.press("r", "李小龙 to play")
    await bob.sees("Your turn: you are X")
    await bob.press("q", "you resign it")
    await bob.press("y", "Lobby")
    await ann.sees("open seat")


async def test_a_private_room_is_entered_by_its_code_and_a_full_one_watched(terminal, url, wire):
    ann = await terminal("join", url, "--name", "Ann")
    await ann.sees("None yet")
    await ann.press("n" + DOWN * 3 + RIGHT + ENTER, "private room's code")
    code = (await ann.matches(r"room ([A-Z]{6})"))[1]
    await ann.press("a", "How well")
    await ann.press("\r", "Normal AI", "Your turn")
    bob = await terminal("join", url, "--name", "Bob")
    await bob.sees("None yet")
    await bob.press("czzzz" + ENTER, "There is no room ZZZZ")
    await bob.press("c" + code.lower() + ENTER, "watching", "Ann to play")
    await ann.sees("1 watching")


async def test_w_watches_a_full_room_and_the_rows_name_the_rules(terminal, url, wire):
    await (await wire(url, "Ann")).ask("create", game="tictactoe", seats=["me", "me"])
    bob = await terminal("join", url, "--name", "Bob")
    await bob.sees("Ann vs Ann")
    cat = await wire(url, "Cat")
    await cat.ask("create", game="blackjack", options={"rules": "casino"})
    await bob.matches(r"[A-Z]{4}  Blackjack, casino +Cat")
    await bob.press("w", "1 watching")
    await bob.press("q", "0 More…")
    await bob.press("0", "Craps, casino")
    await bob.press(RIGHT + ENTER, "How many chips", "Cat")


async def test_a_taken_name_is_asked_for_again(terminal, url, wire):
    await wire(url, "Ann")
    ann = await terminal("join", url, "--name", "ann")
    await ann.sees("Someone on this server is called Ann")
    await ann.press("Annie" + ENTER, "Lobby", "Annie")


async def test_a_host_is_warned_before_stopping_the_server_on_others(terminal, wire, home):
    solo = await terminal("play", "tictactoe", "--name", "Cat")
    await solo.sees("Your turn")
    ann = await terminal(*HOST, "--name", "Ann")
    address = (await ann.matches(r"parlour join (127.0.0.1:\d+) "))[1]
    await wire(f"ws://{address}", "Bob")
    await ann.press("q", "Someone else is on your server")
    ann.type("n")
    await ann.loses("Someone else")
    await ann.press("q", "Someone else")
    ann.type("l")
    assert await ann.ended() == 0
    ann = await terminal(*HOST, "--name", "Ann")
    await ann.sees("Already running")
    await ann.press(ENTER, address)
    await ann.press(CTRL_C, "Someone else is on your server")
    ann.type("y")
    assert await ann.ended() == 0
    assert running_server(home / "server") is None
    await solo.press("5", "X took the centre")


async def test_hosting_on_a_port_in_use_is_explained(terminal):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ann = await terminal(*HOST, "--port", taken.getsockname()[1], "--name", "Ann")
        assert await ann.ended() == 1
    assert b"is in use" in ann.raw


async def test_a_private_room_with_an_open_seat_can_be_watched(terminal, url, wire):
    code = (await (await wire(url, "Ann")).ask("create", game="craps", private=True))["room"]
    bob = await terminal("join", url, "--name", "Bob")
    await bob.sees("None yet")
    await bob.press("v" + code + ENTER, "1 watching", "take a seat")

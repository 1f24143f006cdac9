import asyncio
import socket

import msgpack
import pytest

from parlour_client import CannotConnect, Connection, Refusal
from parlour_client.net import dial
from support.impostor import fake_server


async def test_a_whole_game_against_the_ai_ignoring_any_proxy(url, monkeypatch):
    monkeypatch.setenv("http_proxy", "http://127.0.0.1:1")
    monkeypatch.delenv("no_proxy", raising=False)
    async with Connection(url, "Ann") as ann:
        await ann.create("tictactoe", seats=["ai:hard", "me"])
        while (state := await ann.my_turn()).status == "playing":
            await ann.move({"cell": state.view["board"].index(".") + 1})
        assert state.winners in ([0], [])
        with pytest.raises(Refusal, match="The game is over"):
            await ann.move({"cell": 1})


async def test_a_replaced_connection_does_not_fight_for_the_seat(url):
    async with Connection(url, "Ann") as old, Connection(url, "Ann", token=old.token) as new:
        with pytest.raises(CannotConnect, match="somewhere else"):
            await old.wait_until(lambda: False)
        assert (await new.lobby()).online == 1


async def test_a_refused_connection_is_explained():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(CannotConnect, match="no server is running on port"):
            await Connection(f"127.0.0.1:{unused.getsockname()[1]}", "Ann").open()


async def test_a_time_out_names_the_firewall_and_the_port(monkeypatch):
    monkeypatch.setattr(dial, "SECONDS_TO_ANSWER", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        port = silent.getsockname()[1]
        with pytest.raises(CannotConnect, match=f"firewall lets in TCP port {port}"):
            await Connection(f"127.0.0.1:{port}", "Ann").open()


async def test_an_unknown_host_is_explained(monkeypatch):
    def no_such_host(*_):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", no_such_host)
    with pytest.raises(CannotConnect, match="No machine called attic"):
        await Connection("attic", "Ann").open()


async def test_another_kind_of_server_is_explained():
    def greet(_, writer):
        writer.write(b"SSH-2.0-Other\r\n")
        writer.close()

    async with await asyncio.start_server(greet, "127.0.0.1", 0) as other:
        with pytest.raises(CannotConnect, match="not a Parlour server"):
            await Connection(f"127.0.0.1:{other.sockets[0].getsockname()[1]}", "Ann").open()


async def test_a_wrong_version_says_what_to_update(url, monkeypatch):
    monkeypatch.setattr("parlour_client.net.link.PROTOCOL_VERSION", 0)
    with pytest.raises(Refusal, match="Update Parlour on this client"):
        await Connection(url, "Ann").open()


async def test_a_newer_server_s_messages_and_games_are_survived():
    async def newer(link):
        async for frame in link:
            request = msgpack.unpackb(frame)
            await link.send(msgpack.packb({"type": "fireworks"}))
            answer = {"type": "welcome", "name": "Ann", "token": "t", "games": ["go"], "parked": []}
            if request["type"] == "list":
                room = {"room": "BCDF", "game": "go", "status": "paused", "seats": [], "komi": 7}
                answer = {"type": "lobby", "rooms": [room], "total": 1, "online": 1}
            await link.send(msgpack.packb(answer | {"ref": request.get("ref")}))

    async with fake_server(newer, "newer") as address, Connection(address, "Ann") as ann:
        assert (await ann.lobby()).rooms[0].game == "go"


async def test_after_a_rematch_my_turn_waits_for_the_new_game(url):
    async with Connection(url, "Ann") as ann, Connection(url, "Bob") as bob:
        await ann.match("tictactoe"), await bob.match("tictactoe"), await bob.resign()
        await bob.rematch()
        turn = asyncio.create_task(bob.my_turn())
        await ann.rematch()
        assert (await turn).status == "playing"


@pytest.mark.parametrize("is_running", [True, False])
async def test_a_dead_address_beside_a_live_one_is_passed_over(url, stack, monkeypatch, is_running):
    dead = stack.enter_context(socket.create_server(("127.0.0.1", 0), backlog=0))
    stack.enter_context(socket.create_connection(dead.getsockname()))  # Now it answers no one.
    closed = stack.enter_context(socket.socket())
    closed.bind(("127.0.0.1", 0))
    port = int(url.rpartition(":")[2]) if is_running else closed.getsockname()[1]
    places = dead.getsockname(), ("127.0.0.1", port)
    found = [(socket.AF_INET, socket.SOCK_STREAM, 0, "", place) for place in places]
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_: found)
    monkeypatch.setattr(dial, "SECONDS_TO_ANSWER", 600 if is_running else 0.3)
    if is_running:
        await (await Connection("attic", "Ann").open()).close()
    else:
        with pytest.raises(CannotConnect, match="that its server is running"):
            await Connection("attic", "Ann").open()

"""The `parlour-server` command, as a host meets it."""

import os
import signal
import socket
import subprocess
import sys
from importlib.metadata import version

import pytest

from parlour_client.cli.arguments import read_command
from support.process import BIN


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
async def test_it_invites_logs_and_stops_cleanly(server_process, wire, stop):
    server = await server_process()
    assert await server.says(f"parlour join 127.0.0.1:{server.port}\n")
    ann = await wire(server.url, "Ann %s")
    await ann.ask("create", game="tictactoe", seats=["me", "ai:easy"])
    await ann.ask("resign")
    assert await server.says(r"(?s)Ann %s joined.*Easy AI won \(resigned\)")
    server.process.send_signal(getattr(signal, stop))
    assert await server.ended() == 0 and "Stopped." in server.output
    assert "Traceback" not in server.output


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
async def test_under_nohup_it_outlives_its_terminal(server_process, wire):
    server = await server_process(preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
    server.process.send_signal(signal.SIGHUP)
    ann = await wire(server.url, "Ann")
    assert (await ann.ask("create", game="guess"))["status"] == "playing"


async def test_any_free_port_is_the_last_one_while_that_is_free(server_process):
    first = await server_process()
    await first.kill()
    again = await server_process()
    await again.kill()
    with socket.create_server(("127.0.0.1", first.port)):
        assert first.port == again.port != (await server_process()).port != 0


async def test_a_port_in_use_is_explained(server_process):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        server = await server_process("--port", port)
        assert await server.ended() == 1
    assert server.output.startswith(f"Port {port} is in use.") and "--port" in server.output


async def test_two_servers_cannot_share_a_folder(server_process):
    await server_process()
    second = await server_process()
    assert await second.ended() != 0
    assert second.output.startswith("Another Parlour server is using")


@pytest.mark.parametrize("flags", [("--port", "70000"), ("--pace", "nan"), ("--data", __file__)])
async def test_a_bad_flag_is_explained(server_process, flags):
    server = await server_process(*flags)
    assert await server.ended() != 0
    assert flags[1] in server.output and "Traceback" not in server.output


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
async def test_it_stops_in_good_order_whatever_is_going_on(server_process, wire, tmp_path):
    server = await server_process(env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "empty")})
    ann, deaf = await wire(server.url, "Ann"), await wire(server.url, "Deaf")
    await ann.ask("create", game="ultimate", seats=["me", "ai:hard"], clock=60)
    await deaf.ask("list")
    deaf.socket.transport.pause_reading()
    with socket.create_connection(("127.0.0.1", server.port)):
        server.process.terminate()
        assert await server.ended() == 0
    await ann.socket.wait_closed()
    assert (ann.socket.close_code, ann.socket.close_reason) == (1001, "The host closed the server.")
    assert "Stopped." in server.output and not list(tmp_path.glob("empty/**/tree.simulate*"))


@pytest.mark.parametrize("program", ["parlour", "parlour-server"])
def test_the_version(program):
    said = subprocess.run([BIN / program, "--version"], capture_output=True, text=True, check=True)
    assert said.stdout == f"{program} {version('parlour')}\n"


def test_parlour_host_hands_on_a_flag_that_is_turned_off():
    assert read_command(["host", "--no-durable"]).server_flags == ["--no-durable"]

"""An answered move is on the disk, and nothing else waits for that."""

import os
import shutil
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from parlour_server.core.storage.database import StoreError
from parlour_server.core.storage.opening import open_database
from parlour_system.folders import flush_to_disk, write_privately
from support.wire import get


@pytest.fixture
def disk(tmp_path):
    if sys.platform != "linux" or not shutil.which("cc"):
        pytest.skip("a stand-in for the disk needs Linux and a C compiler")
    source, shim = Path(__file__).parents[2] / "support" / "disk_shim.c", tmp_path / "shim.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", shim, source], check=True)
    (keeps := tmp_path / "flushed").mkdir()
    files = {"LD_PRELOAD": shim, "DISK_KEEPS": keeps, "DISK_STALLS": tmp_path / "stall"}
    env = os.environ | {name: str(path) for name, path in files.items()}
    return SimpleNamespace(env=env, keeps=keeps, stall=files["DISK_STALLS"])


@pytest.mark.parametrize(("flags", "is_kept"), [((), True), (("--no-durable",), False)])
async def test_a_power_cut_loses_no_answered_move(server_process, wire, disk, flags, is_kept):
    server = await server_process(*flags, env=disk.env)
    ann = await wire(server.url, "Ann")
    await ann.ask("create", game="tictactoe", seats=["me", "me"])
    await ann.ask("move", move={"cell": 5})
    await server.kill()
    after = await server_process("--data", disk.keeps)
    again = await wire(after.url, "Ann", token=ann.welcome["token"])
    assert ("room" in again.welcome) == is_kept
    assert not is_kept or (await again.receive())["view"]["board"] == "....X...."


async def test_while_the_disk_is_slow_moves_wait_and_ping_does_not(server_process, wire, disk):
    server = await server_process(env=disk.env)
    ann, bob = await wire(server.url, "Ann"), await wire(server.url, "Bob")
    await bob.ask("join", room=(await ann.ask("create", game="tictactoe"))["room"])
    await ann.my_turn()
    disk.stall.touch()
    move = await ann.send("move", move={"cell": 5})
    after_the_move = await ann.send("ping")
    for _ in range(3):
        ping = await bob.send("ping")
        assert await bob.receive() == {"type": "pong", "ref": ping}
    assert '"ok"' in await get(server.url + "/healthz")
    disk.stall.unlink()
    assert [(await ann.receive())["ref"] for _ in range(2)] == [move, after_the_move]
    assert (await bob.my_turn())["acted"] == 0


@pytest.fixture
def flushes(build_house, monkeypatch):
    """A house whose flushes end when the test says."""
    waiting = []
    monkeypatch.setattr("support.house.House.durable", True)
    house = build_house()
    guests = [house.guest(name) for name in "ABCD"]
    for guest in guests:
        guest.ask("create", game="tictactoe", seats=["me", "me"])
    monkeypatch.setattr(house.disk, "run", lambda *given: waiting.append(given))
    return house, guests, waiting


def test_all_that_comes_during_one_flush_shares_the_next(flushes):
    house, guests, waiting = flushes
    for guest in guests:
        guest.send("move", move={"cell": 5})
        house.wait()
    for answered in (1, 4):
        ((commit, done),) = waiting
        waiting.clear()
        commit(), done(None), house.wait()
        assert sum(guest.state["acted"] for guest in guests) == answered
    assert not waiting


def test_a_failed_flush_refuses_its_moves(flushes):
    house, (ann, *_), waiting = flushes
    ref = ann.send("move", move={"cell": 5})
    house.wait()
    waiting.pop()[1](StoreError("disk I/O error"))
    assert ann.answer(ref)["code"] == "not_saved" and house.app.health()["status"] != "ok"
    assert ann.ask("unfinished") and house.rooms[ann.state["room"]].log.count == 0


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a flush is not an fsync")
def test_a_folder_is_flushed_after_a_rename(tmp_path, monkeypatch):
    seen = []

    def fsync(file):
        seen.append((stat.S_ISDIR(os.fstat(file).st_mode), (tmp_path / "file").exists()))

    monkeypatch.setattr(os, "fsync", fsync)
    write_privately(tmp_path / "file", b"")
    assert seen == [(False, False), (True, True)]


def test_macos_is_asked_to_flush_past_the_disk_s_cache(tmp_path, monkeypatch):
    with closing(open_database(tmp_path / "db")) as database:
        assert [database.read(f"PRAGMA {p}") for p in ("fullfsync", "checkpoint_fullfsync")] == [
            [(1,)]
        ] * 2
    fcntl, asked = pytest.importorskip("fcntl"), []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda *given: asked.append(given))
    flush_to_disk(7)
    assert asked == [(7, 51)]

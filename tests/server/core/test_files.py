"""The database's files are copied, put back and deleted, as people do."""

import json
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from parlour_server.core.storage import wal
from parlour_server.core.storage.database import StoreError
from parlour_server.core.storage.opening import open_database
from support.wire import get

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="deletes files that are open")


async def play(wire, server, games):
    ann = await wire(server.url, "Ann", token="a" * 32)
    for _ in range(games):
        await ann.ask("create", game="tictactoe", seats=["me", "me"])
        for cell in (1, 4, 2, 5, 3):
            assert (await ann.ask("move", move={"cell": cell}))["applied"]
    return ann


async def games_kept(wire, server):
    return len((await (await play(wire, server, 0)).ask("history"))["games"])


async def stop(server):
    server.process.terminate()
    assert await server.ended() == 0


@pytest.mark.parametrize("clean_stops", [0, 1])
async def test_a_copy_that_is_put_back_is_whole_whatever_log_lies_beside_it(
    server_process, wire, tmp_path, clean_stops
):
    server = await server_process("--rate-limit", 0)
    await play(wire, server, 20), await stop(server)
    shutil.copy(server.data / "parlour.db", tmp_path)
    for _ in range(clean_stops):
        await play(wire, await server.start(), 10), await stop(server)
    await play(wire, await server.start(), 10), await server.kill()
    shutil.copy(tmp_path / "parlour.db", server.data)
    assert await games_kept(wire, await server.start()) == 20
    assert "is set aside" in server.output and list(server.data.glob("parlour.db-wal.set-aside*"))


async def test_a_folder_that_is_copied_whole_keeps_its_log(server_process, wire, tmp_path):
    server = await server_process()
    await play(wire, server, 3), await server.kill()
    copy = shutil.copytree(server.data, tmp_path / "copy", copy_function=shutil.copyfile)
    assert await games_kept(wire, await server_process("--data", copy)) == 3


@pytest.mark.parametrize("has_reader", [False, True])
def test_a_log_fits_its_own_file_after_every_commit_and_no_earlier_one(
    tmp_path, monkeypatch, has_reader
):
    monkeypatch.setattr(wal, "LONGEST_BYTES", 40_000)
    path, after = tmp_path / "db", tmp_path / "after"
    with closing(open_database(path)) as database, closing(sqlite3.connect(path)) as reader:
        first = database.file._file.seek(0) or database.file._file.read()
        for count in range(1, 60):
            database.write("INSERT INTO said (player, text) VALUES (1, ?)", "x" * 3000)
            if has_reader and count % 7 == 0:  # As a backup does.
                reader.rollback() if reader.in_transaction else reader.execute("BEGIN")
                reader.execute("SELECT * FROM said").fetchall()
            database.commit()
            for is_put_back in (False, True) if count > 30 else (False,):
                shutil.rmtree(after, ignore_errors=True), after.mkdir()
                database.file._file.seek(0)
                (after / "db").write_bytes(first if is_put_back else database.file._file.read())
                shutil.copy(tmp_path / "db-wal", after)
                with closing(open_database(after / "db")) as again:
                    assert again.read("SELECT count(*) FROM said") == [
                        (0 if is_put_back else count,)
                    ]


def test_a_log_that_another_program_left_is_not_applied(tmp_path):
    open_database(path := tmp_path / "db").close()
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("UPDATE server SET id = 'other'")
        with pytest.raises(StoreError, match="parlour restore"):
            open_database(path)


@pytest.mark.parametrize("deleted", ["", "parlour.db", "parlour.db-wal", "server.lock"])
async def test_what_is_deleted_under_a_running_server_is_written_back(
    server_process, wire, deleted
):
    server = await server_process("--rate-limit", 0)
    await play(wire, server, 20)
    keys = {name: (server.data / name).read_bytes() for name in ("identity.pem", "host.key")}
    (server.data / deleted).unlink() if deleted else shutil.rmtree(server.data)
    await play(wire, server, 1)
    assert await server.says("written back")
    await play(wire, server, 1)
    assert await (await server_process()).ended() != 0
    await server.kill()
    assert await games_kept(wire, await server.start()) == 22
    assert keys == {name: (server.data / name).read_bytes() for name in keys}


async def test_a_stop_straight_after_the_deletion_loses_nothing(server_process, wire):
    server = await server_process()
    await play(wire, server, 2)
    shutil.rmtree(server.data)
    server.process.terminate()
    await server.ended()
    assert await games_kept(wire, await server.start()) == 2


async def test_moves_are_refused_while_the_folder_cannot_be_written_back(server_process, wire):
    server = await server_process()
    ann = await play(wire, server, 1)
    shutil.rmtree(server.data)
    server.data.touch()
    assert await server.says("Moves are refused")
    assert (await ann.ask("rematch"))["code"] == "not_saved"
    with pytest.raises(OSError, match="503"):
        await get(server.url + "/healthz")
    server.data.unlink()
    assert await server.says("written back")
    assert (await ann.ask("rematch"))["status"] == "playing"
    assert json.loads(await get(server.url + "/healthz"))["status"] == "ok"


@pytest.mark.parametrize("put_back", [shutil.copy, shutil.move])
async def test_a_copy_put_back_under_a_running_server_is_left_whole(
    server_process, wire, tmp_path, put_back
):
    server = await server_process()
    await play(wire, server, 2), await stop(server)
    shutil.copy(server.data / "parlour.db", tmp_path)
    ann = await play(wire, await server.start(), 3)
    put_back(tmp_path / "parlour.db", server.data / "parlour.db")
    assert await server.says("another database")
    assert (await ann.ask("rematch"))["code"] == "not_saved"
    await stop(server)
    assert await games_kept(wire, await server.start()) == 2

"""What is committed goes to the disk soon, though no room waits for it."""

import asyncio
import errno
import os
import sys
from contextlib import closing
from queue import Queue
from threading import current_thread
from urllib.error import HTTPError

import pytest

from parlour_protocol.system.folders import flush_to_disk
from parlour_server.store.flusher import Flusher
from parlour_server.store.schema import open_database
from support.wire import get


@pytest.mark.parametrize("is_new", [False, True])
@pytest.mark.parametrize("fails", [False, True])
def test_each_commit_is_flushed_in_the_background(tmp_path, monkeypatch, fails, is_new):
    flushes = Queue()
    if not is_new:
        open_database(tmp_path / "db").close()

    def fsync(file):
        if os.path.samestat(os.fstat(file), (tmp_path / "db-wal").stat()):
            flushes.put(current_thread())
        if fails:
            raise OSError("the disk is failing")

    with closing(open_database(tmp_path / "db")) as database:
        monkeypatch.setattr(os, "fsync", fsync)
        for name in ("first", "second"):
            database.write("UPDATE server SET id = ?", name)
            database.commit()
            flusher = flushes.get(timeout=10)
            assert flusher is not current_thread()
    assert not flusher.is_alive()


def test_closing_is_never_missed(tmp_path, monkeypatch):
    monkeypatch.setattr("parlour_server.store.flusher.SECONDS_BETWEEN", 0)
    (tmp_path / "db-wal").touch()
    for _ in range(300):
        flusher = Flusher(tmp_path / "db")
        flusher.soon()
        flusher.close()
    assert not flusher._thread.is_alive()


@pytest.mark.skipif(sys.platform == "darwin", reason="there a flush is not an fsync")
async def test_a_failed_flush_is_logged_and_shows_in_healthz(url, wire, monkeypatch, caplog):
    flushes = Queue()

    def fail(_):
        flushes.put(None)
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(os, "fsync", fail)
    await wire(url, "Ann")
    for _ in range(2):  # The first has been reported by the time of the second.
        await asyncio.to_thread(flushes.get, timeout=10)
    with pytest.raises(HTTPError, match="503"):
        await get(url + "/healthz")
    assert caplog.text.count("Could not flush") == 1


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

"""What is committed goes to the disk soon, though no room waits for it."""

import os
from contextlib import closing
from queue import Queue
from threading import current_thread

import pytest

from parlour_server.store.schema import open_database


@pytest.mark.parametrize("is_new", [False, True])
@pytest.mark.parametrize("fails", [False, True])
def test_each_commit_is_flushed_in_the_background(tmp_path, monkeypatch, fails, is_new):
    flushes = Queue()
    if not is_new:
        open_database(tmp_path / "db").close()

    def fsync(file):
        if os.path.samestat(os.fstat(file.fileno()), (tmp_path / "db-wal").stat()):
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

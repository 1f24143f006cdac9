"""`parlour backup` and `parlour restore`."""

import shutil
import zipfile
from pathlib import Path

import pytest

from parlour_server.backup.making import back_up
from parlour_server.backup.restoring import restore
from parlour_server.core.storage.database import StoreError
from support.commands import parlour
from support.house import House

OLD = Path(__file__).parents[2] / "fixtures" / "format-2" / "parlour.db"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
async def saved(serve, wire, tmp_path):
    """A backup of a server that has one name."""
    await wire((await serve()).url("127.0.0.1"), "Ann")
    shutil.copytree(tmp_path / "data", tmp_path / "stopped")
    back_up(tmp_path / "stopped", tmp_path / "backup")
    return tmp_path / "backup"


async def test_what_is_replaced_is_kept_as_a_folder_that_opens(saved, tmp_path):
    (folder := tmp_path / "target").mkdir()
    house = House(folder / "parlour.db")
    house.pair()
    shutil.copytree(folder, killed := tmp_path / "killed")
    house.close()
    assert "1 name" in restore(killed, saved)[0]
    assert "1 name" in back_up(killed, tmp_path / "now")[0]
    (kept,) = killed.glob("replaced-*")
    assert "2 names" in restore(tmp_path / "undone", kept / "parlour.db")[0]
    assert "2 names" in back_up(kept, tmp_path / "before")[0]
    for file in (saved, tmp_path / "now"):
        with pytest.raises(StoreError, match="not a backup of this server"):
            back_up(kept, file)


async def test_a_damaged_backup_is_refused_before_anything_is_touched(saved, tmp_path):
    whole, folder = saved.read_bytes(), tmp_path / "stopped"
    restore(good := tmp_path / "good", saved)
    before, refused = contents(folder), 0
    for at in {*range(0, len(whole), 97), *range(len(whole) - 400, len(whole), 3)}:
        for content in (whole[:at], whole[:at] + bytes([whole[at] ^ 0x41]) + whole[at + 1 :]):
            saved.write_bytes(content)
            try:
                restore(trial := tmp_path / f"trial {at} {len(content)}", saved)
            except StoreError as error:
                assert "Nothing has been changed" in str(error) and not trial.exists()
                refused += 1
            else:  # It was a date, or the like.
                assert sorted(contents(trial).values()) == sorted(contents(good).values())
    saved.write_bytes(whole[:-1])
    await parlour("restore", saved, "--data", folder, status=1)
    assert refused > 200 and contents(folder) == before


def test_damage_to_a_database_s_schema_is_a_refusal(tmp_path):
    (file := tmp_path / "copy.db").write_bytes(
        OLD.read_bytes().replace(b"TABLE st", b"TAB\xffE st")
    )
    with pytest.raises(StoreError, match="is damaged"):
        restore(tmp_path / "data", file)


def test_a_foreign_file_is_neither_restored_nor_overwritten(tmp_path):
    with zipfile.ZipFile(other := tmp_path / "photos.zip", "w") as archive:
        archive.writestr("parlour.db", "")
    with pytest.raises(StoreError, match="not a Parlour backup"):
        restore(tmp_path / "data", other)
    restore(tmp_path / "data", OLD)
    assert (tmp_path / "data" / "parlour.db").read_bytes() == OLD.read_bytes()
    for file in (other, tmp_path / "data" / "parlour.db"):
        with pytest.raises(StoreError, match="Choose another name"):
            back_up(tmp_path / "data", file)


def test_the_ssh_door_s_guests_come_along_unless_this_machine_has_its_own(tmp_path, home):
    restore(tmp_path / "data", OLD)
    (home / "ssh" / "guests").mkdir(parents=True)
    for name in ("guests.key", "guests/0a.json", "host_key"):
        (home / "ssh" / name).write_text(name)
    door = contents(home)
    back_up(tmp_path / "data", tmp_path / "backup")
    shutil.rmtree(home)
    assert str(home / "ssh") in restore(tmp_path / "new", tmp_path / "backup")[1]
    assert contents(home) == door
    (home / "ssh" / "guests.key").write_text("its own")
    assert "guests of its own" in restore(tmp_path / "newer", tmp_path / "backup")[1]
    assert (home / "ssh" / "guests.key").read_text() == "its own"

"""What an earlier release stored must open, whole, in this one."""

import json
import shutil
from pathlib import Path

import pytest

from parlour_client.profile import OwnProfile
from support.tournaments import first_wins, play_on

FORMATS = sorted((Path(__file__).parents[1] / "fixtures").glob("format-*"))
every_format = pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)


def holds(now, then):
    """Whether all that was seen then is still there. Fields may have been added since."""
    if isinstance(then, dict):
        return all(holds(now[field], value) for field, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_there_are_fixtures():
    assert FORMATS


@every_format
def test_the_database(folder, tmp_path, build_house):
    shutil.copy(folder / "parlour.db", tmp_path / "house.db")
    house = build_house()
    states = json.loads((folder / "seen.json").read_text())
    guests = [house.guest(name) for name in states]
    for guest, seen in zip(guests, states.values(), strict=True):
        kept = {field: seen[field] for field in ("room", "you", "acted", "status", "view", "clock")}
        assert holds(guest.state, kept)
        assert guest.inbox[1]["chat"][0]["text"] == "Good luck"
    for guest in guests[::2]:
        guest.ask("leave")
        (parked,) = guest.welcome["parked"]
        assert guest.ask("join", room=parked)["status"] == "playing"


@pytest.mark.parametrize("folder", FORMATS[1:], ids=lambda folder: folder.name)
def test_the_evening(folder, tmp_path, build_house):
    shutil.copy(folder / "parlour.db", tmp_path / "house.db")
    house = build_house(pace=0)
    guests = {name: house.guest(name) for name in "DEF"}
    assert guests["D"].welcome["ignoring"] == ["E"]
    assert guests["D"].ask("tournament", id=1)["champion"] == "A"
    held = house.host().ask("restrictions")
    assert (held["muted"], held["banned"]) == (["B"], ["C"])
    assert house.guest("A").ask("list")["chat"][0]["text"] == "Good evening"
    play_on(guests, first_wins)
    ended = guests["D"].ask("tournament", id=2)
    assert (ended["champion"], ended["played"]) == ("D", 4)


@every_format
def test_the_profile(folder, home):
    shutil.copytree(folder, home)
    profile = OwnProfile(home)
    assert (profile.trouble, profile.take_any_name(), profile.memory.numpad) == (None, "李", True)
    assert (profile.token("server", "李"), profile.memory.servers) == (
        "t" * 32,
        {"server": "attic.local"},
    )


@pytest.mark.parametrize("folder", FORMATS[2:], ids=lambda folder: folder.name)
def test_the_club(folder, tmp_path, build_house):
    shutil.copy(folder / "parlour.db", tmp_path / "house.db")
    house = build_house(pace=0)
    gus = house.guest("Gus", token="n" * 32, pin="2468")
    table = {row["name"]: row["points"] for row in gus.ask("standings", season=1)["players"]}
    assert table["Gus"] == 2 and "Gus2" not in table
    assert gus.state["view"]["board"] == "....X...." and gus.state["days"] == 14
    assert [each["by"] for each in gus.inbox if each["type"] == "challenge"] == ["Hal"]
    assert house.guest("I").ask("tournament", id=3)["status"] == "playing"

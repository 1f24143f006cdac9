"""Listing, renaming, merging and deleting those who have played."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from support.house import Guest, House
from support.tournaments import game_between, is_to_move, organise, usual_move

# The winner, the loser, and what they would have been if Ann2 had always been Ann.
GAMES = ["Ann Bob", "Bob Ann2", "Ann2 Ann", "Ann2 Cat", "Cat Bob", "Ann Cat"]


def test_the_roster_says_when_and_how_much_and_can_be_searched(house):
    game_between(house, "Ann", "Bob")
    host = house.host()
    assert [(p["name"], p["games"]) for p in host.ask("roster")["players"]] == [
        ("Ann", 1),
        ("Bob", 1),
        ("Host", 0),
    ]
    assert host.ask("roster", search=" BO")["players"] == [
        {"name": "Bob", "games": 1, "seen": house.clock.date()}
    ]
    assert house.guest("Ann").refused("roster") == "not_allowed"


def test_a_renamed_player_keeps_their_games_and_their_devices(house):
    game_between(house, "Ann", "Bob")
    ann = house.guest("Ann")
    assert ann.refused("moderate", action="rename", name="Bob", to="Robert") == "not_allowed"
    assert ann.refused("moderate", action="rename", name="Ann", to="BOB") == "name_taken"
    ann.ask("moderate", action="rename", name="Ann", to="Anna")
    house.crash()
    assert house.guest("Ann").welcome["name"] == "Anna"
    assert house.guest("Ann", token="x" * 32).ask("history")["games"] == []
    (game,) = house.guest("Bob").ask("history")["games"]
    assert [seat["name"] for seat in game["seats"]] == ["Anna", "Bob"]


def test_a_merge_comes_out_as_if_one_person_had_played(house, tmp_path):
    def tables(house):
        bob = house.guest("Bob")
        asked = {"game": "tictactoe"}, {"period": "tonight"}, {"game": "tictactoe", "since": 0}
        pages = [bob.ask("standings", **each)["players"] for each in asked]
        return pages, bob.ask("player", name="Ann") | {"ref": 0}

    for game in GAMES:
        game_between(house, *game.split())
    house.host().ask("moderate", action="merge", name="Ann2", to="Ann")
    with closing(House(tmp_path / "other.db")) as other:
        for game in GAMES:
            if len(set(names := game.replace("2", "").split())) == 2:
                game_between(other, *names)
        assert tables(house) == tables(other)
        for each in house, other:
            each.crash()
            game_between(each, "Bob", "Ann")
        assert tables(house) == tables(other)
    ann = house.guest("Ann2")
    assert ann.welcome["name"] == "Ann" and len(ann.ask("history")["games"]) == 6


@pytest.mark.parametrize("action", ["merge", "delete"])
def test_what_cannot_be_undone_is_not_taken_over_a_plain_link(house, action):
    house.pair()
    host = house.host()
    host.is_private = False
    assert host.refused("moderate", action=action, name="Ann", to="Bob") == "not_allowed"


async def test_a_deleted_name_is_in_no_file_and_opponents_keep_their_games(
    serve, wire, tmp_path, caplog
):
    caplog.set_level("INFO", "parlour")
    url = (await serve()).url("127.0.0.1")
    gone, bob = await wire(url, "Zebedee"), await wire(url, "Bob")
    await gone.ask("moderate", action="rename", name="Zebedee", to="Xanthippe")
    gone = await wire(url, "Zebedee", token=gone.welcome["token"])
    await bob.ask("join", room=(await gone.ask("create", game="tictactoe"))["room"])
    for player, cell in zip([gone, bob] * 3, [1, 4, 2, 5, 3], strict=False):
        await player.ask("move", move={"cell": cell})
    await bob.ask("chat", text="Well played, xanthippe!")
    await bob.ask("say", text="Xanthippe is good")
    await bob.ask("challenge", name="Xanthippe", game="ultimate", days=3)
    await gone.ask(
        "enter", id=(await gone.ask("organise", game="tictactoe", format="knockout"))["id"]
    )
    await gone.ask("create", game="craps")
    await gone.ask("move", move={"action": "bet", "bet": "pass", "amount": 500})

    def files_with_the_name():
        files = [path for path in (tmp_path / "data").rglob("*") if path.is_file()]
        names = b"xanthippe", b"zebedee"
        return {path.name for path in files if any(n in path.read_bytes().lower() for n in names)}

    assert files_with_the_name() >= {"parlour.log", "parlour.db-wal"}
    assert (await gone.ask("moderate", action="delete", name="Xanthippe"))["type"] == "done"
    (game,) = (await bob.ask("history"))["games"]
    assert [seat["name"] for seat in game["seats"]] == ["Former player 1", "Bob"]
    assert len((await bob.ask("replay", id=game["id"]))["views"]) == 6
    assert files_with_the_name() == set()
    assert (await (await wire(url, "Xanthippe")).ask("history"))["games"] == []


def table_of(guest, **period):
    return {row["name"]: row["points"] for row in guest.ask("standings", **period)["players"]}


def play_out(guests):
    while guest := next(filter(is_to_move, guests.values()), None):
        guest.move(**usual_move(guest.view))


def test_a_merge_takes_nothing_from_the_others_in_an_event_or_a_race(house):
    host, names = house.host(), ["Cat", "Ann", "Ann2", "Bob", "Dan"]
    host.ask("season", name="Spring")
    _, guests = organise(house, "rounds", names, game="craps", rounds=2)
    play_out(guests)
    house.wait(20)
    code = guests["Cat"].ask("create", game="guess", seats=["me", "open", "open"])["room"]
    for name in "Ann", "Ann2":
        guests[name].ask("join", room=code)
    play_out(guests)
    for name in "Ann", "Ann2":
        guests[name].ask("leave")
    before, race = table_of(host, season=1), table_of(host, game="guess", since=0)
    host.ask("moderate", action="merge", name="Ann2", to="Ann")
    after = table_of(host, season=1)
    assert [after[name] for name in ("Cat", "Bob", "Dan")] == [
        before[name] for name in ("Cat", "Bob", "Dan")
    ]
    assert after.keys() == before.keys() - {"Ann2"}
    assert table_of(host, game="guess", since=0) == {"Cat": race["Cat"]}


def test_a_merge_into_a_freed_name_gives_it_to_the_one_merged_and_not_to_a_stranger(house):
    game_between(house, "Ann", "Ann2")
    host = house.host()
    host.ask("moderate", action="free", name="Ann")
    host.ask("moderate", action="merge", name="Ann2", to="Ann")
    assert (
        Guest(house, "Ann", "127.0.0.1").refused("hello", protocol=1, name="Ann", token="s" * 32)
        == "name_taken"
    )
    assert house.guest("Ann2").welcome["name"] == "Ann"


def test_a_pin_that_came_with_a_merge_outlasts_the_next_game(house):
    house.guest("Ann").drop()
    house.guest("Ann2").ask("pin", pin="1234")
    house.host().ask("moderate", action="merge", name="Ann2", to="Ann")
    game_between(house, "Ann", "Bob")
    assert house.guest("Ann", token="z" * 32, pin="1234").welcome["name"] == "Ann"


def test_a_merge_keeps_what_format_1_counted_at_a_table(tmp_path):
    shutil.copy(Path(__file__).parents[2] / "fixtures/format-1/parlour.db", tmp_path)
    with closing(House(tmp_path / "parlour.db")) as house:
        host, _ = house.host("A new host"), house.guest("Newcomer")
        before = host.ask("standings", game="craps")["players"]
        host.ask("moderate", action="merge", name="Newcomer", to=before[0]["name"])
        assert host.ask("standings", game="craps")["players"] == before


def test_guests_can_delete_only_ten_names_a_day_and_a_host_any_number(house):
    for name in "ABCDEFGHIJ":
        house.guest(name).send("moderate", action="delete", name=name)
        house.wait()
    assert house.guest("K").refused("moderate", action="delete", name="K") == "rate_limited"
    house.host().ask("moderate", action="delete", name="K")

"""Tournaments beside moderation, takebacks, backups and the big screen."""

import json
import os
from contextlib import AsyncExitStack

from parlour_client import Connection
from support.commands import parlour
from support.house import Guest
from support.tournaments import first_wins, organise, play_on, points


def test_the_screen_follows_public_boards_and_nothing_private_or_hidden(house):
    _, guests = organise(house, "knockout", "AB")
    private = house.guest("Cat").ask("create", game="ultimate", seats=["me", "me"], private=True)
    house.guest("Dan").ask("create", game="guess")
    guests["A"].ask("chat", text="hush"), guests["A"].ask("say", text="hush")
    screen = Guest(house, "")
    first = screen.ask("screen")
    assert [room["game"] for room in first["rooms"]] == ["guess"]
    assert first["tournament"]["status"] == "playing"
    guests["A"].move(cell=5)
    house.wait(0.25)
    (board,) = screen.heard("screen")[-1]["boards"]
    assert board["view"]["board"] == "....X...."
    assert screen.refused("list") == screen.refused("history") == "bad_message"
    sent = json.dumps(screen.inbox)
    assert not any(text in sent for text in (private["room"], "Cat", "hush", "secret"))


def test_a_ban_can_spare_the_address_and_withdraws_from_a_tournament(house):
    id, guests = organise(house, "round_robin", "AB")
    house.host().ask("moderate", action="ban", name="A", name_only=True)
    assert points(house.guest("New").ask("tournament", id=id)) == [("B", 2), ("A", 0)]
    assert guests["B"].state["reason"] == "removed"


def test_a_closed_tournament_game_is_begun_again_and_an_ended_tournament_has_no_champion(
    build_house,
):
    house = build_house(pace=0)
    id, guests = organise(house, "round_robin", "AB")
    host, first = house.host(), guests["A"].state["room"]
    host.ask("moderate", action="close", room=first)
    assert guests["A"].state["room"] != first
    play_on(guests, first_wins, games=1)
    host.ask("moderate", action="end", id=id)
    table = guests["B"].heard("tournament")[-1]
    assert (table["status"], table["played"], table.get("champion")) == ("over", 1, None)
    assert guests["A"].state is None and not house.rooms
    assert host.refused("moderate", action="end", id=id) == "not_allowed"


def test_a_banned_leader_is_no_champion_though_their_games_are_over(build_house):
    house = build_house(pace=0)
    id, guests = organise(house, "round_robin", "BAC")
    play_on(guests, first_wins, 5)
    (last,) = [p for p in guests["A"].ask("tournament", id=id)["pairings"] if p["status"] != "over"]
    assert "A" not in last["players"]
    house.host().ask("moderate", action="ban", name="A")
    play_on({name: guests[name] for name in "BC"}, first_wins)
    assert guests["B"].ask("tournament", id=id)["champion"] == "B"


def test_there_is_none_in_a_tournament_or_at_a_table(house):
    _, guests = organise(house, "knockout", "AB")
    mover = next(guest for guest in guests.values() if guest.state["you"] == 0)
    assert (
        "takeback" not in mover.move(cell=1)["can"] and mover.refused("takeback") == "not_allowed"
    )
    (ann := house.guest("Ann")).ask("create", game="craps")
    assert ann.refused("takeback") == "not_allowed"


async def test_a_tournament_goes_on_in_another_folder_with_every_name(server_process, tmp_path):
    async def gather(stack, server):
        address = server.url.removeprefix("ws://")
        return [
            await stack.enter_async_context(Connection(address, n, keep_name=True)) for n in "AB"
        ]

    server, file, elsewhere = (
        await server_process(),
        tmp_path / "evening",
        tmp_path / "new" / "data",
    )
    async with AsyncExitStack() as stack:
        ann, bob = await gather(stack, server)
        id = (await ann.organise("tictactoe", "round_robin")).id
        await ann.enter(id), await bob.enter(id), await ann.start(id)
        await bob.wait_until(lambda: bob.state)
        await bob.resign()
        assert "2 names and 1 finished game" in await parlour("backup", file, "--data", server.data)
        assert "Stop it first" in await parlour("restore", file, "--data", server.data, status=1)
    await server.kill()
    assert os.name != "posix" or file.stat().st_mode & 0o777 == 0o600
    await parlour("restore", file, "--data", elsewhere)
    async with AsyncExitStack() as stack:
        again, bob = await gather(stack, await server_process("--data", elsewhere))
        assert (again.server, again.token) == (ann.server, ann.token)
        await bob.wait_until(lambda: bob.state and bob.state.status == "playing")
        await bob.resign()
        ended = await again.tournament(id)
        assert (ended.champion, ended.played) == ("A", 2)

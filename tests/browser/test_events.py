"""Events for the whole room, on a phone and on the big screen."""

import asyncio
from contextlib import suppress

from playwright.async_api import expect
from websockets.exceptions import ConnectionClosed

from support.phone import link_to
from support.tournaments import first_wins, names_in, next_cell, usual_move

TV = {"viewport": {"width": 1280, "height": 720}}
GUESTS = "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy"


async def play_along(guest, choose):
    moved = None
    with suppress(ConnectionClosed):
        while True:
            state = guest.state
            if (
                state
                and state["you"] in state["to_act"]
                and moved != (state["room"], state["acted"])
            ):
                moved = state["room"], state["acted"]
                await guest.send("move", move=choose(state), n=state["acted"])
            await guest.receive()


async def test_a_timed_tournament_with_a_late_joiner_a_leaver_and_a_dropped_player(
    phone, wire, url
):
    ann, tv = await phone(url, "Ann", "/tournaments"), await phone(**TV)
    await tv.page.goto(f"{link_to(url)}/screen")
    await ann.tap("Organise a tournament")
    await ann.choose("Format", "Knockout")
    await ann.sees("For a dozen people")
    await ann.choose("Format", "Timed")
    await ann.fill("Minutes", "10")
    await ann.fill("Start in (minutes)", "5")
    await ann.look("organise-timed")
    await ann.tap("Open it for entries")
    await tv.sees("Starts in")
    guests = {name: await wire(url, name) for name in GUESTS[:4]}
    for guest in guests.values():
        await guest.ask("enter", id=1)
    await ann.tap("Start", "Start")
    await tv.sees("Time left 9:")
    bob, cat = guests["Bob"], guests["Cat"]
    await bob.ask("rest", id=1)
    while (state := await bob.until(lambda s: s["status"] == "playing"))["view"]["board"].count(
        "."
    ) > 5:
        mover = guests[names_in(state)[state["to_act"][0]]]
        await mover.ask(
            "move", room=state["room"], move={"cell": next_cell(state, first_wins("A", "B"))}
        )
        await bob.until(lambda s, seen=state: s["version"] > seen["version"])
    await tv.look_from_afar("tv-timed")
    await cat.ask("withdraw", id=1)
    await ann.tap("Organise", "Add 5 minutes")
    await tv.sees("Time left 14:")
    await ann.tap("Organise")
    await ann.look("organising")
    await ann.touch(
        ann.page.get_by_role("listitem")
        .filter(has_text="Eve")
        .get_by_role("button", name="Take out")
    )
    await ann.tap("Take out", "Enter")
    await ann.sees("of 5 · 14:", "Dan")
    await ann.look("timed-game")
    await ann.tap("The table", "Pause me")
    await ann.look("timed-table")
    await ann.tap("Organise", "End it now", "End it now")
    await expect(tv.page.locator(".podium li")).to_have_count(2)
    await tv.look_from_afar("tv-podium")


async def test_a_game_that_is_paused_and_then_ended_leads_to_the_table(phone, wire, url):
    org = await wire(url, "Org")
    await org.ask("organise", game="tictactoe", format="timed")
    await org.ask("enter", id=1)
    ann = await phone(url, "Ann", "/tournament/1")
    await ann.tap("Enter")
    await ann.sees("You are in it")
    await org.ask("start", id=1)
    await ann.sees("Resign")
    await org.ask("pause", id=1)
    await ann.sees("1st of 2 · Paused")
    await ann.look("timed-paused")
    await org.ask("finish", id=1)
    await ann.sees("this game has no result")
    await expect(ann.page.locator("h1")).to_have_text("Tournament")
    await expect(ann.button("Join again")).to_have_count(0)
    await ann.look("timed-ended")
    await ann.tap("The table")
    await ann.sees("Save as CSV")


async def test_nine_play_blackjack_and_the_server_is_killed_in_the_middle(
    phone, wire, server_process
):
    server, playing = await server_process("--rate-limit", 0), []

    async def gather():
        guests = [await wire(server.url, name, token=name * 11) for name in GUESTS]
        for guest in guests:
            await guest.ask("enter", id=1)
        playing.extend(
            asyncio.create_task(play_along(g, lambda s: usual_move(s["view"]))) for g in guests
        )

    async def play_a_round():
        await ann.tap("Deal")
        for _ in range(3):
            await ann.answered()
            choices = ann.page.get_by_role("button", name="Stand").or_(ann.button("No insurance"))
            done = ann.button("Deal").or_(ann.page.get_by_text("Play at this table is over").first)
            await expect(choices.or_(done).first).to_be_visible()
            if not await choices.count():
                return
            await ann.touch(choices)

    ann, tv = await phone(server.url, "Ann", "/tournaments"), await phone(**TV)
    await tv.page.goto(f"{link_to(server.url)}/screen")
    await ann.tap("Organise a tournament")
    await ann.choose("Game", "Blackjack")
    await ann.fill("Rounds", "2")
    await ann.tap("Open it for entries", "Enter")
    await ann.sees("1 entered")
    await gather()
    await ann.tap("Start", "Start")
    await play_a_round()
    await tv.sees("Round 2 of 2")
    await expect(tv.page.locator(".blackjack")).to_have_count(2)
    await ann.sees("of 9 · Round 2 of 2")
    await ann.look("event-table")
    await tv.look_from_afar("tv-blackjack")
    await server.kill()
    await ann.sees("Reconnecting")
    await server.start()
    await gather()
    await ann.loses("Reconnecting")
    await play_a_round()
    await tv.sees("is the champion")
    await ann.sees("is the champion")
    await ann.look("event-over")
    for task in playing:
        task.cancel()

"""On a slow link, with Back and reload: a tap does what was seen, and nothing is lost."""

import pytest
from playwright.async_api import expect

from parlour_server.games.chance import Scripted
from support.phone import link_to
from support.proxy import Proxy


async def test_back_and_reload_neither_seat_me_again_nor_lose_my_place(phone, wire, serve):
    listener = await serve()
    bob = await wire(listener.url("127.0.0.1"), "Bob")
    code = (await bob.ask("create", game="tictactoe"))["room"]
    async with Proxy(listener.port) as proxy:
        ann = await phone(proxy.url, "Ann", code)
        await bob.my_turn()
        proxy.delay = 0.05
        await ann.sees("Waiting for Bob")
        proxy.cut()
        await ann.page.keyboard.press("9")
        await ann.sees("It is not your turn")
        await bob.ask("move", move={"cell": 5})
        await ann.sees("Your turn")
        await ann.tap("top middle")
        assert (await bob.my_turn())["view"]["board"] == ".O..X...."
        await bob.ask("resign")
        await ann.tap("Review")
        await ann.sees("accurate")
        await ann.tap("Next move")
        await ann.page.reload()
        await ann.sees("accurate", "Bob resigned")
        await ann.page.go_back()
        await ann.tap("Lobby")
        await ann.sees("Set a PIN?")
        await ann.look("pin-offer")
        await ann.loses("Your games")
        await ann.fill("Say something", "half a li")
        await ann.page.reload()
        await expect(ann.page.get_by_label("Say something")).to_have_value("half a li")
        await ann.tap("Number guessing", "Play")
        await ann.sees("Your guess")
        await ann.page.go_back()
        await ann.sees("Start a game")
        await ann.page.go_back()
        await ann.sees("You are no longer in this room")
        assert (await bob.ask("join", room=code))["seats"][1] is None
        await ann.page.goto(f"{link_to(proxy.url)}/#/tournament/abc")
        await ann.sees("There is no such page")


async def test_the_latest_choice_of_standings_is_the_one_shown(phone, wire, serve):
    listener = await serve()
    bob = await wire(listener.url("127.0.0.1"), "Bob")
    await bob.ask("create", game="guess", options={"high": 1})
    await bob.ask("move", move={"number": 1})
    async with Proxy(listener.port) as proxy:
        ann = await phone(proxy.url, "Ann", "/standings")
        await ann.sees("1–0–0")
        proxy.delay = 0.2
        for game in "Number guessing", "Craps":
            await ann.page.get_by_label("Game").select_option(label=game)
        await ann.sees("No game has counted")
        await ann.page.reload()
        await ann.sees("No game has counted")
        await expect(ann.page.get_by_label("Game")).to_have_value("craps")


async def test_a_waiting_room_outlasts_another_game_and_calls_its_maker(phone, wire, url):
    ann = await phone(url, "Ann")
    await ann.tap("Tic-tac-toe")
    await ann.choose("Play with", "A room")
    await ann.choose("Who can come in", "Only with its code")
    await ann.tap("Make the room", "Copy the link")
    await ann.sees("The link is copied")
    await ann.look("waiting")
    link = ann.page.url
    await ann.tap("Lobby", "Number guessing", "Play")
    await ann.sees("Your guess")
    bob = await wire(url, "Bob")
    await bob.ask("join", room=link)
    await ann.sees("Bob is waiting for you")
    await ann.tap("Lobby", "Continue Tic-tac-toe")
    await ann.sees("Your turn")


async def middle_of(button):
    """Not its edges, since a button is drawn smaller for a moment after a tap."""
    box = await button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def test_at_craps_no_button_moves_and_another_s_roll_leaves_my_choice(phone, wire, serve):
    url = (await serve(Scripted([2, 2, 3, 3, 1, 3]))).url("127.0.0.1")
    bob = await wire(url, "Bob")
    code = (await bob.ask("create", game="craps", options={"rules": "casino"}))["room"]
    await bob.ask("move", move={"action": "bet", "bet": "pass", "amount": 500})
    ann = await phone(url, "Ann", code)
    await ann.tap("Bet")
    await bob.my_turn()
    await bob.ask("move", move={"action": "roll"})
    await ann.sees("the point is 4", "Pass is closed now")
    place = await middle_of(ann.button("Bet"))
    await ann.tap("More bets", "Come", "Bet", "Don't come", "Bet", "Place 8", "Add 25")
    for _ in range(2):
        await bob.ask("move", move={"action": "roll"})
    await ann.sees("the point is made", "C 5", "DC 5")
    await expect(ann.button("Place 8")).to_have_attribute("aria-pressed", "true")
    await expect(ann.page.get_by_label("Amount", exact=True)).to_have_value("25")
    assert await middle_of(ann.button("Bet")) == pytest.approx(place, abs=0.1)
    await ann.look("craps-come")


async def test_an_older_browser_gets_a_sentence(phone, url):
    ann = await phone()
    await ann.page.add_init_script("delete window.HTMLDialogElement")
    await ann.page.goto(link_to(url))
    await ann.sees("This browser is too old")

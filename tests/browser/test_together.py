"""Sharing a game or a table, and the slips of a thumb."""

from playwright.async_api import expect

from parlour_server.games.chance import Scripted
from parlour_server.limits import Limits
from parlour_server.rooms.model import deadlines
from support.phone import link_to


async def test_a_full_blackjack_table_a_double_tap_and_back_from_a_sheet(phone, serve):
    others = ["AD", "TD", "3D", "9D", "4D"]
    cards = ["9S", *others, "AS", "5H", *others, "7H"]
    ann = await phone((await serve(Scripted(cards))).url("127.0.0.1"), "Ann")
    await ann.tap("Blackjack")
    await ann.choose("Rules", "Casino")
    await ann.choose("AI players", "5")
    await ann.tap("Play", "Take chips", "Deal", "Insure")
    await ann.sees("insured for 5", "Another card?", "AI 5")
    await ann.look("blackjack-full")

    taps_at_once = """hit => [0, 1].map(() =>
        hit.dispatchEvent(new MouseEvent("click", {detail: 1, cancelable: true, bubbles: true})))"""
    assert await ann.button("Rules").evaluate(taps_at_once) == [True, False]
    await expect(ann.page.get_by_role("dialog")).to_have_count(1)
    await ann.page.go_back()
    await expect(ann.page.get_by_role("dialog")).to_have_count(0)
    await ann.tap("Rules")
    await ann.look("rules")
    await ann.page.keyboard.press("Escape")
    await expect(ann.page.get_by_role("dialog")).to_have_count(0)
    await ann.page.go_back()
    await ann.sees("Your games")


async def test_others_bets_lie_on_the_craps_layout(phone, wire, url):
    bob = await wire(url, "Bartholomew the Bold")
    code = (await bob.ask("create", game="craps", options={"rules": "casino"}, clock=600))["room"]
    await (await wire(url, "Cat")).ask("join", room=code)
    await bob.ask("move", move={"action": "bet", "bet": "pass", "amount": 2500})
    ann = await phone(url, "Ann", code)
    await ann.tap("Bet")
    await ann.sees("$5 on it, others have $25 on it")
    await expect(ann.page.get_by_role("img", name="The shooter")).to_be_visible()
    await ann.look("craps-shared")


async def test_a_rematch_is_asked_for_plainly_and_calls_a_player_from_the_review(phone, wire, url):
    bob = await wire(url, "Bob")
    ann = await phone(url, "Ann", (await bob.ask("create", game="tictactoe"))["room"])
    await bob.my_turn()
    await bob.ask("move", move={"cell": 5})
    await ann.sees("Your turn")
    await ann.tap("top left", "Resign", "Resign", "Rematch")
    await ann.sees("Rematch offered")
    await ann.tap("Review")
    await ann.sees("accurate")
    await bob.ask("rematch")
    await ann.sees("0 won")
    await ann.page.go_back()
    await ann.sees("Your turn: back to the game", "accurate")
    await ann.look("summons")
    await ann.touch(ann.page.get_by_role("link", name="Your turn"))
    await ann.sees("0 won")
    await bob.ask("resign"), await bob.ask("rematch")
    await ann.sees("Bob wants a rematch")
    await ann.look("rematch")


async def test_the_win_is_claimed_from_someone_who_stays_away(phone, wire, url, monkeypatch):
    monkeypatch.setattr(deadlines, "SEAT_KEPT", 0)
    bob = await wire(url, "Bob")
    ann = await phone(url, "Ann", (await bob.ask("create", game="tictactoe"))["room"])
    await bob.my_turn()
    bob.drop()
    await ann.tap("Claim the win", "Claim the win")
    await ann.sees("Bob did not come back")


async def test_a_phone_that_is_turned_away_is_told_why_and_comes_in_later(phone, wire, serve):
    url = (await serve(limits=Limits(connections=1))).url("127.0.0.1")
    bob = await wire(url, "Bob")
    ann = await phone()
    await ann.page.goto(link_to(url))
    await ann.sees("The server is full")
    bob.drop()
    await ann.sees("Your name")

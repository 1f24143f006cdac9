"""The casino tables, in the real client."""

import pytest

from parlour_client.games.craps.bets import read_named_bet
from parlour_server.games.chance import Scripted
from support.plain import in_order, plain
from support.terminal import ENTER


async def test_the_craps_layout_by_keys_and_mouse(terminal, serve, wire):
    url = (await serve(Scripted([2, 2, 5, 5]))).url("127.0.0.1")
    maker = await wire(url, "Maker")
    code = (await maker.ask("create", game="craps", options={"rules": "casino"}, seats=["open"]))[
        "room"
    ]
    ann = await terminal("join", url, code, "--name", "Ann")
    await ann.sees("A hardway")
    await ann.press(ENTER, "Pays 1:1", "House edge 1.41%")
    await ann.press(
        "10" + ENTER + "r", "the point is 4", "Pass odds", "Pays 2:1", "up to 30", "←↓↑→ choose"
    )
    await ann.press("31" + ENTER, "at most 3 times")
    await ann.press("l", "Pays 4:1", "16.67%")
    await ann.press(ENTER + "d", "You got back")
    ann.click("Field    ")
    await ann.sees("double on 2")
    ann.click("Field    ")
    await ann.press("r", "You win $5.00", "+5", "Balance $195.00")


async def test_four_hands_at_a_full_table_fit_and_the_coach_keeps_score(terminal, serve):
    others = [f"T{suit}" for suit in "SHDCS"]
    cards = ["8S", *others, "7S", "8H", *others, "TH", "8D", "8C", "2S", "3S", "4S", "5S", "2H"]
    url = (await serve(Scripted(cards))).url("127.0.0.1")
    ann = await terminal("join", url, "--name", "Ann")
    await ann.sees("None yet")
    await ann.press("nhjlj" + "jl" * 5 + ENTER, "Easy AI 5", "How many chips")
    await ann.press("c" + ENTER + ENTER, "p split", "u surrender")
    await ann.press("pp", "hard 11")
    await ann.press("n", "Coach: better was double", "2 of 3 right")
    await ann.press("n", "of 4 right")
    await ann.press("p", "hard 10", "hard 11", "hard 12", "hard 13", "Easy AI 5", "q leave")
    assert "p split" not in ann.text


async def test_both_in_plain_mode(serve):
    url = (await serve(Scripted([3, 3, 4, 4, 3, 4, "6S", "6H", "5S", "TS", "KS"]))).url("127.0.0.1")
    craps = "play craps --rules casino\nDon't Pass $10\n\nplace 8 12\nbets\ndown field\n\n\nn\n"
    blackjack = "play blackjack --rules casino\ncoach\n\n\nsplit\nn\n"
    said = await plain(f"join {url} --name Ann", craps + blackjack)
    in_order(said, "pays 5:6", "no such bet", "won $14.00 on place 8", "$212.00")
    in_order(said, "Or: double, surrender", "equal value", "better was double", "0 of 1 right")


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("Place 6 $1,000", {"bet": "place", "number": 6, "amount": 100_000}),
        ("hard 8", {"bet": "hardway", "number": 8, "amount": 500}),
        ("bet dont_come odds 10 30", {"bet": "dont_come_odds", "number": 10, "amount": 3000}),
        ("any 7 10", {"bet": "any_seven", "amount": 1000}),
        ("take down don’t come 4", {"action": "take_down", "bet": "dont_come", "number": 4}),
    ],
)
def test_bets_as_people_type_them(typed, move):
    assert read_named_bet(typed, 500) == {"action": "bet"} | move

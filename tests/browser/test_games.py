"""Every game to its end, by touch."""

from playwright.async_api import expect

from parlour_server.games.chance import Scripted
from support.phone import link_to
from support.ultimate import SENT_TO_OPEN, moves_in


async def test_tictactoe_with_a_terminal_then_its_replay_and_review(phone, terminal, url):
    ann = await phone()
    await ann.page.goto(url.replace("ws", "http"))
    await ann.sees("Your name")
    await ann.look("welcome")
    await ann.fill("Your name", "Ann")
    await ann.tap("Come in", "Tic-tac-toe")
    await ann.look("new-game")
    await ann.choose("Play with", "A room")
    await ann.look("new-room")
    await ann.tap("Make the room")
    await ann.sees("A friend scans this")
    await ann.look("waiting")
    bob = await terminal(
        "join", url, await ann.page.locator("p.code").inner_text(), "--name", "Bob"
    )
    for hers, his in (("centre", "2"), ("top left", "9"), ("middle left", "6")):
        await ann.sees("Your turn")
        await expect(ann.page).to_have_title("Your turn · Tic-tac-toe")
        await ann.tap(hers)
        await ann.sees("Waiting for Bob")
        await bob.sees("Your turn")
        bob.type(his)
    await ann.sees("Your turn")
    await ann.tap("Chat")
    await ann.fill("Say something", "Nearly there")
    await ann.tap("Send")
    await bob.sees("Nearly there")
    await ann.look("chat")
    await ann.tap("Close")
    await ann.touch(ann.button("centre"), force=True)
    await ann.sees("is taken")
    await ann.look("tictactoe")
    await ann.tap("bottom left")
    await ann.sees("You win")
    await ann.look("tictactoe-won")
    await ann.tap("Review")
    await ann.sees("Better was")
    await ann.look("review")
    await ann.tap("Back", "Leave")
    await ann.touch(ann.page.get_by_role("link", name="Standings"))
    await ann.sees("Bob")
    await ann.look("standings")
    await ann.touch(ann.page.get_by_role("link", name="History"))
    await ann.sees("Won")
    await ann.look("history")


async def test_ultimate_on_one_phone_shows_where_a_move_sends_before_it_is_made(phone, wire, url):
    earlier = await wire(url, "Ann")
    await earlier.ask("create", game="ultimate", seats=["me", "me"])
    for move in moves_in(SENT_TO_OPEN):
        await earlier.ask("move", move={"board": move.board, "cell": move.cell})
    carried = await earlier.ask("carry", token=earlier.welcome["token"])
    ann = await phone()
    await ann.page.goto(f"{link_to(url)}/#carry={carried['code']}")
    cell, marks = ann.page.locator(".cell[aria-disabled=false]").first, ".cell .drawn"
    await cell.tap()
    await ann.sees("Play: X goes to")
    await expect(ann.page.locator(".small-board.target").first).to_be_visible()
    await ann.look("ultimate")
    made = len(moves_in(SENT_TO_OPEN))
    await expect(ann.page.locator(marks)).to_have_count(made)
    while await cell.count():
        await cell.tap()
        await expect(ann.page.locator(marks)).to_have_count(made := made + 1)
        if await cell.count():
            await cell.tap()
    await ann.sees("wins")
    await ann.look("ultimate-over")


async def test_guessing_narrows_the_range(phone, serve):
    ann = await phone((await serve(Scripted([37]))).url("127.0.0.1"), "Ann")
    await ann.tap("Number guessing", "Play")
    await ann.sees("1 to 100")
    await ann.tap("5", "0", "Guess", "2", "4", "Erase", "5", "Guess")
    await ann.sees("26 to 49")
    await ann.tap("Hint")
    await ann.sees("Hint: guess 37")
    await ann.look("guess")
    await ann.tap("Guess")
    await ann.sees("You win in 3 tries")


async def test_blackjack_with_a_split_the_coach_and_a_neighbour(phone, serve):
    cards = [
        "8S",
        "TD",
        "7S",
        "8H",
        "KC",
        "TH",
        "3D",
        "QC",
        "9H",
        "2S",
        "2D",
        "2H",
        "2C",
        "TS",
        "TC",
        "9S",
        "9D",
    ]
    url = (await serve(Scripted(cards))).url("127.0.0.1")
    ann = await phone(url, "Ann", reduced_motion="no-preference")
    await ann.tap("Blackjack")
    await ann.choose("Rules", "Casino")
    await ann.choose("AI players", "1")
    await ann.tap("Play", "Coach", "Take chips", "Add 25", "Add 5")
    await ann.look("blackjack-bet")
    await ann.tap("Deal", "Split")
    await ann.sees("Coach: 1 of 1 right")
    await ann.look("blackjack-split")
    await ann.tap("Double", "Stand")
    await ann.sees("1,090")
    await ann.look("blackjack-paid")
    await ann.tap("Leave", "Cash out")
    await ann.sees("1,090 chips")
    await ann.look("summary")
    await ann.tap("Back to the lobby")
    await ann.sees("Start a game")


async def test_craps_classic_and_casino(phone, serve):
    url = (await serve(Scripted([2, 2, 5, 5, 1, 3, 3, 3, 4, 5, 3, 4]))).url("127.0.0.1")
    ann = await phone(url, "Ann")
    await ann.tap("Craps", "Play", "Add 10", "Bet", "Roll it out")
    await ann.sees("You win $10")
    await ann.look("craps-classic")
    await ann.tap("Leave", "Cash out", "Back to the lobby", "Craps")
    await ann.choose("Rules", "Casino")
    await ann.tap("Play", "Add 10", "Bet", "Roll")
    await ann.sees("the point is 6", "pays 6:5")
    await ann.tap("Add 100", "Bet")
    await ann.sees("at most 5 times")
    await ann.tap("Clear the amount", "Add 10", "Bet")
    await ann.look("craps-few")
    await ann.tap("More bets", "Come", "Bet", "Hard", "Bet", "Take down")
    await ann.tap("Place 8", "Bet", "Roll")
    await ann.sees("$5 on come 9")
    await ann.tap("Place 9")
    await ann.choose("On the 9", "Come odds")
    await ann.look("craps-casino")
    await ann.tap("Roll")
    await ann.sees("seven out")

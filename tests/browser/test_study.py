"""Getting better, on a phone."""

from playwright.async_api import expect

from parlour_server.games.chance import Scripted
from support.phone import link_to


async def test_a_takeback_a_review_trying_again_and_playing_on(phone, wire, url, tmp_path):
    bob = await wire(url, "Bob")
    ann = await phone(url, "Ann", (await bob.ask("create", game="tictactoe"))["room"])
    await bob.my_turn()
    await bob.ask("move", move={"cell": 1}), await bob.ask("takeback")
    await ann.sees("Allow the takeback")
    await ann.look("takeback")
    await ann.tap("Allow the takeback")
    for cell, reply in (5, "top middle"), (1, "top right"), (9, None):
        await bob.until(lambda state: state["to_act"] == [0])
        await bob.ask("move", move={"cell": cell})
        await (ann.sees("Your turn") if reply else ann.tap("Review"))
        await ann.tap(*filter(None, [reply]))
    await ann.sees("Move 2 threw it away", "X: 100% accurate")
    await ann.look("review-graded")
    async with ann.page.expect_download() as saving:
        await ann.tap("Download", "CSV")
    saved = await (await saving.value).path()
    await ann.tap("Try again", "middle left")
    await ann.sees("it loses 50%")
    await ann.tap("top left")
    await ann.sees("Yes, that is a good move", "A draw")
    await ann.tap("Open")
    await ann.page.get_by_label("Or choose a file").set_input_files(saved)
    await ann.look("open-text")
    await ann.tap("Open it")
    await ann.sees("5 of 5")
    await expect(ann.page.get_by_role("dialog")).to_have_count(0)
    await ann.tap("Previous", "Play on", "Easy", "bottom right")
    await ann.sees("You win")


async def test_the_study_pages(phone, serve):
    url = (await serve()).url("127.0.0.1")
    ann = await phone(url, "Ann")
    await ann.tap("Ultimate")
    await ann.look("new-ultimate")
    await ann.page.go_back()
    await ann.touch(ann.page.get_by_role("link", name="Study"))
    await ann.sees("Strategy chart")
    await ann.look("study")
    await ann.touch(ann.page.locator("a[href^='#/study/puzzle/']"))
    await ann.tap("Hint", "Play:")
    await ann.sees("win in 1")
    await ann.look("puzzle")
    await ann.tap("Hint", "Play:")
    await ann.sees("Solved!", "1 of 300")

    await ann.page.goto(f"{link_to(url)}/#/study/analyse/ultimate/boards")
    await ann.tap("Open")
    await ann.fill("Paste it here", "35 56 *\nce ef fc ci 1-0\n")
    await ann.tap("Open it")
    await ann.fill("Which of the 2 games?", "2")
    await ann.tap("Open it")
    await ann.sees("4 of 4")
    await ann.look("analysis")
    await ann.page.goto(f"{link_to(url)}/#/study/chart/blackjack/casino")
    await ann.sees("Pair of 8s")
    await ann.look("chart")
    await ann.page.goto(f"{link_to(url)}/#/study/drill/blackjack/casino")
    await ann.tap("Stand")
    await ann.sees("of 1 right", "On average")
    await ann.look("drill")


async def test_the_coach_and_a_review_give_the_cost(phone, serve):
    ann = await phone(
        (await serve(Scripted(["TS", "6H", "TD", "TC", "9S"]))).url("127.0.0.1"), "Ann"
    )
    await ann.tap("Blackjack", "Play", "Coach", "Take chips", "Deal", "Hit")
    await ann.sees("That costs 154")
    await ann.tap("Leave", "Cash out", "Back to the lobby")
    await ann.touch(ann.page.get_by_role("link", name="History"))
    await ann.touch(ann.page.get_by_role("link", name="Blackjack"))
    await ann.tap("What it cost")
    await ann.sees("10 10 against 6: hit, where the chart has stand")
    await ann.look("costs")


async def test_a_file_of_any_size_is_read_by_the_server_and_means_the_same(phone, url, tmp_path):
    ann = await phone(url, "Ann")
    await ann.sees("Start a game")
    await ann.page.goto(f"{link_to(url)}/#/study/analyse/ultimate/boards")
    moves = "85 54 42 21 16 67 73 36 65 51 13 34 41 15 56 61 19 95 52 28 84 43 32 23 33 35 58 83 48"
    moves += " 81 64 47 75 57 77 91 86 68 49 93 63 25 66 99 44 45 24 29"
    text = f'[Event "Won 1-0 on Friday"]\n{moves} 1/2-1/2 ' + '{O said "gg" 😀}\n' * 3000
    (file := tmp_path / "games.pgn").write_text(text, "utf-8")
    await ann.tap("Open")
    await ann.page.get_by_label("Or choose a file").set_input_files(file)
    await ann.tap("Open it")
    await ann.sees("48 of 48", "It is a draw")


async def test_playing_on_after_a_retry_keeps_the_player_s_side(phone, url):
    ann = await phone(url, "Ann")
    await ann.tap("Tic-tac-toe")
    await ann.choose("Play with", "One phone")
    await ann.tap("Play", "centre", "top middle", "top left", "top right", "bottom right")
    await ann.tap("Review", "Try again", "top middle")
    await ann.sees("That is the move that was played")
    await ann.tap("Show me", "Play on", "Hard")
    await ann.sees("Your turn")
    await expect(ann.page.get_by_role("listitem").filter(has_text="O: You")).to_be_visible()


async def test_a_game_with_no_move_has_a_review(url, phone):
    ann = await phone(url, "Ann")
    await ann.tap("Tic-tac-toe", "Play", "Resign")
    await ann.tap("Resign", "Review")
    await ann.sees("chances: 50%.")
    await ann.loses("undefined")

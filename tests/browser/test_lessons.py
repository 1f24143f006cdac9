"""Learning a game on a phone, and what brings a player back."""

from playwright.async_api import expect

from parlour_server.games.chance import Scripted


async def test_a_newcomer_is_offered_ultimate_s_lesson_and_comes_back_to_the_game(phone, url):
    ann = await phone(url, "Ann")
    await ann.tap("Ultimate", "Play")
    await ann.sees("There is a lesson", "Normal AI")
    await ann.look("lesson-offer")
    await ann.tap("Learn", "centre board, centre cell", "Play:")
    await ann.sees("That would send O elsewhere")
    await ann.look("lesson-wrong")
    for _ in range(5):
        await ann.tap("Show me", "Play:", "Next")
    await ann.page.reload()
    await ann.tap("Show me", "Play:")
    await ann.sees("you win")
    await ann.look("lesson-done")
    await ann.tap("Done")
    await ann.sees("Your turn")
    await ann.loses("There is a lesson")


async def test_the_craps_lesson_and_the_daily_puzzle_and_progress(phone, serve):
    ann = await phone((await serve(Scripted([]))).url("127.0.0.1"), "Ann", "/study/lesson/craps")
    await ann.tap("Bet", "Next", "Roll", "Next", "Roll", "Next", "Pass odds")
    await ann.sees("Wins on the point, and loses on a 7. Pays 6:5, and costs 0¢")
    await ann.look("lesson-craps")
    await ann.tap("Bet", "Next", "Roll")
    await ann.sees("the odds $12")
    await ann.page.evaluate("location.hash = '/study'")
    await ann.tap("Today's puzzle")
    await ann.sees("No one has solved it yet")
    while not await ann.page.get_by_text("Solved by Ann").count():
        await ann.tap("Hint", "Play:")
        await ann.answered()
    await ann.look("daily")
    await ann.tap("Back", "My progress")
    await ann.sees("Daily streak: 1 day")
    await ann.look("progress")


async def test_a_loss_offers_its_key_moment(phone, url):
    ann = await phone(url, "Ann")
    await ann.tap("Tic-tac-toe")
    await ann.choose("AI level", "Hard")
    await ann.choose("Your side", "O")
    await ann.tap("Play")
    moment, open_cells = (
        ann.button("Retry the key moment"),
        ann.page.locator(".cell[aria-disabled=false]"),
    )
    while not await moment.count():
        await expect(open_cells.or_(moment).or_(ann.button("Play again")).first).to_be_visible()
        if await open_cells.count():
            await ann.touch(open_cells.first)
        elif not await moment.count():
            await ann.tap("Play again")
        await ann.answered()
    await ann.look("lost")
    await ann.touch(moment)
    await ann.sees("Find a better move")
    await ann.page.evaluate("location.hash = '/'")
    await ann.tap("Tic-tac-toe")
    await expect(ann.page.get_by_label("Hard", exact=True)).to_be_checked()

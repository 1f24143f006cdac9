"""Learning a game in the terminal and in plain mode."""

from support.plain import in_order, plain
from support.terminal import ENTER, UP


async def test_a_newcomer_takes_blackjack_s_lesson_from_the_table(terminal):
    ann = await terminal("play", "blackjack", "--name", "Ann")
    await ann.sees("There is a lesson")
    await ann.press("z", "Step 1 of 6")
    await ann.press("s", "no card can take")
    for step, answer in enumerate("hhsnsh", 2):
        await ann.press(answer, "Enter next" if step < 7 else "That was the lesson")
        await ann.press(ENTER, f"Step {step}" if step < 7 else "How many chips")


async def test_a_casino_table_explains_the_chosen_bet(terminal):
    ann = await terminal("play", "craps", "--rules", "casino", "--name", "Ann")
    await ann.sees("You start with")
    await ann.press(ENTER, "Pass: Wins on a first roll", "costs 1.4¢")
    assert "Hardway" not in ann.text
    await ann.press(UP * 2, "Hardway")
    await ann.press("w", "as a pair")


async def test_a_script_is_offered_no_lesson_and_can_ask_for_one():
    said = await plain("play ultimate --name Ann --level 2 --pace 0", "quit\n")
    assert "lesson" not in said and "Level 2 AI" in said
    assert "Level 2 AI" in await plain("play ultimate --name Ann", "quit\n")
    lines = "lesson guess", "10", "50", "25", "38", "puzzle daily", "quit", "progress", "quit"
    said = await plain("--name Ann", "\n".join(lines))
    in_order(
        said, "Try the middle", "Step 3 of 3", "That was the lesson", "The puzzle of", "○ easy"
    )

"""Hints, reviews, history and standings, in the real client."""

from support.plain import in_order, plain
from support.terminal import ENTER, RIGHT


async def test_from_a_hint_to_the_review_the_history_and_the_standings(terminal, url, wire):
    bob = await wire(url, "Bob")
    code = (await bob.ask("create", game="tictactoe", hints=True))["room"]
    ann = await terminal("join", url, code, "--name", "Ann")
    await ann.sees("Bob to play")
    await bob.ask("move", move={"cell": 1})
    await ann.sees("Your turn")
    await ann.press("i", "Hint: the centre (5)", " ! ")
    for mine, his in (("4", 2), ("5", 3)):
        await ann.sees("Your turn")
        await ann.press(mine, "Bob to play")
        await bob.ask("move", move={"cell": his})
    await ann.sees("Bob wins", "Score: Bob 1, Ann 0")
    await ann.press("v", "Move 2 threw it away", "O's chances: 50%", " ? ", " ! ")
    await ann.press(RIGHT, "After move 2 of 5", "O's chances: 0%")
    await ann.press("qq", "Quick match")
    await ann.press("h", "Bob vs Ann", "lost")
    await ann.press(ENTER + RIGHT, "X took the top left")
    await ann.press("qqs", "1. Bob", "2. Ann")


async def test_a_sitting_is_replayed_with_a_chart(terminal):
    await plain("play craps --seed 123 --name Ann", "y\no\n" * 8)
    ann = await terminal()
    await ann.sees("Play solo")
    await ann.press("h", "$220.00")
    await ann.press(ENTER, "Balance: $200.00", "▲")
    await ann.press("\x1b[F", "Balance: $220.00", "9 3 12 6 8 5 8 7")


async def test_all_of_it_in_plain_mode():
    game = "play tictactoe --as both\n1\nhint\n4\n2\n5\n3\nreview\nn\nplay guess --high 1\n1\nn\n"
    said = await plain("--name Ann", game + "history\nreplay 1\nreplay 9\nstandings guess\n")
    in_order(said, "Hint: the centre", "X wins", "50% 50% 100%", "Better was the centre (5)")
    in_order(
        said,
        "1: ",
        "X won",
        "X took the top right",
        "no finished game 9",
        "1. Ann: won 1, drawn 0, lost 0",
    )

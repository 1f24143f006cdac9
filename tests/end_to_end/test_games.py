"""Each game, played through the real client."""

from parlour_server.games.chance import Scripted
from support.terminal import ENTER, ESCAPE, RIGHT
from support.ultimate import SENT_TO_DRAWN, after, moves_in


async def table(terminal, serve, wire, script, game):
    """Ann's terminal, at a table whose chance is scripted."""
    url = (await serve(Scripted(script))).url("127.0.0.1")
    code = (await (await wire(url, "Maker")).ask("create", game=game, seats=["open"]))["room"]
    return await terminal("join", url, code, "--name", "Ann")


async def test_ultimate_against_the_ai(terminal):
    ann = await terminal("play", "ultimate", "--level", 8, "--think-ms", 50, "--name", "Ann")
    await ann.sees("Pick any open board", "sends O to the centre")
    await ann.press(RIGHT, "sends O to the middle right")
    await ann.press("35", "X: board 3, cell 5", "Hard AI is thinking")
    await ann.sees("O: board 5", "Your turn")


async def test_ultimate_draws_won_and_drawn_boards(terminal):
    ann = await terminal("play", "ultimate", "--as", "both", "--name", "Ann")
    await ann.sees("X to move")
    texts = SENT_TO_DRAWN.split()
    for turn, move in enumerate(moves_in(SENT_TO_DRAWN)):
        free = len(after(" ".join(texts[:turn])).open_boards()) > 1
        ann.type(str(move.board) * free, str(move.cell))
    await ann.sees("O: board 7, cell 5", "Pick any open board", "╳", "█", "The centre is drawn")
    await ann.press("5", "That board is closed")


async def test_guessing(terminal, serve, wire):
    ann = await table(terminal, serve, wire, [37], "guess")
    await ann.sees("7 tries left", "from 1 to 100")
    await ann.press(" 50 " + ENTER, "too high", "from 1 to 49")
    await ann.press("1,000" + ENTER, "That cost no try", "6 tries left")
    await ann.press("sixty" + ENTER, "Type a number in digits")
    await ann.press("37" + ENTER, "You win in 2 tries")


async def test_bad_options_are_refused_with_their_rule(terminal):
    ann = await terminal("play", "guess", "--low", "1,000", "--high", 5, "--name", "Ann")
    assert await ann.ended() == 1
    assert b"lowest number (1,000) must not be above" in ann.raw


async def test_craps_with_seed_123_ends_at_220_dollars(terminal):
    ann = await terminal("play", "craps", "--seed", 123, "--name", "Ann")
    await ann.sees("The aim is")
    await ann.press(ENTER + "$7" + ENTER, "multiple of $5.00", "Practice table")
    await ann.press(
        "$5.00" + ENTER + "rr" + (ENTER + "o") * 6 + RIGHT + "Y" + RIGHT + "o", "9 3 12 6 8 5 8 7"
    )
    await ann.sees("Balance $220.00", "Another game?")
    await ann.press("n", "Cash out")
    await ann.press("y", "Games won      6", "Games lost     2", "goodbye")
    ann.type(ENTER)
    assert await ann.ended() == 0
    assert b"$220.00" in ann.raw.rpartition(b"\x1b[?1049l")[2]


async def test_letters_after_an_amount_are_part_of_it_and_no_keys(terminal, serve, wire):
    ann = await table(terminal, serve, wire, [], "craps")
    await ann.sees("The aim is")
    await ann.press(ENTER + "10 now" + ENTER, "“10 now” is not one number")
    await ann.press("one hundred" + ENTER, "Type a number in digits")
    await ann.press("15 q", "Esc clear")
    await ann.press(ESCAPE, "q leave")
    await ann.press("25 Dollars" + ENTER, "$25.00 on the pass line")


async def test_blackjack_from_insurance_to_the_last_chip(terminal, serve, wire):
    cards = ["AS", "AH", "5D", "4C", "2S", "KD", "9H", "TS", "TH", "7D", "KC"]
    ann = await table(terminal, serve, wire, cards, "blackjack")
    await ann.sees("How many chips", "1,000 to 1,000,000")
    await ann.press("1 000" + ENTER + "100" + ENTER, "Insure for 50?", "soft 16", "░")
    await ann.press("y", "Another card?", "Dealer has no blackjack")
    await ann.press("d", "A classic table has no double")
    await ann.press("?", "Ctrl-C")
    assert "double" not in ann.text
    await ann.press(ENTER + "y", "soft 18")
    await ann.press("n", "Dealer turns 4♣: 15")
    assert "9♥" not in ann.text and "won 50" not in ann.text
    await ann.sees("You won 50", "Another round?", "Balance 1,050")
    await ann.press("1,050" + ENTER, "Another card?")
    await ann.press("n", "Balance        0 chips", "goodbye")

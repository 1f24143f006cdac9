"""Three weeks of a club, with the server at a new address and the browsers wiped each time."""

from contextlib import AsyncExitStack

from parlour_server.server import running
from parlour_server.settings import Settings
from parlour_system.folders import read_host_key
from support.commands import parlour
from support.phone import link_to


async def test_names_a_season_and_a_slow_game_last_for_three_weeks(phone, wire, tmp_path):
    data, server = tmp_path / "data", AsyncExitStack()

    async def next_week():
        await server.aclose()
        listener = await server.enter_async_context(running(Settings("127.0.0.1", 0, data, 0)))
        url = listener.url("127.0.0.1")
        host = await wire(url, "Host", token="h" * 32, host_key=read_host_key(data))
        return url, host

    async def host_moves(host, cell):
        await host.ask("join", room=(await host.ask("unfinished"))["rooms"][0]["room"])
        await host.my_turn()
        await host.ask("move", move={"cell": cell})

    async with server:
        url, host = await next_week()
        await parlour("moderate", "season", "Winter", "--data", data)
        host.drop()
        ann = await phone(url, "Ann", "/player/host")
        await ann.tap("Challenge", "Send the challenge", "Ann", "My PIN", "Set a PIN")
        await ann.fill("PIN", "2468")
        await ann.tap("Done")
        await ann.sees("Change my PIN")
        await ann.look("own-name")
        await ann.page.evaluate("localStorage.clear()")  # As Safari does after seven days.
        await ann.page.goto(link_to(url))
        await ann.sees("You have challenged Host", "7 days a move")
        host = await wire(url, "Host", token="h" * 32)
        await host.ask("answer", id=1, accept=True)
        await ann.tap("Play Tic-tac-toe", "top left")
        await host_moves(host, 4)
        await ann.page.context.close()

        url, host = await next_week()
        ann = await phone(url, "ann")
        await ann.look("taken")
        await ann.tap("That's me")
        await ann.look("proof")
        await ann.fill("Or your PIN", "2468")
        await ann.tap("Come in")
        await ann.sees("Your slow games", "7 days left")
        await ann.look("slow-games")
        await ann.tap("Play Tic-tac-toe", "top middle")
        await host_moves(host, 5)
        await ann.page.context.close()

        url, host = await next_week()
        helper = await phone(url, "Helper")
        await helper.tap("Helper", "I am the host")
        await helper.fill("The code", (await host.ask("host_code"))["code"])
        await helper.tap("Become a host")
        ann = await phone(url, "Ann")
        await ann.tap("That's me", "Ask to be let in")
        await ann.sees("to let in number")
        await helper.sees("asks to play as Ann")
        await helper.look("approval")
        await helper.tap("Let in")
        await ann.tap("Play Tic-tac-toe", "top right")
        await ann.sees("You win")
        await helper.tap("Close the season", "Close the season")
        await helper.sees("The season is closed")
        await ann.page.goto(f"{link_to(url)}/#/standings")
        await ann.page.get_by_label("Period").select_option(label="Winter")
        await ann.sees("Ann won this season")
        await ann.look("season")
        await ann.touch(ann.page.get_by_role("link", name="Ann"))
        await ann.sees("Champion of Winter", "Tic-tac-toe: 1516")
        await ann.look("player")

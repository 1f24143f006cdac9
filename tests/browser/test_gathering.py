"""People, tournaments, the host and the big screen, in a browser."""

import asyncio
import re

from msgspec import to_builtins
from playwright.async_api import expect

from parlour_client import Connection
from parlour_server.ai.tictactoe import best_cells
from parlour_system.folders import read_host_key
from support.commands import parlour
from support.phone import link_to
from support.proxy import Proxy
from support.terminal import ENTER

TV = {"viewport": {"width": 1920, "height": 1080}}
AS_AN_EARLIER_RELEASE_KEPT_IT = """(hostKey) => {
  localStorage.parlour = JSON.stringify({ ...JSON.parse(localStorage.parlour), hostKey });
}"""
PLACES = [
    *("top left", "top middle", "top right", "middle left", "centre", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
]


async def test_a_phone_talks_challenges_and_is_challenged_over_a_sheet(phone, wire, url):
    bob = await wire(url, "Bob <b>")
    await bob.ask("say", text="<i>Who</i> wants a game?")
    ann = await phone(url, "Ann")
    await ann.sees("<i>Who</i> wants a game?")
    await ann.fill("Say something", "Me!")
    await ann.tap("Send")
    await ann.sees("Ann: Me!")
    await ann.look("lobby-people")
    await ann.tap("Bob <b>")
    await ann.look("person")
    await ann.tap("Challenge")
    await ann.choose("Game", "Craps")
    await ann.look("challenge")
    await ann.tap("Send the challenge")
    await expect(ann.page.get_by_role("dialog")).to_have_count(0)
    await ann.sees("You have challenged Bob <b>")
    challenge = await bob.next(lambda message: message["type"] == "challenge")
    await bob.ask("answer", id=challenge["id"], accept=False)
    await ann.sees("Bob <b> declined your challenge")

    await ann.tap("Dismiss", "Blackjack")
    await bob.ask("challenge", name="Ann", game="tictactoe", clock=45)
    await ann.sees("Tic-tac-toe, 45 s a move")
    await ann.look("challenged")
    await ann.tap("Accept")
    await ann.sees("Waiting for Bob <b>")
    await expect(ann.page.get_by_role("dialog")).to_have_count(0)


async def test_a_phone_runs_a_round_robin_and_is_the_host(phone, wire, url, tmp_path):
    ann = await phone(url, "Ann")
    await ann.touch(ann.page.get_by_role("link", name="Events"))
    await ann.tap("Organise a tournament")
    await ann.choose("Format", "Round robin")
    await ann.look("organise")
    await ann.tap("Open it for entries", "Add an AI", "Hard")
    formula = await wire(url, "=1+1")
    await formula.ask("enter", id=1)
    await ann.sees("2 entered so far")
    await ann.look("tournament-open")
    await ann.tap("Start", "Start", "Watch")
    await ann.sees("Watching")
    await ann.page.go_back()
    for _ in range(2):
        await formula.until(lambda state: state["status"] == "playing")
        await formula.ask("resign")
    await ann.sees("Tournament 1 is over", "Hard AI is the champion!")
    await ann.tap("Dismiss")
    await ann.look("tournament-table")
    async with ann.page.expect_download() as saving:
        await ann.tap("Save as CSV")
    assert "\n2,'=1+1,0," in (await (await saving.value).path()).read_text("utf-8-sig")

    await ann.tap("Ann", "I am the host")
    sent, key = [], read_host_key(tmp_path / "data")
    await ann.look("host-code")
    await ann.fill("The code", key)
    await ann.tap("Become a host")
    await ann.sees("never typed on a phone")
    told = await parlour("moderate", "code", "--data", tmp_path / "data")
    await ann.fill("The code", re.search(r"[A-Z]{4}-[A-Z]{4}", told)[0].lower())
    await ann.tap("Become a host")
    await ann.tap("Everyone who has played", "Change =1+1", "Ban", "Only the name")
    await ann.look("roster")
    await ann.tap("Close")
    await ann.sees("=1+1 is banned", "Unban")
    await ann.look("host")

    ann.page.on(
        "websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame))
    )
    await ann.page.evaluate(AS_AN_EARLIER_RELEASE_KEPT_IT, key)
    await ann.page.reload()
    await ann.tap("Ann", "The host's controls", "Stop being a host")
    await ann.sees("I am the host")
    assert sent and key not in "".join(sent) + await ann.page.evaluate(
        "JSON.stringify(localStorage)"
    )


async def test_a_kicked_phone_is_told_and_comes_back_only_by_a_tap(phone, wire, url, tmp_path):
    ann = await phone(url, "Ann")
    await ann.tap("Craps", "Play")
    await ann.sees("Leave")
    host = await wire(url, "Host", host_key=read_host_key(tmp_path / "data"))
    await host.ask("moderate", action="close", room=ann.page.url.rpartition("#")[2])
    await ann.sees("The host has closed the room")
    await ann.tap("Back to the lobby")
    await host.ask("moderate", action="kick", name="Ann")
    await ann.sees("The host has sent you out")
    assert (await host.ask("list"))["names"] == ["Host"]
    await ann.tap("Join again")
    await ann.sees("Start a game")


async def test_the_big_screen_of_a_server_with_a_password_needs_its_link(phone, wire, serve):
    url = (await serve(password="sesame")).url("127.0.0.1")
    bob = await wire(url, "Bob", password="sesame")
    for number in range(5):
        player = await wire(url, f"Player {number}", password="sesame")
        game = "ultimate" if number % 2 else "tictactoe"
        await player.ask("create", game=game, seats=["ai:easy", "me"])
    await bob.ask("create", game="tictactoe", seats=["me", "ai:easy"], private=True)
    tv = await phone(**TV)
    await tv.page.goto(f"{link_to(url)}/screen")
    await tv.sees("needs its own link")
    await tv.page.goto(link_to(url) + (await bob.ask("invitation"))["screen"])
    await tv.sees("Scan to play", "6 here", "Player 4")
    await expect(tv.page.locator(".live-board")).to_have_count(5)
    assert "Bob" not in await tv.page.content()
    await tv.look_from_afar("screen-boards")


async def test_a_knockout_of_five_kinds_of_player_outlives_a_kill_in_its_final(
    server_process, terminal, phone, wire
):
    server = await server_process("--ai-seed", 1)
    ann = await terminal("join", server.url, "--name", "Ann")
    bob = await terminal("join", server.url, "--name", "Bob", "--plain", size=(100, 400))
    cat, tv = await phone(server.url, "Cat"), await phone(**TV)
    await tv.page.goto(f"{link_to(server.url)}/screen")
    organiser = await wire(server.url, "Org")
    await organiser.ask("organise", game="tictactoe", format="knockout", clock=300)
    await organiser.ask("enter", id=1, ai="easy")
    await ann.sees("Tic-tac-toe knockout")
    await ann.press(ENTER, "e enter")
    await ann.press("e", "You are in it")
    await bob.sees("What now?")
    await bob.press("enter" + ENTER, "You are in it")
    await cat.touch(cat.page.get_by_role("link", name="Tic-tac-toe knockout"))
    await cat.tap("Enter")
    await cat.sees("You are in it")

    def cell(state):
        """Of any two, the earlier here plays perfectly and the other badly."""
        order = ["Ann", "Cat", "Bob", "Dan", "Easy AI"]
        board, (seat,) = state["view"]["board"], state["to_act"]
        ranks = [order.index(each["name"]) for each in state["seats"]]
        return best_cells(board, seat)[0] if ranks[seat] == min(ranks) else board.index(".") + 1

    async def play_as_bot(dan):
        while state := await dan.my_turn_in(1):
            await dan.move({"cell": cell(to_builtins(state))})
        return dan.followed[1].champion

    async def move(state):
        match state["seats"][state["to_act"][0]]["name"]:
            case "Ann":
                await ann.sees(f"room {state['room']}", "Your turn")
                ann.type(str(cell(state)))
            case "Bob":
                await bob.sees(f"in room {state['room']}")
                bob.type(f"{cell(state)}{ENTER}")
            case "Cat":
                await expect(
                    cat.page.locator(f"parlour-room[data-room={state['room']}] .play")
                ).to_be_visible()
                await cat.sees("Your turn")
                await cat.tap(PLACES[cell(state) - 1])

    moved = set()

    async def play_until(is_done):
        feed = await wire(server.url)
        picture = await feed.ask("screen")
        while not is_done(picture["tournament"], picture.get("boards", [])):
            for state in picture.get("boards", []):
                turn = state["room"], state["view"]["board"]
                if state["to_act"] and turn not in moved:
                    moved.add(turn)
                    await move(state)
            picture = await feed.receive()
        return picture["tournament"]

    def is_in_the_final(tournament, boards):
        final = [p.get("room") for p in tournament["pairings"] if p["round"] == 3]
        return any(b["room"] in final and b["view"]["board"].count(".") <= 7 for b in boards)

    async with Connection(server.url, "Dan") as dan:
        await dan.enter(1)
        bot = asyncio.create_task(play_as_bot(dan))
        await organiser.ask("start", id=1)
        await play_until(is_in_the_final)
        await tv.look_from_afar("screen-final")
        await server.kill()
        await tv.sees("Reconnecting")
        await ann.sees("Reconnecting")
        await server.start()
        await cat.loses("Reconnecting")
        ended = await play_until(lambda tournament, _: tournament["status"] == "over")
        assert await bot == ended["champion"] == "Ann"

    assert sum(player["points"] for player in ended["players"]) == ended["played"] >= 8
    await ann.sees("Ann is the champion")
    await bob.sees("Ann is the champion")
    await tv.sees("Ann is the champion")
    await tv.look_from_afar("screen-champion")
    await cat.sees("Ann is the champion")
    await cat.tap("Tournament")
    await cat.sees("Semi-finals")
    await cat.look("tournament-bracket")
    await ann.press("b", "★ Ann", "Quarter-finals", "bye")


async def test_entrants_come_back_from_an_outage_to_their_games(phone, wire, serve, stack):
    listener = await serve()
    url, wifi = listener.url("127.0.0.1"), await stack.enter_async_context(Proxy(listener.port))
    org, (ann, bob) = (
        await wire(url, "Org"),
        [await phone(wifi.url, name) for name in ("Ann", "Bob")],
    )
    await org.ask("organise", game="tictactoe", format="round_robin", clock=600)
    for each in (ann, bob):
        await each.touch(each.page.get_by_role("link", name="round robin"))
        await each.tap("Enter")
        await each.sees("You are in it")

    async def cut(then):
        wifi.closed = True
        wifi.cut()
        await org.next(lambda message: len(message.get("away", ())) == 2)
        await then()
        wifi.closed = False

    await cut(lambda: org.ask("start", id=1))
    await bob.sees("Your turn")
    await ann.sees("Waiting for Bob")
    host = await phone(url, "Host")
    await host.touch(host.page.get_by_role("link", name="round robin"))

    async def look():
        await host.sees("lost their links together")
        await host.look("tournament-held")

    await cut(look)
    await host.sees("Under way")
    await bob.tap("centre")
    await ann.sees("Your turn")


async def test_a_muted_guest_s_lines_go_and_a_new_name_does_not_help(phone, wire, url, tmp_path):
    bob, pest = await phone(url, "Bob"), await phone(url, "Pest")
    await pest.fill("Say something", "rude")
    await pest.tap("Send")
    await bob.sees("rude")
    await parlour("moderate", "mute", "Pest", "--data", tmp_path / "data")
    await bob.loses("rude")
    await pest.tap("Dismiss", "Pest", "Switch player")
    await pest.fill("Your name", "Angel")
    await pest.tap("Come in")
    await pest.fill("Say something", "again")
    await pest.tap("Send")
    await pest.sees("The host has muted you")

"""Getting in, and staying in whatever happens to the link."""

import asyncio
import json
import os
import re
import signal
from urllib.parse import urlsplit

import trustme
from playwright.async_api import expect

from parlour_system.folders import try_lock
from support.phone import FOREIGN_NAME, LAN_NAME, link_to
from support.proxy import Proxy
from support.wire import PATIENCE


async def room_of_bob(wire, url, **create):
    bob = await wire(url, "Bob")
    state = await bob.ask("create", game="tictactoe", seats=["open", "me"], **create)
    return bob, state["room"]


async def test_a_move_is_made_once_through_a_cut_a_silence_and_a_killed_server(
    phone, wire, server_process
):
    server = await server_process()
    bob, code = await room_of_bob(wire, server.url)
    async with Proxy(server.port) as proxy:
        ann = await phone(proxy.url, "Ann", code)
        await ann.sees("Your turn")
        assert not await ann.page.evaluate("isSecureContext")

        proxy.swallow.add("down")  # The move arrives, and its answer is lost.
        await ann.tap("centre")
        await bob.my_turn()
        await bob.ask("move", move={"cell": 1})
        proxy.cut()
        await expect(ann.button("top left: O")).to_be_visible()

        await ann.answered()
        proxy.swallow.add("up")  # Nothing says that the link is dead, as when a phone wakes.
        await ann.tap("top middle")
        await proxy.swallowed.wait()
        await ann.sees("Reconnecting")
        proxy.cut()
        await bob.my_turn()
        await bob.ask("move", move={"cell": 3})
        await expect(ann.button("top right: O")).to_be_visible()

        await server.kill()
        await ann.sees("Reconnecting")
        await ann.look("outage")
        await ann.tap("bottom middle")
        await server.start()
        await ann.sees("You win")
        labels = await ann.page.locator(".cell").evaluate_all("all => all.map(c => c.ariaLabel)")
        assert "".join(label.split(": ")[1][0] for label in labels) == "OXOeXeeXe"
        await expect(ann.page.get_by_role("alert")).to_have_count(0)


async def test_back_reload_and_a_second_tab_keep_the_seat(phone, wire, url):
    bob, _ = await room_of_bob(wire, url)
    ann = await phone(url, "Ann")
    await ann.sees("Room for you")
    await ann.look("lobby")
    await ann.tap("Join Tic-tac-toe", "centre")
    await bob.my_turn()
    await ann.page.go_back()
    await ann.sees("Your games")
    await bob.ask("move", move={"cell": 1})
    await ann.sees("Your turn")
    await ann.page.go_forward()
    await ann.page.reload()
    await expect(ann.button("top left: O")).to_be_visible()

    tab = await ann.page.context.new_page()
    await tab.goto(link_to(url))
    await expect(tab).to_have_title("Your turn · Tic-tac-toe")
    await ann.sees("connected from somewhere else")
    await ann.tap("Play here")
    await ann.sees("Your turn")
    await ann.page.keyboard.press("ArrowRight")
    await ann.page.keyboard.press("ArrowRight")
    await ann.page.keyboard.press("Enter")
    assert (await bob.my_turn())["view"]["board"] == "O.X.X...."
    await ann.tap("Resign", "Not now", "Leave")
    await ann.look("confirm")
    await ann.tap("Leave")
    assert (await bob.until(lambda state: state["status"] == "over"))["winners"] == [1]


async def test_a_quick_match_a_clock_a_watcher_and_a_parked_game(phone, wire, url):
    ann = await phone(url, "Ann")
    await ann.tap("Tic-tac-toe", "Play", "centre", "Leave")
    await ann.sees("Your games")
    await ann.tap("Continue")
    await expect(ann.button("centre: X")).to_be_visible()
    await ann.tap("Lobby", "Number guessing")
    await ann.choose("Play with", "Anyone")
    await ann.tap("Quick match")
    await ann.sees("A friend scans this")
    cat = await wire(url, "Cat")
    await cat.ask("match", game="guess")
    await ann.sees("Your guess", "Cat")

    _, code = await room_of_bob(wire, url, clock=600, private=True)
    await (await wire(url, "Dan")).ask("join", room=code)
    eve = await phone(url, "Eve")
    await eve.fill("Room code", "ZZZZ")
    await eve.page.keyboard.press("Enter")
    await expect(eve.page.get_by_role("alert")).to_contain_text("ZZZZ")
    await eve.fill("Room code", code.lower())
    await eve.page.keyboard.press("Enter")
    await eve.sees("Watching · Waiting for Dan")
    await expect(eve.page.get_by_role("timer")).to_have_text(re.compile(r"(10|9):\d\d"))
    await eve.look("watching")
    await eve.tap("Invite")
    await eve.sees("parlour join", f"/#{code}")
    await eve.look("invitation")


async def test_a_password_once_over_https_and_a_name_carried_to_a_terminal_and_back(
    phone, serve, terminal, tmp_path, monkeypatch
):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    pem = authority.issue_cert("127.0.0.1", LAN_NAME).private_key_and_cert_chain_pem
    pem.write_to_path(tmp_path / "own.pem")
    url = (await serve(password="sesame", cert=tmp_path / "own.pem")).url("127.0.0.1")
    ann = await phone(url, "Ann", ignore_https_errors=True)
    await ann.fill("The server's password", "barley")
    await ann.tap("Come in")
    await ann.sees("not this server's password")
    await ann.look("password")
    await ann.fill("The server's password", "sesame")
    await ann.tap("Come in")
    await ann.sees("Start a game")
    await ann.page.reload()
    await ann.tap("Ann", "Take my name")
    code = await ann.page.locator("code").first.inner_text()
    await ann.look("carry")

    monkeypatch.setenv("PARLOUR_PASSWORD", "sesame")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    at_desk = await terminal("join", url, code)
    await at_desk.sees("Ann", "g invite")
    await ann.sees("connected from somewhere else")
    await at_desk.press("g", "take my own name")
    await at_desk.press("m", "It works once")
    code = re.search(r"[A-Z]{3}-[A-Z]{3}-[A-Z]{3}", at_desk.text)[0]
    other = await phone(ignore_https_errors=True)
    await other.page.goto(f"{link_to(url)}/#carry={code}")
    await other.fill("The server's password", "sesame")
    await other.tap("Come in")
    await expect(other.button("Ann")).to_be_visible()
    assert code not in other.page.url


async def test_hostile_words_stay_text_and_foreign_pages_are_refused(phone, wire, url):
    name, line = "<img src=x>", "<script>document.title='x'</script> \N{HEBREW LETTER ALEF} &amp;"
    bob = await wire(url, name)
    code = (await bob.ask("create", game="tictactoe"))["room"]
    ann = await phone(url, "Ann")
    await ann.sees(name)
    await ann.tap("Join Tic-tac-toe")
    await ann.sees(f"Waiting for {name}")
    await bob.ask("chat", room=code, text=line)
    await ann.sees(line)
    await expect(ann.page.locator("main img, main script")).to_have_count(0)

    response = await ann.page.goto(link_to(url).replace(LAN_NAME, FOREIGN_NAME))
    assert response.status == 403
    opens = """url => new Promise(tell => {
        Object.assign(new WebSocket(url), {onopen: () => tell(true), onclose: () => tell(false)})
    })"""
    assert not await ann.page.evaluate(opens, url)
    await ann.page.goto(link_to(url))
    assert await ann.page.evaluate(opens, url.replace("127.0.0.1", LAN_NAME))


async def test_a_game_a_message_and_an_event_of_a_later_server_are_survived(phone, url):
    def relay(near):
        def from_later_server(frame):
            message = json.loads(frame)
            if message["type"] == "catalogue":
                message["games"].append(message["games"][0] | {"name": "go", "title": "Go"})
            if message["type"] == "state":
                message["events"].append({"type": "fireworks"})
            near.send(json.dumps({"type": "weather"}))
            near.send(json.dumps(message | {"novelty": 1}))

        near.connect_to_server().on_message(from_later_server)

    ann = await phone()
    await ann.page.route_web_socket("**", relay)
    await ann.come_in(link_to(url), "Ann")
    await ann.tap("Go")
    await ann.sees("cannot show that game")
    await ann.tap("Craps", "Play", "Bet")
    await expect(ann.button("Roll")).to_be_visible()


async def test_parlour_web_opens_solo_play(phone, terminal, tmp_path, home, monkeypatch):
    os.mkfifo(opened := tmp_path / "opened")
    monkeypatch.setenv("BROWSER", f"sh -c 'echo \"$0\" > {opened}' %s")
    command = await terminal("web", "--name", "Ann")
    ann = await phone()
    await ann.page.goto(link := (await asyncio.to_thread(opened.read_text)).strip())
    await ann.tap("Tic-tac-toe", "Play", "centre")
    await expect(ann.page.locator(".cell .mark.o")).to_have_count(1)
    await ann.loses("Chat")
    command.process.send_signal(signal.SIGINT)
    await command.ended()
    assert "Traceback" not in command.text
    await ann.page.close()
    once_stopped = await asyncio.to_thread(try_lock, home / "solo" / "server.lock", PATIENCE)
    once_stopped.release()
    await terminal("web", "--name", "Ann")
    assert urlsplit(await asyncio.to_thread(opened.read_text)).port == urlsplit(link).port

"""The browser client on a slow phone, and what thirty of them cost another room. Needs Chromium."""

import asyncio
import shutil
import socket
import statistics
import sys
from asyncio.subprocess import PIPE
from collections import defaultdict
from itertools import product
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import Browser, Page, async_playwright

from benchmarks.pairs import paced, seated
from benchmarks.processes import SERVER, percentile, started

SLOW_LINK = {
    "offline": False,
    "latency": 20,
    "downloadThroughput": 1.25e6,
    "uploadThroughput": 1.25e6,
}
GAMES = "Tic-tac-toe", "Ultimate"
VISITS, PHONES, BURSTS = 3, 30, 8
TIME_THE_LOBBY = """new MutationObserver(() => {
  if (document.querySelector(".tile")) window.lobbyAt ??= performance.now();
}).observe(document, {childList: true, subtree: true})"""
TIME_THE_TAPS = """window.taps = [];
addEventListener("click", ({timeStamp, target}) => {
  window.observer?.disconnect();
  window.observer = new MutationObserver(() => {
    if (!cell.querySelector(".mark.drawn")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => taps.push(performance.now() - timeStamp)));
  });
  const cell = target.closest(".cell");
  if (cell) observer.observe(cell, {childList: true});
}, true)"""


async def _slow_phone(
    browser: Browser, link: str, name: str, slowing: int
) -> tuple[Page, dict[str, int]]:
    """In the lobby, having come with a name and an empty cache. Also the bytes of each request."""
    context = await browser.new_context(viewport={"width": 360, "height": 740}, has_touch=True)
    await context.add_init_script(f'localStorage.parlour ??= \'{{"name": "{name}"}}\'')
    await context.add_init_script(f"{TIME_THE_LOBBY}; {TIME_THE_TAPS}")
    page, paths, sizes = await context.new_page(), {}, {"socket": 0}
    tools = await context.new_cdp_session(page)

    def asked(event: dict[str, Any]) -> None:
        paths[event["requestId"]] = urlsplit(event["request"]["url"]).path

    def loaded(event: dict[str, Any]) -> None:
        sizes[paths[event["requestId"]]] = event["encodedDataLength"]

    def heard(event: dict[str, Any]) -> None:
        sizes["socket"] += len(event["response"]["payloadData"].encode())

    tools.on("Network.requestWillBeSent", asked)
    tools.on("Network.loadingFinished", loaded)
    tools.on("Network.webSocketFrameReceived", heard)
    await tools.send("Network.enable")
    await tools.send("Network.emulateNetworkConditions", SLOW_LINK)
    await tools.send("Emulation.setCPUThrottlingRate", {"rate": slowing})
    await page.goto(link)
    await page.wait_for_function("() => window.lobbyAt")
    await page.wait_for_load_state("networkidle")
    return page, dict(sizes)


async def _taps(page: Page, game: str) -> list[float]:
    """From the finger's lifting until the server's answer has been drawn."""
    await page.get_by_role("button", name=game).first.tap()
    await page.get_by_label("One phone").tap()
    await page.locator("dialog .primary").tap()
    for made in range(1, 8):
        cell = page.locator(".cell[aria-disabled=false]").first
        for _ in range(2 if game == "Ultimate" else 1):
            await cell.tap()
        await page.wait_for_function(f"() => taps.length === {made}")
    times: list[float] = await page.evaluate("() => taps")
    return times


async def in_a_browser(link: str) -> list[str]:
    """Returns the paths that a phone asks for."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        times = defaultdict[str, list[float]](list)
        for visit, (slowing, game) in enumerate(list(product((1, 4), GAMES)) * VISITS):
            page, sizes = await _slow_phone(browser, link, f"Phone {visit}", slowing)
            times[f"CPU slowed {slowing} x, the lobby"].append(await page.evaluate("() => lobbyAt"))
            times[f"CPU slowed {slowing} x, a move in {game}"] += await _taps(page, game)
            await page.context.close()
    print(f"To the lobby: {sum(sizes.values()) / 1000:.0f} KB in {len(sizes)} requests")
    for label, each in times.items():
        print(f"{label}: median {statistics.median(each):.0f} ms, most {max(each):.0f}")
    return [path for path in sizes if path != "socket"]


async def load_pages(port: int, paths: list[str]) -> None:
    """What the phones' browsers do, six requests at a time each. They have no CPU here."""

    async def fetch(share: list[str]) -> None:
        loop = asyncio.get_running_loop()
        for path in share:
            with socket.socket() as link:
                link.setblocking(False)
                await loop.sock_connect(link, ("127.0.0.1", port))
                head = "Host: 127.0.0.1\r\nAccept: text/html\r\nAccept-Encoding: gzip"
                await loop.sock_sendall(link, f"GET {path} HTTP/1.1\r\n{head}\r\n\r\n".encode())
                answer = b""
                while piece := await loop.sock_recv(link, 65536):
                    answer += piece
                assert answer.startswith(b"HTTP/1.1 200"), answer
                await asyncio.sleep(SLOW_LINK["latency"] * 2 / 1000)  # To connect, and to ask.

    print("Loading", flush=True)
    await asyncio.gather(*(fetch(paths[n::6]) for _ in range(PHONES) for n in range(6)))


async def beside_a_room(paths: list[str]) -> None:
    """The phones load from the room's server, or from another, which takes as much of the CPU."""
    async with started(*SERVER) as own, started(*SERVER) as other, seated(own.url, 20) as pairs:
        times: dict[int | None, list[float]] = {own.port: [], other.port: [], None: []}
        for port in list(times) * BURSTS:
            command = sys.executable, "-m", "benchmarks.phones", str(port), *paths
            phones = port and await asyncio.create_subprocess_exec(*command, stdout=PIPE)
            if phones and phones.stdout:
                await phones.stdout.readline()
            times[port] += await paced(pairs, 200, 1.5)
            assert not phones or await phones.wait() == 0
    here, elsewhere, quiet = (1000 * percentile(each, 0.99) for each in times.values())
    print(f"A room's p99: {here:.1f} ms in the 1.5 s in which {PHONES} phones load the page,")
    print(f"{elsewhere:.1f} if they load it from another server here, {quiet:.1f} with none")


async def main() -> None:
    async with started(*SERVER) as server:
        paths = await in_a_browser(f"http://127.0.0.1:{server.port}")
    await beside_a_room(paths)


if __name__ == "__main__":
    asyncio.run(load_pages(int(sys.argv[1]), sys.argv[2:]) if sys.argv[1:] else main())

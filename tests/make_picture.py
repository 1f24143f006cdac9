"""Play one game in a pseudo-terminal and on a phone, and save their screens in docs/."""

import asyncio
import os
import tempfile
from html import escape
from pathlib import Path

from playwright.async_api import async_playwright

from parlour_client import Connection
from parlour_protocol import replies, requests
from parlour_server.server import running
from parlour_server.settings import Settings
from support.phone import CHROMIUM, FLAGS, Phone, link_to
from support.terminal import Terminal
from support.ultimate import SENT_TO_OPEN, moves_in

DOCS = Path(__file__).parents[1] / "docs"
WIDTH, HEIGHT, PAPER, INK = 9, 18, "#16161a", "#dddddd"
# Shapes are drawn as rectangles, which meet exactly whatever font the reader has.
SHAPES = {"█": [(0, 0, 9, 18)], "▀": [(0, 0, 9, 9)], "▄": [(0, 9, 9, 9)]}
SHAPES |= {"─": [(0, 8, 9, 1)], "│": [(4, 0, 1, 18)], "━": [(0, 8, 9, 2)], "┃": [(4, 0, 2, 18)]}
SHAPES |= {"┼": SHAPES["─"] + SHAPES["│"], "╋": SHAPES["━"] + SHAPES["┃"]}


def svg(screen):
    paths, letters = {}, []
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell, left, top = screen.buffer[y][x], (x + 1) * WIDTH, (y + 0.5) * HEIGHT
            colour = INK if cell.fg == "default" else f"#{cell.fg}"
            for dx, dy, w, h in SHAPES.get("█" if cell.reverse else cell.data, ()):
                paths[colour] = paths.get(colour, "") + f"M{left + dx} {top + dy:.0f}h{w}v{h}h-{w}z"
            if cell.data.strip() and cell.data not in SHAPES:
                style = (
                    f'fill="{PAPER if cell.reverse else colour}"'
                    + ' font-weight="bold"' * cell.bold
                )
                letters.append(
                    f'<text x="{left}" y="{top + 14:.0f}" {style}>{escape(cell.data)}</text>'
                )
    size = f'width="{(screen.columns + 2) * WIDTH}" height="{(screen.lines + 1) * HEIGHT}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size}',
            ' font-family="monospace" font-size="15">',
            f'<rect {size} rx="8" fill="{PAPER}"/>',
            *(f'<path fill="{colour}" d="{path}"/>' for colour, path in paths.items()),
            "".join(letters),
            "</svg>\n",
        ]
    )


async def photograph(url, connection):
    carried = await connection.ask(requests.Carry(connection.token), replies.Carry)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        phone = await Phone.open(browser, device_scale_factor=1.5)
        await phone.page.goto(f"{link_to(url)}/#carry={carried.code}")
        await phone.sees("Waiting for Ann")
        await phone.page.screenshot(path=DOCS / "phone.png")


async def main(home):
    os.environ.update(PARLOUR_HOME=home, PARLOUR_DISCOVERY="off")
    async with running(Settings("127.0.0.1", 0, Path(home) / "server")) as listener:
        url = listener.url("127.0.0.1")
        ann, bob = (
            await Connection(url, "Ann", token="a" * 32).open(),
            await Connection(url, "Bob").open(),
        )
        code = (await bob.create("ultimate", seats=["open", "me"])).room
        await ann.join(code)
        for turn, move in enumerate(moves_in(SENT_TO_OPEN)[:36]):
            await (ann, bob)[turn % 2].my_turn()
            await (ann, bob)[turn % 2].move({"board": move.board, "cell": move.cell})
        await ann.chat("That corner is mine"), await bob.chat("We shall see")
        await ann.close()
        Path(home, "profile.json").write_text(
            f'{{"tokens": {{"{bob.server.label}": {{"ann": "{"a" * 32}"}}}}}}'
        )
        terminal = await Terminal("join", url, "--name", "Ann").start()
        await terminal.sees("Your turn", "We shall see", "q leave")
        (DOCS / "picture.svg").write_text(svg(terminal.screen), "utf-8")
        await photograph(url, bob)
        await terminal.close(), await bob.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(folder))

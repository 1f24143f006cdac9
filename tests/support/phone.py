"""The browser client in a real Chromium, by touch, at a phone's size."""

import os
import re
import shutil
import socket
import subprocess
import threading
from contextlib import contextmanager
from pathlib import Path

from playwright.async_api import expect

from support.wire import PATIENCE

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome", "Google Chrome")
FOLDERS = (
    "/Applications/Google Chrome.app/Contents/MacOS",
    r"C:\Program Files\Google\Chrome\Application",
)
PATH = os.pathsep.join([os.environ["PATH"], *FOLDERS])
CHROMIUM = next(filter(None, (shutil.which(name, path=PATH) for name in NAMES)), None)
AXE = Path(__file__).parents[2] / ".ci/node_modules/axe-core/axe.min.js"

# Browsers trust loopback with more than a phone on a LAN gets, so the server goes by a name.
LAN_NAME = f"{socket.gethostname().split('.')[0].lower()}.local"
FOREIGN_NAME = "foreign.test"
RULES = (
    f"MAP {LAN_NAME} 127.0.0.1, MAP {FOREIGN_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
)
FLAGS = [f"--host-resolver-rules={RULES}", "--no-proxy-server", "--disable-gpu"]
FLAGS += "--disable-background-networking", "--disable-component-update", "--disable-extensions"

PHONE = {"width": 360, "height": 740}
SIZES = [(320, 568), (740, 360), (1280, 800), (360, 740)]
PATIENCE_MS = 1000 * PATIENCE
expect.set_options(timeout=PATIENCE_MS)

CHECKS = Path(__file__).with_name("page_checks.js").read_text("utf-8").rstrip(";\n")


@contextmanager
def chromium(folder):
    """One that many tests can connect to. Gives its address."""
    flags = "--headless", "--no-sandbox", "--remote-debugging-port=0", f"--user-data-dir={folder}"
    with subprocess.Popen([CHROMIUM, *flags, *FLAGS], stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line.split()[-1] for line in process.stderr if "ws://" in line)
            threading.Thread(target=process.stderr.read, daemon=True).start()
            yield address
        finally:
            process.terminate()


def link_to(url):
    return url.replace("ws", "http", 1).replace("127.0.0.1", LAN_NAME)


class Phone:
    def __init__(self, page):
        self.page, self.faults = page, []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.faults.append(error.stack))

    @classmethod
    async def open(cls, browser, **how):
        usual = {"viewport": PHONE, "has_touch": True, "reduced_motion": "reduce"}
        context = await browser.new_context(**usual | how)
        await context.add_init_script("addEventListener('click', (e) => { lastTap = e }, true)")
        return cls(await context.new_page())

    async def come_in(self, link, name):
        await self.page.goto(link)
        await self.fill("Your name", name)
        await self.tap("Come in")

    def button(self, name):
        pattern = re.compile("^" + re.escape(name).replace("\\ ", " "))
        return self._front.get_by_role("button", name=pattern).first

    async def tap(self, *names):
        """Each when the last has been answered. A name may be only the start of a button's."""
        for name in names:
            await self.answered()
            await self.touch(self.button(name))

    async def touch(self, control, **how):
        await self._check("atRest")
        await control.evaluate(f"{CHECKS}.afterTheLastTap")
        await control.tap(**how)
        await self.page.wait_for_function("() => window.lastTap")  # Its click comes a little later.

    async def answered(self):
        """Or else it is the player who is asked something."""
        is_free = "parlour-message .buttons, body:not(:has([aria-busy=true]))"
        await expect(self.page.locator(is_free).first).to_be_attached()

    async def choose(self, group, option):
        await (
            self._front.get_by_role("group", name=group, exact=True)
            .get_by_label(option, exact=True)
            .tap()
        )

    async def fill(self, label, text):
        await self._front.get_by_label(label, exact=True).fill(text)

    async def sees(self, *texts):
        for text in texts:
            await expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    async def loses(self, text):
        await expect(self.page.get_by_text(text).filter(visible=True)).to_have_count(0)

    async def look(self, name):
        """Everything fits at each size, and axe finds nothing serious in either theme."""
        folder = os.environ.get("PARLOUR_SCREENSHOTS")
        await self.page.bring_to_front()
        for width, height in SIZES:
            await self.page.set_viewport_size({"width": width, "height": height})
            await self._check("atRest")
            if folder and width != PHONE["width"]:
                await self.page.screenshot(path=f"{folder}/{name}-{width}.png")
            self.faults += [f"{name} at {width}: {m}" for m in await self._check("misfits")]
        for theme in ("dark", "light"):
            await self.page.emulate_media(color_scheme=theme)
            await self._check("atRest")
            if folder:
                await self.page.screenshot(path=f"{folder}/{name}-{theme}.png")
            if AXE.exists():
                if not await self.page.evaluate("'axe' in window"):
                    await self.page.evaluate(AXE.read_text("utf-8"))
                self.faults += [f"{name}, {theme}: {v}" for v in await self._check("serious")]

    async def look_from_afar(self, name):
        """On a TV, where nothing can be scrolled."""
        if folder := os.environ.get("PARLOUR_SCREENSHOTS"):
            await self.page.screenshot(path=f"{folder}/{name}.png")
        self.faults += [f"{name}: {misfit}" for misfit in await self._check("misfits")]

    async def _check(self, name):
        return await self.page.evaluate(f"{CHECKS}.{name}()")

    @property
    def _front(self):
        return self.page.locator("parlour-app, dialog[open]").last

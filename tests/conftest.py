import os
from contextlib import AsyncExitStack, ExitStack, closing
from importlib.util import find_spec

import pytest
from hypothesis import HealthCheck, settings
from playwright.async_api import async_playwright

from parlour_server.ai import OPPONENTS
from parlour_server.server import running
from parlour_server.settings import Settings
from support.house import House
from support.phone import AXE, CHROMIUM, Phone, chromium, link_to
from support.process import ServerProcess
from support.terminal import Terminal
from support.wire import Wire

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each of hundreds of programs compiles anew.

collect_ignore = [] if find_spec("numba") else ["server/ai/compiled"]


def pytest_xdist_auto_num_workers():
    """One more than the cores, since a test often waits for another process."""
    return min(8, (os.cpu_count() or 1) + 1)


def pytest_xdist_setupnodes():
    """Compile the engine once, and not in each worker at the same time."""
    OPPONENTS["ultimate"].prepare()


def pytest_terminal_summary(terminalreporter):
    if not AXE.exists():
        terminalreporter.write_line("Accessibility was not checked: run `npm install` in .ci/.")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real profile or the machine's network."""
    monkeypatch.setenv("PARLOUR_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PARLOUR_DISCOVERY", "off")
    for name in ("NO_COLOR", "PARLOUR_PASSWORD"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"


@pytest.fixture
def build_house(tmp_path):
    with ExitStack() as stack:
        yield lambda **how: stack.enter_context(closing(House(tmp_path / "house.db", **how)))


@pytest.fixture
def house(build_house):
    return build_house()


@pytest.fixture
async def stack():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def serve(tmp_path, stack, caplog):
    """Start a server in this process. A fault in one of its connections fails the test."""

    async def start(chance=None, **chosen):
        chosen = {
            "host": "127.0.0.1",
            "port": 0,
            "pace": 0,
            "ai_seed": 0,
            "data": tmp_path / "data",
        } | chosen
        return await stack.enter_async_context(running(Settings(**chosen), chance))

    yield start
    logged = [record.getMessage() for record in caplog.get_records("call")]
    assert not [line for line in logged if line.startswith("A fault in the connection")]


@pytest.fixture
async def url(serve):
    return (await serve()).url("127.0.0.1")


@pytest.fixture
def wire(stack):
    """Connect as an outside program would, and say hello if given a name."""

    async def connect(url, name=None, **hello):
        wire = await Wire.open(url)
        stack.callback(wire.drop)
        if name:
            wire.welcome = await wire.ask("hello", protocol=1, name=name, **hello)
            assert wire.welcome["type"] == "welcome", wire.welcome
        return wire

    return connect


@pytest.fixture
def server_process(tmp_path, stack):
    async def start(*flags, **how):
        process = ServerProcess(tmp_path / "data", *flags, **how)
        stack.push_async_callback(process.kill)
        return await process.start()

    return start


@pytest.fixture
def terminal(stack):
    """Run the real `parlour` command in a pseudo-terminal."""
    if os.name != "posix":
        pytest.skip("needs a pseudo-terminal")

    async def start(*arguments, **how):
        terminal = Terminal(*arguments, **how)
        stack.push_async_callback(terminal.close)
        return await terminal.start()

    return start


@pytest.fixture(scope="session")
def chromium_address(tmp_path_factory):
    if os.environ.get("PARLOUR_NEEDS_BROWSER") and not (CHROMIUM and AXE.exists()):
        pytest.fail("Chromium or axe is missing")
    if not CHROMIUM:
        pytest.skip("the browser client's tests need Chromium or Chrome")
    with chromium(tmp_path_factory.mktemp("chromium")) as address:
        yield address


@pytest.fixture
async def browser(chromium_address):
    async with async_playwright() as playwright:
        yield (browser := await playwright.chromium.connect_over_cdp(chromium_address))
        await browser.close()


@pytest.fixture
async def phone(browser):
    """A phone of its own, signed in if given a name. A fault in its page fails the test."""
    phones = []

    async def start(url=None, name=None, room=None, **how):
        phones.append(phone := await Phone.open(browser, **how))
        if name:
            await phone.come_in(link_to(url) + (f"/#{room}" if room else ""), name)
        return phone

    yield start
    faults = [fault for phone in phones for fault in phone.faults]
    assert not faults, "\n".join(faults)

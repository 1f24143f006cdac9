"""The SSH door, on loopback: with the real OpenSSH client, and with asyncssh for what is odd."""

import asyncio
import gc
import os
import shutil
import signal

import asyncssh
import pytest

from parlour_client.net.dial import Security
from parlour_client.ssh import login as login_module
from parlour_client.ssh import terminal as terminal_module
from parlour_client.ssh.destination import find_destination
from parlour_client.ssh.door import Door
from parlour_client.ui.shell import Shell
from parlour_protocol.address import Address
from parlour_server.limits import Limits
from parlour_server.network.local_networks import LocalNetworks
from parlour_system.folders import try_lock
from support.terminal import ENTER, ESCAPE, Terminal
from support.wire import Wire

OPENSSH = (
    "ssh",
    "-F",
    os.devnull,
    "-oStrictHostKeyChecking=no",
    f"-oUserKnownHostsFile={os.devnull}",
)
OPENSSH += ("-oLogLevel=ERROR", "-oIdentitiesOnly=yes", "-oIdentityAgent=none")
needs_openssh = pytest.mark.skipif(not shutil.which("ssh"), reason="needs the OpenSSH client")


@needs_openssh
async def test_openssh_plays_an_installed_client_and_a_returning_key_resumes(
    terminal, tmp_path, home
):
    key = tmp_path / "key"
    asyncssh.generate_private_key("ssh-ed25519").write_private_key(key)
    key.chmod(0o600)
    ann = await terminal(
        "host", "--host", "127.0.0.1", "--port", 0, "--ssh", "--ssh-port", 0, "--name", "Ann"
    )
    port = (await ann.matches(r"ssh -p (\d+) 127.0.0.1"))[1]
    await ann.sees(asyncssh.read_private_key(home / "ssh" / "host_key").get_fingerprint())
    assert (home / "ssh" / "host_key").stat().st_mode & 0o777 == 0o600

    bob = await terminal("-p", port, "-i", key, "Bob@127.0.0.1", program=OPENSSH)
    await bob.sees("What is your name?", "Bob")
    await bob.press(ENTER, "Online (2)")
    await ann.press("1", "Waiting for a player")
    await bob.press("1", "Ann to play")
    await ann.sees("Your turn")
    ann.type("1")
    await bob.sees("Your turn")
    assert bob.look_at("Your turn").fg == "0087d7"
    bob.click("4   ")
    await ann.sees("O took the middle left")

    bob.process.send_signal(signal.SIGSTOP)  # The old link still looks open.
    bob = await terminal("-p", port, "-i", key, "someone@127.0.0.1", program=OPENSSH)
    await bob.sees("Ann to play", "Bob (you)")
    bob.resize(40, 12)
    await bob.sees("This window is 40x12")
    bob.resize(100, 30)
    for player, cell in ((ann, "2"), (bob, "5"), (ann, "3")):
        await player.sees("Your turn")
        player.type(cell)
        await player.loses("Your turn")
    await bob.sees("Ann wins")
    await ann.press("qq", "Stop the server?")
    ann.type("y")
    assert await ann.ended() == 0
    await bob.ended()
    assert b"closed the door" in bob.raw


@needs_openssh
async def test_the_door_outlives_the_hosts_window_and_closes_with_the_server(terminal, home):
    flags = "host", "--host", "127.0.0.1", "--port", 0, "--ssh", "--ssh-port", 0, "--name", "Ann"
    ann = await terminal(*flags)
    port = (await ann.matches(r"ssh -p (\d+) "))[1]
    cat = await terminal("-p", port, "-oPubkeyAuthentication=no", "Cat@127.0.0.1", program=OPENSSH)
    await cat.sees("type your secret")
    await cat.press(ENTER, "Your secret")
    await cat.press(ENTER, "Online (2)")
    await cat.press("m", "Are you the host?")  # Coming from the host's machine proves nothing.
    await cat.press(ESCAPE, "People")
    await ann.close_window()
    await cat.press("1", "Waiting for a player")

    ann = await terminal(*flags)
    await ann.sees("Already running")
    await ann.press(ENTER, f"ssh -p {port} ", "Online (2)")
    await ann.press("q", "Stop the server?")
    ann.type("y")
    await cat.ended()
    assert b"closed the door" in cat.raw
    assert await asyncio.to_thread(try_lock, home / "server" / "door.lock", 30)


@needs_openssh
async def test_a_guest_with_no_key_comes_back_by_secret_and_never_by_name(terminal, url):
    door = await terminal("ssh", url, "--ssh-host", "127.0.0.1", "--ssh-port", 0)
    port = (await door.matches(r"(?s)ssh -p (\d+) .*Ctrl-C"))[1]
    keyless = ("-p", port, "-oPubkeyAuthentication=no", "Cat@127.0.0.1")
    cat = await terminal(*keyless, program=OPENSSH)
    await cat.sees("type your secret")
    await cat.press(ENTER, "Your secret")
    await cat.press(ENTER + "1", "Waiting for a player", "your secret")
    secret = (await cat.matches(r"secret: (\w{4}-\w{4})"))[1]
    cat.process.kill()

    again = await terminal(*keyless, program=OPENSSH)
    await again.sees("type your secret")
    await again.press(ENTER, "Someone on this server is called Cat")
    await again.press(secret + ENTER, "That is a secret")
    again = await terminal(*keyless, program=OPENSSH)
    await again.sees("type your secret")
    await again.press("bbbb-bbbb" + ENTER, "No guest has that secret")
    await again.press("\x15" + secret.lower() + ENTER, "Waiting for a player", "Cat (you)")

    piped = await terminal("-T", *keyless, program=OPENSSH)
    assert (
        await piped.ended() == 1
        and piped.raw.count(b"\n") == 1
        and b"needs a terminal" in piped.raw
    )
    door.process.terminate()
    assert await door.ended() == 0


class Guest(Terminal):
    """The same way of reading a screen, over asyncssh."""

    def __init__(self, size=(80, 24)):
        super().__init__(size=size)

    async def open(self, connection, **how):
        self.connection = connection
        how = {"term_size": (self.screen.columns, self.screen.lines)} | how
        self.process = await connection.create_process(
            term_type="xterm-256color", encoding=None, **how
        )
        self.reading = asyncio.create_task(self._read_all())
        await self.sees("Parlour")
        return self

    def type(self, *keys):
        self.process.stdin.write("".join(keys).encode())

    async def _read_all(self):
        while data := await self.process.stdout.read(65536):
            self._receive(data)
        self._receive(b"")


@pytest.fixture
def knock(serve, stack, home):
    """Open a door in this process. Gives a way to connect to it, from any loopback address."""

    async def open_door(**settings):
        listener = await serve(**settings)
        address, folder = Address("127.0.0.1", listener.port), home / "ssh"
        door = Door(await find_destination(address, Security(), address.invitation, folder), folder)
        port = (
            (await stack.enter_async_context(door.listening("127.0.0.1", 0)))
            .invitations[0]
            .split()[2]
        )

        async def connect(user="Bob", address="127.0.0.1", keys=None):
            how = {"known_hosts": None, "config": None, "agent_path": None, "client_keys": keys}
            link = await asyncssh.connect(
                "127.0.0.1", int(port), username=user, password="", local_addr=(address, 0), **how
            )
            stack.callback(link.abort)
            return link

        connect.door, connect.listener = door, listener
        return connect

    return open_door


async def in_lobby(connect, user, address="127.0.0.1", **how):
    guest = await Guest().open(
        await connect(user, address, [asyncssh.generate_private_key("ssh-ed25519")]), **how
    )
    await guest.press(ENTER, "Quick match")
    return guest


async def test_everything_but_the_game_is_refused(knock, tmp_path):
    connect, planted = await knock(), tmp_path / "planted"
    for how in ({}, {"term_type": "xterm"}):
        ran = await (await connect()).run(f"touch {planted}", **how)
        assert (ran.exit_status, ran.stdout, ran.stderr.count("\n")) == (1, "", 1)
    link = await connect()
    for request in (
        link.start_sftp_client(),
        link.open_connection("127.0.0.1", connect.listener.port),
        link.open_unix_connection(str(planted)),
        link.create_process(term_type="xterm"),  # A second session on one connection.
    ):
        with pytest.raises(asyncssh.ChannelOpenError):
            await request
    for request in (
        link.forward_remote_port("127.0.0.1", 0, "127.0.0.1", connect.listener.port),
        link.forward_remote_path(str(planted), str(planted)),
    ):
        with pytest.raises(asyncssh.ChannelListenError):
            await request
    assert not planted.exists()


async def test_a_guest_s_own_colour_and_locale_count_and_ctrl_z_stops_no_one(knock):
    connect = await knock()
    ann = await in_lobby(connect, "Ann", env={"NO_COLOR": "1", "LANG": "C"})
    bob = await in_lobby(connect, "Bob", env={"LANG": "ru_RU.UTF-8"})
    await bob.press("\x1a1", "Waiting for a player")
    assert ann.raw.isascii() and b"38;5" not in ann.raw
    assert not bob.raw.isascii() and b"38;5" in bob.raw


async def test_the_door_outgrows_a_low_limit_on_open_files(terminal, url, stack):
    def lower_the_limit():
        import resource

        resource.setrlimit(resource.RLIMIT_NOFILE, (32, 1024))

    door = await terminal(
        "ssh", url, "--ssh-host", "127.0.0.1", "--ssh-port", 0, before=lower_the_limit
    )
    port = int((await door.matches(r"(?s)ssh -p (\d+) .*Ctrl-C"))[1])

    async def connect(user, _, keys):
        how = {"known_hosts": None, "config": None, "agent_path": None, "client_keys": keys}
        link = await asyncssh.connect("127.0.0.1", port, username=user, **how)
        stack.callback(link.abort)
        return link

    guests = [await in_lobby(connect, f"P{number}") for number in range(8)]
    await guests[0].sees("Online (8)")


async def test_a_key_that_is_offered_but_not_proved_is_not_recognised(knock):
    connect, key = await knock(), asyncssh.generate_private_key("ssh-ed25519")
    await (await Guest().open(await connect("Ann", keys=[key]))).press(ENTER, "Quick match")
    (forged,) = asyncssh.load_keypairs([key])
    (other,) = asyncssh.load_keypairs([asyncssh.generate_private_key("ssh-ed25519")])
    forged.sign = other.sign
    await (await Guest().open(await connect("Ann", keys=[forged]))).sees("type your secret")


async def test_limits_count_by_each_guest_s_own_address(knock, wire):
    connect = await knock(password="sesame", limits=Limits(per_address=2, wrong_tries_a_minute=1))
    url = connect.listener.url("127.0.0.1")
    for number in range(2, 6):
        guest = await Guest().open(await connect(f"P{number}", f"127.0.0.{number}"))
        await guest.press(ENTER, "has a password")
        await guest.press("sesame" + ENTER, "Your secret")
    guest = await Guest().open(await connect("Eve", "127.0.0.9"))
    await guest.press(ENTER + "wrong" + ENTER, "That is not")
    direct = await Wire.open(url, local_addr=("127.0.0.9", 0))
    assert (await direct.ask("hello", protocol=1, name="Eve", password="sesame"))[
        "code"
    ] == "rate_limited"
    direct.drop()
    await wire(url, "Host", password="sesame")


async def test_a_guest_from_outside_is_told_why_before_any_question(knock, monkeypatch, caplog):
    connect = await knock()
    monkeypatch.setattr(LocalNetworks, "holds", lambda _, address: address != "127.0.0.9")
    with caplog.at_level("INFO"), pytest.raises(asyncssh.Error, match="only its local network"):
        await (await connect(address="127.0.0.9")).create_process(term_type="xterm")
    assert "127.0.0.9 is outside" in caplog.text


async def test_guests_are_limited_in_number_and_in_time(knock, monkeypatch):
    monkeypatch.setattr(login_module, "MOST_FROM_ONE_ADDRESS", 1)
    monkeypatch.setattr(login_module, "MOST_GUESTS", 2)
    connect = await knock()
    await connect(address="127.0.0.2")

    async def turned_away(why, address):
        with pytest.raises(asyncssh.Error, match=why):
            await (await connect(address=address)).create_process(term_type="xterm")

    await turned_away("from your address", "127.0.0.2")
    await connect(address="127.0.0.3")
    await turned_away("full", "127.0.0.4")
    monkeypatch.setattr(login_module, "MOST_GUESTS", 3)
    monkeypatch.setattr(login_module, "SECONDS_TO_LOG_IN", 1)
    await (await connect(address="127.0.0.4")).wait_closed()


async def test_one_guest_s_flood_deafness_or_crash_does_not_disturb_another(knock, monkeypatch):
    monkeypatch.setattr(terminal_module, "UNREAD_BYTES", 20_000)
    monkeypatch.setattr(terminal_module, "KEYS_IN_TWO_MINUTES", 1500)
    connect = await knock()
    ann, flood = await in_lobby(connect, "Ann"), await in_lobby(connect, "Flood")
    flood.type("z" * 1_000_000)
    huge = await Guest((240, 80)).open(await connect("Huge"), term_size=(60_000, 60_000))
    await huge.sees("Enter go on")

    deaf = await in_lobby(connect, "Deaf", window=4096)
    deaf.reading.cancel()
    while not deaf.connection.is_closed():
        deaf.type("\x0c")  # Each redraws the whole screen.
        await ann.press("?", "private room is not listed")
        ann.type(ENTER)
        await ann.loses("private room is not listed")

    crash = await in_lobby(connect, "Crash")
    with monkeypatch.context() as patch:
        patch.setattr("parlour_client.screens.lobby.screen.RoomForm", lambda _: 1 / 0)
        crash.type("n")
        await crash.sees("Parlour failed")
    await flood.sees("too much input")
    await ann.press("1", "Waiting for a player")


async def test_nothing_is_left_behind_when_guests_drop(knock):
    connect = await knock()

    async def come_and_drop(names):
        for guest in [await in_lobby(connect, name) for name in names]:
            await guest.press("4", "The aim is")
            guest.connection.abort()
            guest.reading.cancel()
        while connect.listener.sessions:
            await connect.listener.came_or_went.wait()
            connect.listener.came_or_went.clear()
        others = [task for task in asyncio.all_tasks() - before if not task.done()]
        assert not others or not (await asyncio.wait(others, timeout=20))[1]
        # On the main thread, where a real door never runs, prompt_toolkit leaves one behind.
        asyncio.get_running_loop().remove_signal_handler(signal.SIGWINCH)
        gc.collect()
        return len(os.listdir("/dev/fd")), sum(isinstance(each, Shell) for each in gc.get_objects())  # noqa: PTH208

    before = asyncio.all_tasks()
    assert await come_and_drop(["Ann"]) == await come_and_drop(["Bob", "Cat", "Dan"])
    assert not connect.door.logins

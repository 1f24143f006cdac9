"""The listening side of the door: its host key, and its thread."""

import asyncio
import time
from collections.abc import AsyncIterator
from concurrent.futures import Future
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Thread

import asyncssh

from parlour_client.local.local_door import OpenDoor
from parlour_client.net.dial import CannotConnect
from parlour_client.ssh.destination import Destination
from parlour_client.ssh.guest import GuestSignIn
from parlour_client.ssh.guestbook import Guestbook
from parlour_client.ssh.login import SECONDS_TO_LOG_IN, Login, ssh_invitation
from parlour_protocol import DOOR_HEADER, GUEST_HEADER
from parlour_system.folders import write_privately
from parlour_system.interfaces import listening_on, reachable_at, why_not_listening
from parlour_system.rate_limit import RateLimit

WRONG_SECRETS_A_MINUTE = 10
SECONDS_BETWEEN_TRIES = 2


class Door:
    def __init__(self, destination: Destination, folder: Path) -> None:
        wrong_secrets = RateLimit(time.monotonic, WRONG_SECRETS_A_MINUTE, 60)
        self.sign_in = GuestSignIn(destination, Guestbook(folder), wrong_secrets)
        self.logins: set[Login] = set()
        self._host_key = _host_key(folder / "host_key")

    @asynccontextmanager
    async def listening(self, host: str | None, port: int) -> AsyncIterator[OpenDoor]:
        try:
            acceptor = await asyncssh.listen(
                "0.0.0.0" if host is None and port == 0 else host or "",
                port,
                server_factory=partial(Login, self.sign_in, self.logins),
                server_host_keys=[self._host_key],
                login_timeout=SECONDS_TO_LOG_IN,
                keepalive_interval=5,
                keepalive_count_max=3,
                agent_forwarding=False,
                x11_forwarding=False,
                gss_host=None,
                compression_algs=None,
                line_editor=False,
                errors="replace",
                window=16_384,
            )
        except (OSError, UnicodeError) as error:
            raise CannotConnect(why_not_listening(error, host, port, "--ssh-")) from error
        try:
            bound, port = listening_on(acceptor.sockets)
            invitations = [ssh_invitation(address, port) for address in reachable_at(bound)]
            yield OpenDoor(invitations, self._host_key.get_fingerprint())
        finally:
            acceptor.close()
            await asyncio.gather(*(login.show_out() for login in list(self.logins)))


@asynccontextmanager
async def open_door(
    destination: Destination, folder: Path, host: str | None, port: int
) -> AsyncIterator[OpenDoor]:
    """On a thread of its own, where prompt_toolkit leaves the process's signals alone."""
    probe = await destination.dial(GUEST_HEADER, "127.0.0.1")
    await probe.close()  # So a server that will not have this door says so to the host, at once.
    opened, closing = Future[OpenDoor](), Future[None]()

    async def keep_open() -> None:
        try:
            async with Door(destination, folder).listening(host, port) as door:
                opened.set_result(door)
                telling = asyncio.create_task(_keep_server_told(destination, door.invitations[0]))
                await asyncio.wrap_future(closing)
                telling.cancel()
        except OSError as error:
            opened.set_exception(
                CannotConnect(f"Cannot keep the door's keys in {folder}: {error.strerror}.")
            )
        except Exception as error:
            opened.set_exception(error)

    thread = Thread(target=lambda: asyncio.run(keep_open()), name="door", daemon=True)
    thread.start()
    try:
        yield await asyncio.shield(asyncio.wrap_future(opened))
    finally:
        closing.set_result(None)
        await asyncio.to_thread(thread.join, 5)


async def _keep_server_told(destination: Destination, command: str) -> None:
    while True:
        with suppress(CannotConnect):
            async with await destination.dial(DOOR_HEADER, command) as link:
                await link.wait_closed()
        await asyncio.sleep(SECONDS_BETWEEN_TRIES)


def _host_key(path: Path) -> asyncssh.SSHKey:
    if not path.exists():
        write_privately(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    try:
        return asyncssh.read_private_key(path)
    except asyncssh.KeyImportError:
        raise CannotConnect(f"{path} is damaged. Delete it, and a new host key is made.") from None

"""The listening side of the door: its host key, logging in, and how many may be inside."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from concurrent.futures import Future
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Thread
from typing import NamedTuple

import asyncssh

from parlour_client.dial import CannotConnect, dial
from parlour_client.ssh.guest import Arrival, Destination, Reception
from parlour_client.ssh.guestbook import Guestbook, GuestProfile
from parlour_client.ssh.terminal import GuestTerminal
from parlour_client.ui.shell import Shell
from parlour_protocol.address import read_address
from parlour_protocol.allowance import Allowance
from parlour_protocol.folders import write_privately
from parlour_protocol.interfaces import listening_on, reachable_at, why_not_listening

log = logging.getLogger("parlour")

MOST_GUESTS = 128
MOST_FROM_ONE_ADDRESS = 32
SECONDS_TO_LOG_IN = 120  # Which includes reading the host key's fingerprint, the first time.
WRONG_SECRETS_A_MINUTE = 10


class OpenDoor(NamedTuple):
    invitations: list[str]
    fingerprint: str

    def described(self) -> list[str]:
        first, *others = self.invitations
        return [
            f"Guests with nothing installed join with: {first}",
            *(f"If that does not reach it: {other}" for other in others),
            f"Host key: {self.fingerprint}",
        ]


def ssh_invitation(host: str, port: int) -> str:
    return f"ssh {host}" if port == 22 else f"ssh -p {port} {host}"


class Door:
    def __init__(self, destination: Destination, folder: Path) -> None:
        wrong_secrets = Allowance(time.monotonic, WRONG_SECRETS_A_MINUTE, 60)
        self.reception = Reception(destination, Guestbook(folder), wrong_secrets)
        self.logins: set[Login] = set()
        self._host_key = _host_key(folder / "host_key")

    @asynccontextmanager
    async def listening(self, host: str | None, port: int) -> AsyncIterator[OpenDoor]:
        try:
            acceptor = await asyncssh.listen(
                "0.0.0.0" if host is None and port == 0 else host or "",
                port,
                server_factory=partial(Login, self),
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


class Login(asyncssh.SSHServer):
    """One connection. What it does not define, such as any forwarding, asyncssh refuses."""

    def __init__(self, door: Door) -> None:
        self._door = door
        self._refusal = ""
        self._key: asyncssh.SSHKey | None = None
        self._terminal: GuestTerminal | None = None
        self._profile: GuestProfile | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._address: str = conn.get_extra_info("peername")[0]
        logins = self._door.logins
        from_here = sum(login._address == self._address for login in logins)
        if len(logins) >= MOST_GUESTS:
            self._refusal = "The door is full. Try again later."
        elif from_here >= MOST_FROM_ONE_ADDRESS:
            self._refusal = "There are too many guests from your address."
        else:
            logins.add(self)
        self._hang_up_in(2 if self._refusal else SECONDS_TO_LOG_IN)

    def begin_auth(self, username: str) -> bool:
        if self._refusal:  # Only by now would the guest's ssh show the reason.
            self._connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, self._refusal)
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        self._door.logins.discard(self)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # Also asked about a key that is only offered. The login then either ends with this
        # key's signature, or goes on to another key or to the challenge, which forgets this one.
        self._key = key
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Lets in a guest who has no key, without a question."""
        self._key = None
        return True

    def session_requested(self) -> GuestTerminal | bool:
        if self._terminal or self._refusal:
            return False
        self._terminal = GuestTerminal(self._visit, self._unsent)
        return self._terminal

    async def show_out(self) -> None:
        if self._terminal and self._terminal.interact_task:
            self._terminal.end("The host has closed the door. Your game is kept.")
            # The guest hangs up. If we did, their ssh would drop what restores their terminal.
            with suppress(TimeoutError):
                await asyncio.wait_for(self._connection.wait_closed(), 3)
        self._connection.close()

    async def _visit(self, shell: Shell) -> None:
        info = self._connection.get_extra_info
        fingerprint = self._key.get_fingerprint() if self._key else None
        arrival = Arrival(
            self._address, info("username"), fingerprint, ssh_invitation(*info("sockname")[:2])
        )
        self._deadline.cancel()
        try:
            await self._door.reception.receive(shell, arrival, self._take_over)
        finally:
            self._hang_up_in(5)

    def _take_over(self, profile: GuestProfile) -> None:
        for other in self._door.logins:
            if other._terminal and other._profile and other._profile.path == profile.path:
                other._terminal.end("You have connected from somewhere else.")
        self._profile = profile

    def _hang_up_in(self, seconds: float) -> None:
        if not self._connection.is_closed():
            self._deadline = asyncio.get_running_loop().call_later(seconds, self._connection.abort)

    def _unsent(self) -> int:
        """What asyncssh has handed to the socket. It bounds only what waits for SSH's window."""
        transport = self._connection._transport
        return transport.get_write_buffer_size() if transport else 0


@asynccontextmanager
async def open_door(
    destination: Destination, folder: Path, host: str | None, port: int
) -> AsyncIterator[OpenDoor]:
    """On a thread of its own, where prompt_toolkit leaves the process's signals alone."""
    probe, _ = await dial(read_address(destination.url), destination.tls, "127.0.0.1")
    await probe.close()  # So a server that will not have this door says so to the host, at once.
    opened, closing = Future[OpenDoor](), Future[None]()

    async def keep_open() -> None:
        try:
            async with Door(destination, folder).listening(host, port) as door:
                opened.set_result(door)
                await asyncio.wrap_future(closing)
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


def _host_key(path: Path) -> asyncssh.SSHKey:
    if not path.exists():
        write_privately(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    try:
        return asyncssh.read_private_key(path)
    except asyncssh.KeyImportError:
        raise CannotConnect(f"{path} is damaged. Delete it, and a new host key is made.") from None

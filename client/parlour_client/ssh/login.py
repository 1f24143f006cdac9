"""One guest's SSH connection: logging in, and how many may be inside."""

import asyncio
from contextlib import suppress

import asyncssh

from parlour_client.ssh.guest import Arrival, GuestSignIn
from parlour_client.ssh.guestbook import GuestProfile
from parlour_client.ssh.terminal import GuestTerminal
from parlour_client.ui.shell import Shell
from parlour_system.open_files import raise_file_limit

MOST_GUESTS = 128
MOST_FROM_ONE_ADDRESS = 32
FILES_FOR_A_GUEST = 4  # Their link, ours to the server, and the two ends of a pipe.
FILES_IN_RESERVE = 64
SECONDS_TO_LOG_IN = 120  # Which includes reading the host key's fingerprint, the first time.


def ssh_invitation(host: str, port: int) -> str:
    return f"ssh {host}" if port == 22 else f"ssh -p {port} {host}"


class Login(asyncssh.SSHServer):
    """One connection. What it does not define, such as any forwarding, asyncssh refuses."""

    def __init__(self, sign_in: GuestSignIn, logins: set["Login"]) -> None:
        self._sign_in = sign_in
        self._logins = logins
        self._refusal = ""
        self._was_asked_about = False
        self._key: asyncssh.SSHKey | None = None
        self._terminal: GuestTerminal | None = None
        self._profile: GuestProfile | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._address: str = conn.get_extra_info("peername")[0]
        logins = self._logins
        from_here = sum(login._address == self._address for login in logins)
        affordable = (raise_file_limit() - FILES_IN_RESERVE) // FILES_FOR_A_GUEST
        if len(logins) >= min(MOST_GUESTS, affordable):
            self._refusal = "The door is full. Try again later."
        elif from_here >= MOST_FROM_ONE_ADDRESS:
            self._refusal = "There are too many guests from your address."
        else:
            logins.add(self)
        self._hang_up_in(2 if self._refusal else SECONDS_TO_LOG_IN)

    async def begin_auth(self, username: str) -> bool:
        if not (self._refusal or self._was_asked_about):
            self._was_asked_about = True
            self._refusal = await self._sign_in.objection_to(self._address)
        if self._refusal:  # Only by now would the guest's ssh show the reason.
            self._connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, self._refusal)
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        self._logins.discard(self)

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
            await self._sign_in.receive(shell, arrival, self._take_over)
        finally:
            self._hang_up_in(5)

    def _take_over(self, profile: GuestProfile) -> None:
        for other in self._logins:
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

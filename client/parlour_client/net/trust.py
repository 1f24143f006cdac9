"""Whether a server is the one that a profile knows, and so which secrets it may be sent.

A key is remembered on first use, as ssh does. A new key inherits a token from an earlier key, or
from a bare id, if its server proves that it holds that token's hash. It inherits everything, with
the password and the host's key, if an authority vouches for it at the same address.
"""

import asyncio
import ssl
from contextlib import suppress

from websockets.asyncio.client import ClientConnection

from parlour_client.net.dial import (
    SECONDS_TO_ANSWER,
    CannotConnect,
    KeyChanged,
    Security,
    Server,
    dial,
)
from parlour_client.net.kept_names import plain_token_if_any
from parlour_client.profile import KnownServer, Memory, Profile
from parlour_protocol import codec, replies, requests
from parlour_protocol.address import Address, read_address
from parlour_protocol.server_keys import is_proof, proof, token_hash
from parlour_protocol.text import name_key


class KeyCheck:
    """Of one socket that has just been opened."""

    def __init__(
        self, socket: ClientConnection, server: Server, address: Address, security: Security
    ) -> None:
        assert server.key is not None
        self._socket = socket
        self._server = server
        self._key = server.key
        self._address = address
        self._place = _place(address)
        self._was_handed_key = security.key is not None
        self._vouched = True if security.authority else None  # None until it is asked.

    async def run(self, profile: Profile, name: str = "") -> None:
        """Raises KeyChanged, and then nothing has been sent that is of use to an impostor."""
        with profile.change() as memory:  # For a fresh reading.
            pass
        label, id = self._server.label, self._server.id
        inherited = {} if label in memory.keys else await self._meet(memory)
        with profile.change() as memory:
            for earlier, names in inherited.items():
                _hand_on(memory, earlier, label, names)
            self._remember(memory)
        token = plain_token_if_any(name, id)
        if token and name_key(name) not in memory.tokens.get(label, {}):
            is_only_claimant = sum(known.id == id for known in memory.keys.values()) == 1
            if await self._knows(name, token) or (is_only_claimant and await self._is_vouched()):
                profile.keep_token(label, name, token)

    async def _meet(self, memory: Memory) -> dict[str, list[str] | None]:
        """A new key. Returns what it inherits from each earlier label: some names, or else all."""
        id = self._server.id
        others = {each: known for each, known in memory.keys.items() if known.key != self._key}
        places = {each: known.addresses for each, known in others.items() if known.id == id}
        was_here = any(self._place in known.addresses for known in others.values())
        if has_keys := bool(places) or was_here:
            await self._refuse_unless_trusted(was_here)
        # A profile from before there were keys. Its address counts until this id has shown a key.
        is_old_place = not places and _is_at(memory.servers.get(id, ""), self._place)
        inherited: dict[str, list[str] | None] = {}
        for label in (*places, id):
            tokens = memory.tokens.get(label, {})
            names = [name for name, token in tokens.items() if await self._knows(name, token)]
            is_same_place = self._place in places[label] if label != id else is_old_place
            # An old client sent all its secrets together, so one who has a token has the rest.
            if is_same_place and ((names and label == id) or await self._is_vouched()):
                inherited[label] = None
            elif names:
                inherited[label] = names
        if not (has_keys or inherited) and id in memory.servers and id in memory.tokens:
            await self._refuse_unless_trusted(is_old_place)
        return inherited

    async def _refuse_unless_trusted(self, is_known_place: bool) -> None:
        """An authority vouches for an address, so anyone can be vouched for at one of their own."""
        if not (self._was_handed_key or (is_known_place and await self._is_vouched())):
            raise KeyChanged(self._address, self._key)

    async def _knows(self, name: str, token: str) -> bool:
        secret = token_hash(token)
        request = requests.Recognise(name[:100], proof(secret, "client", self._key))
        await self._socket.send(codec.encode(request))
        reply = codec.read_reply(await asyncio.wait_for(self._socket.recv(), SECONDS_TO_ANSWER))
        expected = proof(secret, "server", self._key)
        return isinstance(reply, replies.Recognised) and is_proof(reply.proof, expected)

    async def _is_vouched(self) -> bool:
        """By `--ca`, or else by the system's authorities, which takes a handshake of its own."""
        if self._vouched is None:
            self._vouched = False
            with suppress(CannotConnect):
                socket, _ = await dial(
                    self._address, Security(ssl.create_default_context(), self._key)
                )
                await socket.close()
                self._vouched = True
        return self._vouched

    def _remember(self, memory: Memory) -> None:
        own = memory.keys.setdefault(self._server.label, KnownServer(self._key, self._server.id))
        if self._place not in own.addresses:
            for known in memory.keys.values():
                known.addresses = [place for place in known.addresses if place != self._place]
            own.addresses.append(self._place)


def _place(address: Address) -> str:
    return str(address._replace(secure=False))


def _is_at(address: str, place: str) -> bool:
    with suppress(ValueError):
        return _place(read_address(address)) == place
    return False


def _hand_on(memory: Memory, old: str, new: str, names: list[str] | None) -> None:
    """The old label keeps its own, for a server or a client that is put back as it was."""
    for name, token in memory.tokens.get(old, {}).items():
        if names is None or name in names:
            memory.tokens.setdefault(new, {}).setdefault(name, token)
    for secrets in (memory.passwords, memory.host_keys):
        if names is None and old in secrets:
            secrets.setdefault(new, secrets[old])

"""Whether a server is the one that a profile knows, and so which secrets it may be sent.

A key is remembered on first use, as ssh does. Secrets that are filed under an earlier key, or
under a bare id, move to a new key only if an authority vouches for it at the same address, or if
its server proves that it holds the hash of one of those tokens.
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
from parlour_protocol.system.server_keys import is_proof, proof, token_hash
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
        earlier: list[str] = []
        if label not in memory.keys:
            others = {each: known for each, known in memory.keys.items() if known.key != self._key}
            earlier = [each for each, known in others.items() if known.id == id]
            if earlier or any(self._place in known.addresses for known in others.values()):
                await self._refuse_unless_trusted()
        labels = (*earlier, *[id] * _has_secrets(memory, id))
        inherited = [each for each in labels if await self._is_heir(memory, each)]
        # A profile from before there were keys has been let in by this id, but not by this server.
        if not (label in memory.keys or inherited) and id in memory.servers and id in memory.tokens:
            await self._refuse_unless_trusted()
        with profile.change() as memory:
            for each in inherited:
                _refile(memory, each, label)
            self._remember(memory)
        token = plain_token_if_any(name, id)
        if token and name_key(name) not in memory.tokens.get(label, {}):
            is_only_claimant = sum(known.id == id for known in memory.keys.values()) == 1
            if await self._knows(name, token) or (is_only_claimant and await self._is_vouched()):
                profile.keep_token(label, name, token)

    async def _refuse_unless_trusted(self) -> None:
        if not (self._was_handed_key or await self._is_vouched()):
            raise KeyChanged(self._address, self._key)

    async def _is_heir(self, memory: Memory, label: str) -> bool:
        for name, token in memory.tokens.get(label, {}).items():
            if await self._knows(name, token):
                return True
        places = memory.keys[label].addresses if label in memory.keys else []
        with suppress(KeyError, ValueError):
            places = [_place(read_address(memory.servers[label]))]
        return self._place in places and await self._is_vouched()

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


def _has_secrets(memory: Memory, label: str) -> bool:
    return any(label in secrets for secrets in (memory.tokens, memory.passwords, memory.host_keys))


def _refile(memory: Memory, old: str, new: str) -> None:
    memory.keys.pop(old, None)
    memory.tokens[new] = memory.tokens.pop(old, {}) | memory.tokens.get(new, {})
    for secrets in (memory.passwords, memory.host_keys):
        if old in secrets:
            secrets.setdefault(new, secrets.pop(old))

"""The one server that a door leads to, and how the door proves itself there."""

import secrets
from dataclasses import dataclass
from pathlib import Path

from websockets.asyncio.client import ClientConnection

from parlour_client.net.dial import Security, dial
from parlour_client.net.trust import KeyCheck
from parlour_client.profile import OwnProfile
from parlour_protocol import DOOR_PROOF_HEADER
from parlour_protocol.address import Address
from parlour_protocol.server_keys import proof
from parlour_system.folders import DOOR_KEY_FILE, make_folder, read_key, write_privately


@dataclass(frozen=True)
class Destination:
    address: Address
    key: str
    door_proof: str
    invitation: str

    @property
    def label(self) -> str:
        return self.invitation.removeprefix("parlour join ").strip('"')

    def headers(self, name: str, value: str) -> dict[str, str]:
        return {name: value, DOOR_PROOF_HEADER: self.door_proof}

    async def dial(self, header: str, value: str) -> ClientConnection:
        return (await dial(self.address, Security(key=self.key), self.headers(header, value)))[0]


async def find_destination(
    address: Address, security: Security, invitation: str, folder: Path
) -> Destination:
    """The door remembers servers' keys apart from its user, since it speaks for other people."""
    make_folder(folder)
    if not read_key(folder / DOOR_KEY_FILE):
        write_privately(folder / DOOR_KEY_FILE, f"{secrets.token_urlsafe(32)}\n".encode())
    socket, server = await dial(address, security)
    async with socket:
        await KeyCheck(socket, server, address, security).run(OwnProfile(folder))
    assert server.key is not None
    door_proof = proof(read_key(folder / DOOR_KEY_FILE).split()[0].encode(), "door", server.key)
    return Destination(address, server.key, door_proof, invitation)

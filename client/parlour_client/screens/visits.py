"""Going to a server: a friend's, the one that this player hosts, or the one for solo play."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from parlour_client.connection import Connection
from parlour_client.games.setup import Setup
from parlour_client.local_server import LocalServer
from parlour_client.machine import Machine
from parlour_client.screens.context import Context, Visit
from parlour_client.screens.lobby import be_in_lobby
from parlour_client.screens.naming import ask_name
from parlour_client.screens.room import be_in_room
from parlour_client.ui.dialogs import Cancelled, Prompt, Question, inform, wait_for
from parlour_client.ui.field import Field
from parlour_client.ui.shell import Quit
from parlour_protocol.address import read_address
from parlour_protocol.refusal import Refusal


@asynccontextmanager
async def connected(context: Context, place: str | LocalServer) -> AsyncIterator[Connection]:
    """Connect, asking for whatever the server wants first."""
    text = f"Connecting to {place}…" if isinstance(place, str) else "Starting the server…"
    password = None
    while True:
        try:
            connecting = context.player.connect(place, password)
            connection = await wait_for(context.shell, connecting, text)
            break
        except Refusal as refusal:
            if refusal.code in ("name_taken", "bad_name"):
                refused = context.player.name
                await ask_name(context, refusal.message)
                if refusal.code == "bad_name":  # No server would take it.
                    context.player.profile.forget_name(refused)
            elif refusal.code == "bad_password":
                prompt = Prompt("Password", refusal.message, Field(secret=True), str)
                if (password := await context.shell.show(prompt)) is None:
                    raise Cancelled from None
            else:
                raise
    try:
        yield connection
        if connection.ended:
            raise connection.ended
    finally:
        await connection.close()


async def play_solo(context: Context, solo: LocalServer, setup: Setup) -> None:
    async with connected(context, solo) as connection:
        await wait_for(context.shell, setup.create(connection), "Setting up…")
        await be_in_room(Visit(context, connection))


async def join(context: Context, typed: str, code: str | None = None) -> None:
    address = read_address(typed)
    async with connected(context, str(address)) as connection:
        await be_in_lobby(Visit(context, connection, str(address), address.invitation), code)


async def host(context: Context, machine: Machine) -> None:
    server = machine.hosting
    async with connected(context, server) as connection, machine.door() as door:
        info = await server.ready()
        if server.ignored_its_flags():
            text = "This machine's server keeps the settings that it was started with."
            await inform(context.shell, "Already running", text, "To change them, stop it first.")
        visit = Visit(context, connection, "your server", info.invitations[0])
        if door:
            visit.ssh_invitation, visit.fingerprint = door.invitations[0], door.fingerprint
        answer = "n"
        while answer == "n":
            interrupted = False
            try:
                await be_in_lobby(visit)
            except Quit:
                interrupted = True
            answer = await _ask_to_stop(visit) if info.pid or door else "l"
    if answer == "y":
        await server.stop()
    if interrupted:
        raise Quit


async def _ask_to_stop(visit: Visit) -> str:
    connection = visit.connection
    if not connection.online:
        return "l"
    others = (await connection.lobby()).online - 1
    if not others:
        return "y"
    text = (
        f"{'Someone else is' if others == 1 else f'{others} others are'} on your server. "
        "Stopping it interrupts their games until you host again. "
        "Left running, it stops by itself when the last of them has gone."
    )
    if visit.fingerprint:
        text += " The SSH door closes either way."
    answers = {"y": "stop it", "l": "leave it running", "n": "stay"}
    return await visit.context.shell.show(Question("Stop the server?", [text], answers))

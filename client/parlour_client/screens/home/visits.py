"""Going to a server: a friend's, the one that this player hosts, or the one for solo play."""

from functools import partial

from parlour_client.local.local_server import LocalServer
from parlour_client.local.machine import Machine
from parlour_client.local.user import User
from parlour_client.net.dial import Kicked
from parlour_client.screens.lobby.screen import be_in_lobby
from parlour_client.screens.players.naming import Dialogs
from parlour_client.screens.rooms.screen import be_alone, be_in_room
from parlour_client.screens.study.analysis import be_at_the_board
from parlour_client.ui.dialogs import Question, inform, wait_for
from parlour_client.ui.shell import Quit, Shell
from parlour_client.visit.setup import Setup
from parlour_client.visit.study import Study
from parlour_client.visit.visit import Visit, visiting
from parlour_protocol.requests import Analyse


async def play_solo(shell: Shell, user: User, solo: LocalServer, setup: Setup) -> None:
    async with visiting(user, solo, Dialogs(shell, user)) as visit:
        await wait_for(shell, setup.create(visit.connection), "Setting up…")
        await be_alone(shell, visit, partial(be_in_room, shell, visit))


async def analyse(shell: Shell, user: User, solo: LocalServer, request: Analyse) -> None:
    async with visiting(user, solo, Dialogs(shell, user)) as visit:
        study = await wait_for(
            shell, Study(visit, request.game).open(request.text, request.options), "Setting up…"
        )
        await be_alone(shell, visit, partial(be_at_the_board, shell, visit, study))


async def join(shell: Shell, user: User, address: str, code: str | None = None) -> None:
    while True:
        try:
            async with visiting(user, address, Dialogs(shell, user)) as visit:
                return await be_in_lobby(shell, visit, code)
        except Kicked as why:
            code, answers = None, {"y": "join again", "n": "stay out"}
            if await shell.show(Question("Sent out", [str(why)], answers)) == "n":
                return None


async def host(shell: Shell, user: User, machine: Machine) -> None:
    server = machine.hosting
    async with visiting(user, server, Dialogs(shell, user)) as visit:
        info = await server.ready()
        if server.ignored_its_flags():
            text = "This machine's server keeps the settings that it was started with."
            await inform(shell, "Already running", text, "To change them, stop it first.")
        if machine.door:
            door = await wait_for(shell, machine.door.open(), "Opening the SSH door…")
            visit.ssh_invitation, visit.fingerprint = door.invitations[0], door.fingerprint
        answer = "n"
        while answer == "n":
            interrupted = False
            try:
                await be_in_lobby(shell, visit)
            except Quit:
                interrupted = True
            answer = await _ask_to_stop(shell, visit) if info.pid else "l"
    if answer == "y":
        await server.stop()
    if interrupted:
        raise Quit


async def _ask_to_stop(shell: Shell, visit: Visit) -> str:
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
    answers = {"y": "stop it", "l": "leave it running", "n": "stay"}
    return await shell.show(Question("Stop the server?", [text], answers))

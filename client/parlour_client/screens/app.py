"""The full-screen client, from its command to its end."""

from contextlib import suppress
from functools import partial

from parlour_client.local.machine import Machine
from parlour_client.local.user import User
from parlour_client.screens.home import visits
from parlour_client.screens.home.screen import be_at_home
from parlour_client.screens.players.naming import Dialogs
from parlour_client.ui.dialogs import Cancelled, inform
from parlour_client.ui.shell import Quit, Shell
from parlour_client.ui.suspending import suspend
from parlour_client.visit.command import Command


async def run_app(command: Command, user: User, machine: Machine) -> None:
    shell = Shell(command.ascii, suspend=suspend)
    with suppress(Quit, Cancelled, EOFError):
        await shell.run(partial(_run, shell, command, user, machine))


async def _run(shell: Shell, command: Command, user: User, machine: Machine) -> None:
    await Dialogs(shell, user).settle_name(command.name)
    if trouble := user.profile.take_trouble():
        await inform(shell, "Your profile", trouble)
    if command.setup:
        await visits.play_solo(shell, user, machine.solo, command.setup)
    elif command.analyse:
        await visits.analyse(shell, user, machine.solo, command.analyse)
    elif command.address:
        await visits.join(shell, user, command.address, command.code)
    elif command.verb == "host":
        await visits.host(shell, user, machine)
    else:
        await be_at_home(shell, user, machine, to_join=command.verb == "join")

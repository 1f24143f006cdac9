"""The full-screen client, from its command to its end."""

from contextlib import suppress
from functools import partial

from prompt_toolkit.input import Input
from prompt_toolkit.output import Output

from parlour_client.commands import Command
from parlour_client.machine import Machine
from parlour_client.player import Player
from parlour_client.screens import visits
from parlour_client.screens.context import Context
from parlour_client.screens.home import be_at_home
from parlour_client.screens.naming import settle_name
from parlour_client.ui.dialogs import Cancelled, inform
from parlour_client.ui.shell import Quit, Shell
from parlour_client.ui.suspending import suspend


async def run_app(
    command: Command,
    player: Player,
    machine: Machine,
    input: Input | None = None,
    output: Output | None = None,
) -> None:
    context = Context(Shell(input, output, command.ascii, suspend=suspend), player)
    with suppress(Quit, Cancelled, EOFError):
        await context.shell.run(partial(_obey, context, command, machine))


async def _obey(context: Context, command: Command, machine: Machine) -> None:
    profile = context.player.profile
    if profile.trouble:
        await inform(context.shell, "Your profile", profile.trouble)
    await settle_name(context, command.name)
    if command.setup:
        await visits.play_solo(context, machine.solo, command.setup)
    elif command.address:
        await visits.join(context, command.address, command.code)
    elif command.verb == "host":
        await visits.host(context, machine)
    else:
        await be_at_home(context, machine, to_join=command.verb == "join")

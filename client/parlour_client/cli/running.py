"""The `parlour` command."""

import asyncio
import os
import signal
import subprocess
import sys
from contextlib import suppress

from parlour_client.cli.arguments import read_command
from parlour_client.local.detached import module_command
from parlour_client.local.local_door import LocalDoor
from parlour_client.local.local_server import SoloServer
from parlour_client.local.machine import Machine
from parlour_client.local.user import User
from parlour_client.net.dial import CannotConnect
from parlour_client.net.link import LinkLost
from parlour_client.profile import DamagedProfile, OwnProfile
from parlour_client.ui.glyphs import terminal_has_unicode
from parlour_client.visit.command import Command
from parlour_protocol.refusal import Refusal
from parlour_system.flags import PASSWORD_VARIABLE
from parlour_system.folders import home

IN_THE_SERVER = {
    "arena": module_command("parlour_server.arena"),
    **{verb: [*module_command("parlour_server.backup"), verb] for verb in ("backup", "restore")},
}


def main() -> None:
    if in_server := IN_THE_SERVER.get("".join(sys.argv[1:2])):
        os.environ.pop(PASSWORD_VARIABLE, None)  # A bot can read its parent's environment too.
        line = [*in_server, *sys.argv[2:]]
        sys.exit(subprocess.call(line) if sys.platform == "win32" else os.execv(line[0], line))
    command = read_command()
    command.plain |= not (os.isatty(0) and os.isatty(1)) or os.environ.get("TERM") == "dumb"
    command.ascii |= not terminal_has_unicode()
    try:
        user = User(
            OwnProfile(home()),
            password=command.password,
            tls=command.tls,
            server_key=command.server_key,
            carry_code=command.carry_code,
        )
        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(_run(command, user))
        sys.stdout.flush()
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        os._exit(0)
    except (CannotConnect, Refusal, LinkLost, DamagedProfile) as error:
        sys.exit(str(error))
    if user.profile.trouble:
        print(user.profile.trouble, file=sys.stderr)
    if command.setup and user.parting_words:
        print(*user.parting_words, sep="\n")


async def _run(command: Command, user: User) -> None:
    # Being told to stop unwinds like Ctrl-C, so that the terminal is given back clean.
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task is not None
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(task.cancel))
    solo = SoloServer(home(), () if command.verb == "host" else command.server_flags)
    machine = Machine(solo, command.hosting(home()))
    if command.verb == "analyse":
        from parlour_client.cli.games_as_text import read_analysis

        command.analyse = await read_analysis(command, solo)
    if command.setup:
        solo.launch()
    if command.ssh:
        machine.door = LocalDoor(machine.hosting.folder, command.ssh_host, command.ssh_port)
    # Only now, so that the server starts up while these are loading.
    if command.verb == "ssh":
        from parlour_client.ssh.opening import keep_door_open

        await keep_door_open(command, home())
    elif command.verb == "moderate":
        from parlour_client.cli.moderate import moderate

        await moderate(machine.hosting.folder, command.given)
    elif command.analyse and "json" in command.given:
        from parlour_client.cli.games_as_text import print_analysis

        await print_analysis(command.analyse, solo)
    elif command.verb == "export":
        from parlour_client.cli.games_as_text import print_games

        await print_games(command, user, solo)
    elif command.verb == "bot":
        from parlour_client.cli.bot import seat_bot

        await seat_bot(command)
    elif command.verb == "web":
        from parlour_client.cli.web import play_in_browser

        await play_in_browser(user, command.name, solo)
    elif command.plain:
        from parlour_client.plain.app import run_plain

        await run_plain(command, user, machine)
    else:
        from parlour_client.screens.app import run_app

        await run_app(command, user, machine)

"""The `parlour-server` command."""

import argparse
import asyncio
import errno
import logging
import sys

from parlour_protocol.refusal import Refusal
from parlour_protocol.text import clean
from parlour_server import process
from parlour_server.ai import OPPONENTS
from parlour_server.core.storage.database import StoreError
from parlour_server.core.storage.opening import advice_for_a_full_disk
from parlour_server.data_folder import FolderBusy
from parlour_server.free_name import free_name
from parlour_server.limits import Limits
from parlour_server.network.listener import CannotListen, Listener
from parlour_server.server import running, until_idle
from parlour_server.settings import Settings
from parlour_system.flags import add_server_flags, add_version_flag, take_password
from parlour_system.folders import FOLDER_BUSY, HOST_KEY_FILE
from parlour_system.open_files import raise_file_limit
from parlour_system.qr import qr_lines

if sys.platform == "win32":
    from asyncio import run
else:
    from uvloop import run

log = logging.getLogger("parlour")

_LIMIT_FLAGS = {"rate_limit": "messages_a_second", "max_per_address": "per_address"}


def main() -> None:
    parser = argparse.ArgumentParser(
        "parlour-server", description="Host Parlour's games for the local network."
    )
    add_version_flag(parser)
    add_server_flags(parser)
    parser.add_argument("--until-idle", action="store_true", help="stop when no one is connected")
    parser.add_argument("--solo", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument(
        "--free-name",
        metavar="NAME",
        help="let the next player who asks have this name and its games, then exit; "
        "the server can be running",
    )
    given = {flag: value for flag, value in vars(parser.parse_args()).items() if value is not None}
    name_to_free = given.pop("free_name", None)
    password = take_password(parser, given)
    limits = {limit: given.pop(flag) for flag, limit in _LIMIT_FLAGS.items() if flag in given}
    settings = Settings(**given, password=password, limits=Limits(**limits))

    process.start_log(settings.until_idle and not sys.stdout.isatty())
    try:
        if name_to_free is None:
            run(_serve(settings))
        else:
            free_name(settings.data, name := clean(name_to_free)[:100])
            print(f"The next player to join as {name} gets that name, with its games.")
    except FolderBusy as error:
        parser.exit(FOLDER_BUSY, f"{error}\n")
    except (CannotListen, StoreError, Refusal) as error:
        sys.exit(str(error))
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            sys.exit(advice_for_a_full_disk(settings.data))
        sys.exit(f"Cannot use the folder {settings.data} ({error.strerror}). Try another --data.")
    except KeyboardInterrupt:
        pass


async def _serve(settings: Settings) -> None:
    raise_file_limit()
    process.favour_the_event_loop()
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    process.on_stop_signal(lambda: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
    async with running(settings) as listener:
        print(_banner(listener, settings), flush=True)
        if settings.until_idle:
            idle = asyncio.create_task(until_idle(listener))
            idle.add_done_callback(lambda _: stop.set())
        await stop.wait()
    log.info("Stopped. Games in progress go on at the next start.")
    process.end_now()


def _banner(listener: Listener, settings: Settings) -> str:
    ways = listener.invitations.now()
    first, *others = zip(*filter(None, (ways.links, ways.commands)), strict=True)
    lines = [f"Parlour is listening on {listener.url(listener.bound[0])}", ""]
    if ways.links and not settings.until_idle and "utf" in sys.stdout.encoding.lower():
        style = "\x1b[97;40m{}\x1b[0m" if sys.stdout.isatty() else "{}"
        lines += [*(style.format(line) for line in qr_lines(ways.links[0])), ""]
    lines.append(f"Friends join with{' the password and' if settings.password else ''}:")
    lines += [f"    {way}" for way in first]
    if others:
        lines += ["If that does not reach it:", *(f"    {'  or  '.join(each)}" for each in others)]
    if ways.links:
        lines += ["", f"For a TV: {ways.links[0]}{ways.screen}"]
    if listener.certificate:
        lines += ["", "Terminals know this server by its key:", f"    {listener.certificate.key}"]
    lines += [f"\n{words}" for opponent in OPPONENTS.values() if (words := opponent.handicap())]
    lines += [
        "",
        f"Games are kept in {settings.data}, and the host's key in {HOST_KEY_FILE} there.",
    ]
    return "\n".join([*lines, "Ctrl-C stops the server.", ""])

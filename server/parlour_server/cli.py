"""The `parlour-server` command."""

import argparse
import asyncio
import io
import logging
import signal
import sys

from parlour_protocol.flags import add_server_flags
from parlour_protocol.folders import FOLDER_BUSY
from parlour_server.network.listener import CannotListen, Listener
from parlour_server.server import FolderBusy, running, until_idle
from parlour_server.settings import Settings
from parlour_server.store.database import StoreError

if sys.platform == "win32":
    from asyncio import run
else:
    from uvloop import run

log = logging.getLogger("parlour")


def main() -> None:
    parser = argparse.ArgumentParser(
        "parlour-server", description="Host Parlour's games for the local network."
    )
    add_server_flags(parser)
    parser.add_argument("--until-idle", action="store_true", help="stop when no one is connected")
    given = {flag: value for flag, value in vars(parser.parse_args()).items() if value is not None}
    settings = Settings(**given)

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Names come in any script.
    logging.basicConfig(stream=sys.stdout, format="%(asctime)s  %(message)s", datefmt="%H:%M:%S")
    log.setLevel(logging.INFO)
    try:
        run(_serve(settings))
    except FolderBusy as error:
        parser.exit(FOLDER_BUSY, f"{error}\n")
    except (CannotListen, StoreError) as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Cannot use the folder {settings.data} ({error.strerror}). Try another --data.")
    except KeyboardInterrupt:
        pass


async def _serve(settings: Settings) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        # Unlike `loop.add_signal_handler`, this exists on Windows.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with running(settings) as listener:
        print(_banner(listener), flush=True)
        if settings.until_idle:
            idle = asyncio.create_task(until_idle(listener))
            idle.add_done_callback(lambda _: stop.set())
        await stop.wait()
    log.info("Stopped. Games in progress go on at the next start.")


def _banner(listener: Listener) -> str:
    first, *others = listener.invitations()
    lines = [f"Parlour is listening on {listener.url(listener.bound[0])}", ""]
    lines += ["Friends join with:", f"    {first}"]
    if others:
        lines += ["If that does not reach it:", *(f"    {other}" for other in others)]
    return "\n".join([*lines, "", "Ctrl-C stops the server.", ""])

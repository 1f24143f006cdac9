"""`parlour web`: solo play in this machine's browser."""

import webbrowser
from contextlib import suppress
from threading import Thread

from parlour_client.local.local_server import SoloServer
from parlour_client.local.user import User
from parlour_client.net.dial import CannotConnect, dial
from parlour_protocol import replies, requests


async def play_in_browser(user: User, name: str | None, solo: SoloServer) -> None:
    profile = user.profile
    user.name = profile.take_name(name) if name else profile.take_any_name() or ""
    user.name = user.name or profile.take_name(profile.suggest_name() or "Player")
    connection = await user.connect(solo)
    try:
        # A code that works once, since any user of this machine can see a browser's arguments.
        carried = await connection.ask(requests.Carry(), replies.Carry)
    finally:
        await connection.close()
    link = f"{connection.address.link}/#solo&carry={carried.code}"
    print(f"Parlour opens in your browser. If it does not, open {link}")
    print("Ctrl-C ends it. Your games are kept.", flush=True)
    Thread(target=webbrowser.open, args=[link], daemon=True).start()  # Some wait for the browser.
    with suppress(CannotConnect):
        while True:  # The solo server stays for as long as someone is connected.
            socket, _ = await dial(connection.address, connection.security)
            await socket.wait_closed()

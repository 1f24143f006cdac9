"""What a player can do about their own name."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from parlour_client.screens.players.moderating import Moderating
from parlour_client.screens.results.player import show_player
from parlour_client.screens.visit_screen import VisitScreen
from parlour_client.ui.dialogs import Prompt, confirm, pick
from parlour_client.ui.field import Field
from parlour_client.visit import players
from parlour_protocol.phrases import phrase
from parlour_protocol.replies import Device


async def open_own_menu(screen: VisitScreen[Any]) -> None:
    connection, shell = screen.connection, screen.shell
    if (own := await screen.attempt(connection.devices())) is None:
        return

    async def set_pin() -> None:
        text = f"{phrase('pin.ask')} Leave it empty to have none."
        prompt = Prompt("Your PIN", text, Field(secret=True, longest=32), str.strip)
        if (pin := await shell.show(prompt)) is not None:
            await screen.report(
                connection.set_pin(pin), phrase("pin.set" if pin else "pin.removed")
            )

    async def sign_out(device: Device) -> None:
        text = f"{players.device_line(device)}. It will need your PIN or an approval. Sign it out?"
        if await confirm(shell, "Sign out", text):
            await screen.attempt(connection.sign_out(device.id))

    devices = {
        f"{number}. {players.device_line(each)}": partial(sign_out, each)
        for number, each in enumerate(own.devices, 1)
    }
    choices: dict[str, Callable[[], Awaitable[None]]] = {
        "Change my PIN…" if own.has_pin else "Set a PIN…": set_pin,
        "My page": partial(show_player, screen, connection.name),
        "My devices…": partial(pick, shell, "Choose one to sign it out", devices),
    }
    await pick(shell, connection.name, choices | Moderating(screen).changes_to(connection.name))

"""The line in which a player talks."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from parlour_client.net.dial import CannotConnect
from parlour_client.net.link import LinkLost
from parlour_client.screens.visit_screen import VisitScreen
from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas
from parlour_client.ui.field import Field
from parlour_client.ui.keys import Key, key
from parlour_protocol.refusal import Refusal
from parlour_protocol.text import MAX_CHAT


class ChatLine:
    """It stays open after Enter, so that no line of a message can fall through to the board."""

    def __init__(self, screen: VisitScreen[Any], send: Callable[[str], Awaitable[object]]) -> None:
        self.is_open = False
        self.field = Field(longest=MAX_CHAT)
        self._screen, self._send = screen, send
        self._sending: set[asyncio.Task[None]] = set()

    def open(self) -> None:
        self.is_open = True

    def keys(self) -> list[Key]:
        return [key("enter", "send", self._enter), key("escape", "stop talking", self._close)]

    def draw(self, canvas: Canvas, my_turn: bool = False) -> None:
        self.field.placeholder = "It is your turn: Esc to play" if my_turn else "Say something"
        self.field.draw(canvas.part(canvas.put(1, 0, "Say › ", theme.ACCENT), 0))

    def _close(self) -> None:
        self.is_open = False

    def _enter(self) -> None:
        """The next line can be typed while this one is on its way."""
        if text := self.field.text.strip():
            self.field.clear()
            self._sending.add(task := asyncio.create_task(self._say(text)))
            task.add_done_callback(self._sending.discard)

    async def _say(self, text: str) -> None:
        try:
            await self._send(text)
        except (Refusal, LinkLost, CannotConnect) as error:
            self._screen.complain(str(error))
            self.field.paste("" if self.field.text else text)
        self._screen.shell.refresh()

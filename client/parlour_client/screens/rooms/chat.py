"""The line in which a player talks."""

from collections.abc import Awaitable, Callable

from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas
from parlour_client.ui.field import Field
from parlour_client.ui.keys import Key, key
from parlour_protocol.text import MAX_CHAT


class ChatLine:
    """It stays open after Enter, so that no line of a message can fall through to the board."""

    def __init__(self, send: Callable[[str], Awaitable[object]]) -> None:
        self.is_open = False
        self.field = Field(longest=MAX_CHAT)
        self._send = send

    def open(self) -> None:
        self.is_open = True

    def keys(self) -> list[Key]:
        return [key("enter", "send", self._enter), key("escape", "stop talking", self._close)]

    def draw(self, canvas: Canvas, my_turn: bool = False) -> None:
        self.field.placeholder = "It is your turn: Esc to play" if my_turn else "Say something"
        self.field.draw(canvas.part(canvas.put(1, 0, "Say › ", theme.ACCENT), 0))

    def _close(self) -> None:
        self.is_open = False

    async def _enter(self) -> None:
        if self.field.text.strip() and await self._send(self.field.text):
            self.field.clear()

"""The line in which a player talks to the room."""

from parlour_client.screens.context import Visit
from parlour_client.screens.teller import Teller
from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas
from parlour_client.ui.field import Field
from parlour_client.ui.keys import Key, key
from parlour_client.ui.screen import Screen
from parlour_protocol.replies import Chat
from parlour_protocol.text import MAX_CHAT


class ChatLine:
    """It stays open after Enter, so that no line of a message can fall through to the board."""

    def __init__(self, visit: Visit, screen: Screen[str | None], teller: Teller) -> None:
        self.is_open = False
        self.field = Field(longest=MAX_CHAT)
        self._visit = visit
        self._screen = screen
        self._teller = teller
        self._last_heard = 0

    def open(self) -> None:
        self.is_open = True

    def hear(self, *lines: Chat) -> None:
        for line in lines:
            if line.id > self._last_heard:  # After a reconnection the recent lines come again.
                self._last_heard = line.id
                self._teller.log.append((theme.SPEECH, f"{line.name}: {line.text}"))

    def keys(self) -> list[Key]:
        return [key("enter", "send", self._send), key("escape", "back to the game", self._close)]

    def draw(self, canvas: Canvas, my_turn: bool) -> None:
        self.field.placeholder = "It is your turn: Esc to play" if my_turn else "Say something"
        self.field.draw(canvas.part(canvas.put(1, 0, "Say › ", theme.ACCENT), 0))

    def _close(self) -> None:
        self.is_open = False

    async def _send(self) -> None:
        if not self.field.text.strip():
            return
        if await self._visit.attempt(self._screen, self._visit.connection.chat(self.field.text)):
            self.field.clear()

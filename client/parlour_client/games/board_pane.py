"""What the panes of boards share: digits that play, and a cursor."""

from abc import abstractmethod
from typing import ClassVar

from parlour_client.games.pane import Pane
from parlour_client.games.scene import View
from parlour_client.ui.keys import Key, arrows, key


class BoardPane(Pane[View]):
    has_nine_places: ClassVar[bool] = False  # So that its digits can lie as on a number pad.

    @abstractmethod
    def digit_keys(self) -> list[Key]: ...

    @abstractmethod
    def move_cursor(self, dx: int, dy: int) -> None: ...

    @abstractmethod
    async def play_at_cursor(self) -> None: ...

    def keys(self) -> list[Key]:
        layout = [key("#", "number pad layout", self._switch_layout, 0)] * self.has_nine_places
        if not self.scene.my_turn:
            return layout
        here = key(("enter", " "), "play here", self.play_at_cursor)
        return [*self.digit_keys(), arrows("move", self.move_cursor), here, *layout]

    def _switch_layout(self) -> None:
        with self.scene.profile.change() as memory:
            memory.numpad = not memory.numpad

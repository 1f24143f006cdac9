"""What the panes of boards share: digits that play, and a cursor."""

from abc import abstractmethod

from parlour_client.games.pane import Pane
from parlour_client.games.scene import View
from parlour_client.ui.keys import Key, arrows, key


class BoardPane(Pane[View]):
    @abstractmethod
    def digit_keys(self) -> list[Key]: ...

    @abstractmethod
    def move_cursor(self, dx: int, dy: int) -> None: ...

    @abstractmethod
    async def play_at_cursor(self) -> None: ...

    def keys(self) -> list[Key]:
        here = key(("enter", " "), "play here", self.play_at_cursor)
        return [*self.digit_keys(), arrows("move", self.move_cursor), here] * self.scene.my_turn

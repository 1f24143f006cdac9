"""What the panes of the two boards share: the prompt, and the layout of the digits."""

from parlour_client.games.words import View
from parlour_client.screens.games.pane import Pane
from parlour_client.ui.keys import Key, key
from parlour_protocol.games.tictactoe import MARKS


class BoardPane(Pane[View]):
    def layout_key(self) -> Key:
        return key("#", "number pad layout", self._switch_layout, 0)

    def prompt(self) -> str:
        assert self.scene.you is not None
        mark = MARKS[self.scene.you]
        return f"{mark} to move" if self.scene.one_keyboard else f"Your turn: you are {mark}"

    def _switch_layout(self) -> None:
        with self.controls.profile.change() as memory:
            memory.numpad = not memory.numpad

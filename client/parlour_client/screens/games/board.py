"""What the panes of the two boards share: the layout of the digits."""

from parlour_client.games.scene import View
from parlour_client.screens.games.pane import Pane
from parlour_client.ui.keys import Key, key


class BoardPane(Pane[View]):
    def layout_key(self) -> Key:
        return key("#", "number pad layout", self._switch_layout, 0)

    def _switch_layout(self) -> None:
        with self.controls.profile.change() as memory:
            memory.numpad = not memory.numpad

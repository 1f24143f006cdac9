"""What both kinds of tic-tac-toe share: nine places, whose digits can lie as on a number pad."""

from typing import Any

from parlour_client.games.board_pane import BoardPane
from parlour_client.games.scene import Scene, View
from parlour_client.games.words import BoardWords, Move
from parlour_client.ui.keys import Key, key
from parlour_protocol.phrases import phrase

_NUMPAD = (7, 8, 9, 4, 5, 6, 1, 2, 3)


def digit_of(scene: Scene[Any], place: int) -> int:
    """It is its own inverse, so it also gives a digit's place."""
    return _NUMPAD[place - 1] if scene.profile.memory.numpad else place


def place_name(place: int) -> str:
    return phrase(f"place.{place}")


class NinePlacesWords(BoardWords[View]):
    def short_name(self, move: Move, scene: Scene[View]) -> str:
        return "".join(str(digit_of(scene, place)) for place in move.values())


class NinePlacesPane(BoardPane[View]):
    def keys(self) -> list[Key]:
        return [*super().keys(), key("#", "number pad layout", self._switch_layout, 0)]

    def _switch_layout(self) -> None:
        with self.scene.profile.change() as memory:
            memory.numpad = not memory.numpad

"""Nim on a `ui/canvas.py` of 51x19 or more. For a cursor, inherit from `BoardPane`.

`draw_marks` shows a hint or a review. A character beyond ASCII needs a stand-in in `ui/glyphs.py`.
"""

from parlour_protocol.games.nim import View

from parlour_client.games.pane import Pane
from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas
from parlour_client.ui.keys import Key, digits


class NimPane(Pane[View]):
    def draw(self, canvas: Canvas) -> None:
        sticks = " ".join("█" * self.view.sticks)
        canvas.middle(len(sticks), 5).lines(0, 0, [sticks] * 5, theme.GOLD)
        for take in (1, 2, 3):
            spot = canvas.middle(30, 9).part(10 * take - 10, 7, 10, 2)
            spot.centre(0, f"Take {take}", theme.DIM)
            self.draw_marks(spot, {"take": take})

    def keys(self) -> list[Key]:
        take = digits("take", lambda digit: self.controls.move({"take": digit}), last=3)
        return [take] if self.scene.my_turn else []


PANE = NimPane

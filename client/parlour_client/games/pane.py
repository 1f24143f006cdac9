"""The part of a room's screen that a game draws, and the keys that play it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from importlib import import_module
from typing import Any, ClassVar, Generic, Protocol

from parlour_client.games.scene import Scene, View
from parlour_client.games.words import Move, Words
from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas, Line, Span
from parlour_client.ui.field import Field
from parlour_client.ui.keys import Key
from parlour_protocol.events import Event
from parlour_protocol.numbers import TYPED_IN_NUMBERS


class Controls(Protocol):
    """What a pane can do to the room around it."""

    async def move(self, move: Move) -> bool:
        """Whether the move was made."""

    async def leave(self) -> None: ...

    async def told_all(self) -> None:
        """Wait until no event is pending."""

    def skip(self) -> None:
        """Tell the pending events at once."""

    def complain(self, message: str) -> None: ...


class Pane(ABC, Generic[View]):
    """The server settles a move at once. A pane can ask for its events to be told one by one."""

    # The terminal, which leaves a pane 51 by 19. On Windows one of 80 columns counts as 79.
    needs: ClassVar[tuple[int, int]] = 79, 23
    colours: ClassVar[tuple[str, ...]] = theme.SIDES  # Of a board's two sides.

    def __init__(self, words: Words[View], scene: Scene[View], controls: Controls) -> None:
        self.words = words
        self.scene = scene
        self.controls = controls
        self.pending: list[Event] = []  # Not yet told.
        self.revealed: list[Event] = []  # Told, of those that were pending together.
        self.marks: list[tuple[Move, Span]] = []  # Moves that a hint or a review points out.
        self.told = scene.view  # The last view of which all has been told.

    @property
    def view(self) -> View:
        return self.scene.view

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def keys(self) -> list[Key]:
        """For a player with a seat, while the game runs."""

    def update(self, scene: Scene[View]) -> None:
        self.scene = scene
        self.marks = []

    def suggest(self, move: Move) -> None:
        self.marks = [(move, (theme.GOOD, "!"))]

    def point_out(self, cells: list[Move]) -> None:
        """Those that a reason speaks of."""
        marked = [move for move, _ in self.marks]
        self.marks += [(cell, (theme.GOLD, "*")) for cell in cells if cell not in marked]

    def draw_marks(self, spot: Canvas, move: Move) -> None:
        for marked, (style, sign) in self.marks:
            if marked == move:
                spot.centre(spot.height // 2, f" {sign} ", f"{style} reverse")

    def field(self) -> Field | None:
        return None

    def pause_before(self, event: Event) -> float:
        return 0

    def suspense(self) -> str:
        """The banner while events are pending."""
        return ""

    def seat_figure(self, seat: int) -> str:
        """A number beside a seat's name."""
        return ""

    def seat_notes(self, seat: int, most: int) -> list[Line]:
        """Up to so many lines under a seat's name."""
        return []

    async def enter(self, field: Field, read: Callable[[str], Move] | None = None) -> None:
        """Make the move that was typed."""
        typed = field.text
        field.clear()
        try:
            move = read(typed) if read else self.words.read(typed, self.scene)
        except ValueError as error:
            self.controls.complain(str(error))
        else:
            await (self.controls.leave() if move is None else self.controls.move(move))


def pane_type(scene: Scene[Any]) -> type[Pane[Any]]:
    """The `PANE` of the game's folder, unless its `VARIANTS` has one for the rules in force."""
    module = import_module(f"{__package__}.{scene.about.name}.pane")
    variants: dict[str, type[Pane[Any]]] = getattr(module, "VARIANTS", {})
    return next((variants[choice] for choice in scene.variant if choice in variants), module.PANE)


def number_field() -> Field:
    return Field(begins_with=TYPED_IN_NUMBERS, longest=24)


def draw_entry(canvas: Canvas, y: int, label: str, field: Field) -> None:
    inside = canvas.part(0, y, None, 3).middle(26, 3).frame(theme.ACCENT, title=label)
    field.draw(inside.part(1, 0, inside.width - 2))

"""The part of a room's screen that a game draws, and the keys that play it."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from parlour_client.games.words import Scene, View
from parlour_client.profile import Profile
from parlour_client.ui.canvas import Canvas, Line
from parlour_client.ui.field import Field
from parlour_client.ui.keys import Key


@dataclass(frozen=True)
class Controls:
    """What a pane can do to the room around it."""

    move: Callable[[dict[str, Any]], Awaitable[bool]]  # Whether the move was made.
    complain: Callable[[str], None]
    profile: Profile


class Pane(ABC, Generic[View]):
    needs: ClassVar[tuple[int, int]] = 80, 23  # The terminal, which leaves a pane 52 by 19.

    def __init__(self, scene: Scene[View], controls: Controls) -> None:
        self.scene = scene
        self.controls = controls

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

    def field(self) -> Field | None:
        return None

    def prompt(self) -> str:
        """What to say when it is the player's turn."""
        return "Your turn"

    def seat_note(self, seat: int) -> Line:
        """A line under a seat's name."""
        return ""

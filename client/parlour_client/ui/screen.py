"""What every screen is: something to draw, a table of keys, and at last a result."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable
from typing import Generic, TypeVar

from parlour_client.ui import theme
from parlour_client.ui.canvas import Action, Canvas, Line, Span, shorten
from parlour_client.ui.field import Field
from parlour_client.ui.keys import Key

Result = TypeVar("Result")


class Screen(ABC, Generic[Result]):
    # A dialog is drawn over the screen below it.
    is_dialog = False
    dialog_width = 46  # The least that it can do with.
    # Whether a letter waits a moment before it acts, in case it begins a word.
    guards_words = False

    def __init__(self) -> None:
        self.notice: Span | None = None  # Shown above the footer until the next key.
        self.results: list[Result] = []

    @abstractmethod
    def draw(self, canvas: Canvas) -> None:
        """Draw all between the title and the footer."""

    @abstractmethod
    def keys(self) -> list[Key]:
        """The keys that work now."""

    def title(self) -> Line:
        return ""

    def corner(self) -> Line:
        return ""

    def needs(self) -> tuple[int, int]:
        """The smallest terminal that will do."""
        return 60, 20

    def dialog_area(self, canvas: Canvas) -> Canvas:
        """The part that a dialog may cover."""
        return canvas

    def field(self) -> Field | None:
        """Where typed text goes, if anywhere."""
        return None

    async def opening(self) -> None:
        """Something to do before the first key."""

    async def attend(self) -> None:
        """Something to do, if need be, after each key and each refresh."""

    def paste(self, text: str) -> Awaitable[None] | None:
        if field := self.field():
            field.paste(text)
        return None

    def stray_letter(self) -> Action | None:
        """What to do about a letter that is no key here."""
        return None

    def hear_words(self, text: str) -> None:
        """Words were typed where there is nowhere to put them."""
        self.notice = (
            theme.BOLD,
            f"“{shorten(text, 20)}” was not taken as keys. Press one at a time.",
        )

    def complain(self, message: str) -> None:
        self.notice = theme.BAD, message

    def finish(self, result: Result) -> None:
        self.results.append(result)

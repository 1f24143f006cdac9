"""What has been typed and not yet handled, and telling a key from the beginning of a word."""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import NamedTuple

from parlour_client.ui.key_reader import Paste

MOST_WAITING = 500
SECONDS_TO_SECOND_LETTER = 0.3
SECONDS_TO_END_OF_WORDS = 0.7


class Click(NamedTuple):
    x: int
    y: int


Typed = str | Paste | Click


class Typeahead:
    def __init__(self) -> None:
        self._waiting: deque[tuple[Typed, float]] = deque()
        self._changed = asyncio.Event()
        self._is_woken = False
        self._taken: Typed = ""
        self._taken_at = 0.0  # When that was typed,
        self._gap = 0.0  # and how long after another letter.

    def put(self, typed: Typed) -> None:
        if len(self._waiting) < MOST_WAITING or typed == "c-c":
            self._waiting.append((typed, monotonic()))
            self._changed.set()

    def put_back(self, typed: Typed) -> None:
        self._waiting.appendleft((typed, self._taken_at))

    @contextmanager
    def set_aside(self) -> Iterator[None]:
        """Keep what was typed ahead from a screen that came unasked. An error drops it."""
        is_giving_up = any(typed in ("c-c", "escape") for typed, _ in self._waiting)
        held = [] if is_giving_up else [self._waiting.pop() for _ in range(len(self._waiting))]
        yield
        self._waiting.extendleft(held)

    def wake(self) -> None:
        self._is_woken = True
        self._changed.set()

    async def take(self) -> Typed | None:
        """None after a `wake`."""
        while not (self._waiting or self._is_woken):
            self._changed.clear()
            await self._changed.wait()
        self._is_woken = False
        if not self._waiting:
            return None
        typed, at = self._waiting.popleft()
        is_second_letter = _is_letter(self._taken) and _is_letter(typed) and typed != self._taken
        self._gap = at - self._taken_at if is_second_letter else 0
        self._taken, self._taken_at = typed, at
        return typed

    async def begins_word(self, letter: str) -> bool:
        """Whether more follows this letter as it would in a word. `rr` is a key, twice."""
        # Someone who may be typing a word slowly is given as long again for their next letter.
        slow = 1.5 * self._gap if self._gap < SECONDS_TO_END_OF_WORDS else 0
        following = await self._peek(0, max(SECONDS_TO_SECOND_LETTER, slow))
        if following == letter:
            following = await self._peek(1, SECONDS_TO_SECOND_LETTER)
        return (
            len(following) == 1
            and following != letter
            and (following.isalpha() or following in " '")
        )

    async def take_words(self) -> str:
        """Up to a pause, or up to an Enter, which goes with them."""
        text = ""
        while len(following := await self._peek(0, SECONDS_TO_END_OF_WORDS)) == 1:
            text += following
            await self.take()
        if following == "enter":
            await self.take()
        return text

    async def drop_until_quiet(self) -> None:
        """What is being typed was meant for a screen that has gone."""
        while True:
            await asyncio.sleep(SECONDS_TO_END_OF_WORDS)
            if not self._waiting or any(typed == "c-c" for typed, _ in self._waiting):
                break
            self._waiting.clear()
        self._waiting = deque(each for each in self._waiting if each[0] == "c-c")

    async def _peek(self, index: int, seconds: float) -> str:
        """A key that waits, or nothing if it does not come so soon after the one before it."""
        due = (self._waiting[index - 1][1] if index else self._taken_at) + seconds
        with suppress(TimeoutError):
            async with asyncio.timeout(due - monotonic()):
                while len(self._waiting) <= index:
                    self._changed.clear()
                    await self._changed.wait()
        if len(self._waiting) <= index:
            return ""
        typed, at = self._waiting[index]
        return typed if isinstance(typed, str) and at <= due else ""


def _is_letter(typed: Typed) -> bool:
    return isinstance(typed, str) and len(typed) == 1 and typed.isalpha()

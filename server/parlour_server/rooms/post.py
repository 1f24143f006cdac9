"""Everything sent waits here for the commit, so that people only ever see what is stored.

One commit serves all the requests of a turn of the event loop.
"""

import logging
from collections.abc import Callable
from typing import Protocol

from msgspec import Struct

from parlour_protocol.replies import Error, Reply, Welcome
from parlour_server.rooms.clock import Clock
from parlour_server.store.database import Database, StoreError
from parlour_server.store.players import Player

log = logging.getLogger("parlour")


class Link(Protocol):
    """A connection, as the rooms see it."""

    address: str
    player: Player | None

    def deliver(self, reply: Reply) -> None: ...

    def hang_up(self, code: str, message: str) -> None: ...


class Asker(Struct):
    """Where the answer to a request goes."""

    link: Link
    ref: int | None


class Post:
    def __init__(self, database: Database, clock: Clock, put_back: Callable[[str], None]) -> None:
        self._database = database
        self._clock = clock
        self._put_back = put_back
        self._letters: list[tuple[Link, Reply, bool]] = []
        self._rooms: set[str] = set()
        self._journal: list[str] = []
        self._due = False
        self.is_saving = True

    def push(self, link: Link, reply: Reply) -> None:
        self._letters.append((link, reply, False))
        if not self._due:
            self._schedule()

    def answer(self, asker: Asker, reply: Reply) -> None:
        reply.ref = asker.ref
        self._letters.append((asker.link, reply, True))
        if not self._due:
            self._schedule()

    def touch(self, room: str) -> None:
        """Note a room that must be put back if the commit fails."""
        self._rooms.add(room)
        if not self._due:
            self._schedule()

    def note(self, line: str) -> None:
        """For the log, which too should tell only what is stored."""
        self._journal.append(line)
        if not self._due:
            self._schedule()

    def flush(self) -> None:
        self._due = False
        try:
            self._database.commit()
        except StoreError as error:
            self.abandon(error)
            return
        if self._rooms and not self.is_saving:
            log.info("Saving works again.")
            self.is_saving = True
        letters, self._letters = self._letters, []
        self._rooms.clear()
        for link, reply, _ in letters:
            link.deliver(reply)
        if self._journal:
            log.info("%s", "\n".join(self._journal))
            self._journal.clear()

    def abandon(self, error: StoreError) -> Error:
        """Undo what could not be saved. Returns the refusal."""
        if self.is_saving:
            log.error("Could not save (%s). Moves are refused until that is mended.", error)
            self.is_saving = False
        message = f"The server could not save that ({error}). Its host should check the disk."
        self.undo("not_saved", message)
        return Error("not_saved", message)

    def undo(self, code: str, message: str) -> None:
        """Undo all since the last commit, and refuse every request that it held."""
        self._database.rollback()
        self._journal.clear()
        letters, self._letters = self._letters, []
        rooms, self._rooms = self._rooms, set()
        for room in rooms:
            self._put_back(room)
        for link, reply, is_answer in letters:
            if is_answer:
                link.deliver(Error(code, message, ref=reply.ref))
            if isinstance(reply, Welcome):
                link.hang_up(code, message)

    def _schedule(self) -> None:
        self._due = True
        self._clock.call_soon(self.flush)

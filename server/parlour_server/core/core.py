"""The parts that every feature uses."""

from collections.abc import Callable, Mapping
from functools import partial
from sqlite3 import Connection
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from parlour_server.ai.opponent import AnyOpponent
from parlour_server.ai.thinker import Done, Thinker, Thought
from parlour_server.core.clock import Clock
from parlour_server.core.disk import Disk
from parlour_server.core.dispatch import Dispatch
from parlour_server.core.later_answers import LaterAnswers
from parlour_server.core.online import Online
from parlour_server.core.outbox import Outbox
from parlour_server.core.storage.database import Database
from parlour_server.core.throttle import Throttle
from parlour_server.core.timers import Timers, Wanted
from parlour_server.core.transaction import Transaction
from parlour_server.games.chance import Chance
from parlour_server.settings import Settings
from parlour_system.rate_limit import RateLimit

R = TypeVar("R", bound=Struct)


class Core:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        disk: Disk,
        chance: Chance,
        opponents: Mapping[str, AnyOpponent],
        settings: Settings,
    ) -> None:
        self.database, self.clock, self.chance = database, clock, chance
        self.opponents, self.settings, self.limits = opponents, settings, settings.limits
        self.outbox = Outbox()
        self.transaction = Transaction(database, self.outbox, clock, disk)
        self.dispatch = Dispatch(self.transaction, self.outbox)
        self.online = Online(self.outbox, clock)
        self.thinker = Thinker(settings.think_ms / 1000, settings.ai_seed)
        self.later = LaterAnswers(self.transaction, self.outbox)
        self.dispatch.on_disconnect.append(self.later.stop)

    def read_apart(self, work: Callable[[Connection], object], done: Done) -> Thought:
        """For a query whose time grows with what is stored. It runs on a thread."""
        reading = partial(self.database.file.read_apart, work)
        return self.thinker.work_out(reading, done, is_brief=False)

    def timers(self, wanted: Callable[[str], Wanted]) -> Timers:
        return Timers(self.clock, self.transaction, wanted)

    def throttle(self, work: Callable[[], object]) -> Throttle:
        return Throttle(self.clock, self.transaction, work)

    def rate_limit(self, count: int, seconds: float = 60) -> RateLimit:
        return RateLimit(self.clock.now, count, seconds)


class Additions(list[Callable[..., dict[str, Any]]]):
    """Fields that higher features add to a reply of a lower one, which knows nothing of them."""

    def added_to(self, reply: R, *given: object) -> R:
        for fields in self:
            reply = replace(reply, **fields(*given))
        return reply

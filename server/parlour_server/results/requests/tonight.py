"""Tonight's table."""

from dataclasses import dataclass, field

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_server.core.core import Additions, Core
from parlour_server.core.dispatch import a_player, open_to
from parlour_server.core.peer import Caller
from parlour_server.results import tonight
from parlour_server.results.store.tonight import TonightStore


@dataclass
class Tonight:
    core: Core
    store: TonightStore
    fields: Additions = field(default_factory=Additions)

    @open_to(a_player)
    def tonight(self, caller: Caller, request: ask.Tonight) -> replies.Tonight:
        return self.so_far()

    def so_far(self) -> replies.Tonight:
        table = tonight.table(self.store, self.core.clock.date())
        return self.fields.added_to(replies.Tonight(table, []))

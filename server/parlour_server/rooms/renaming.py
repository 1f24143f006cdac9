"""What a rename, a merge or a delete does to the rooms."""

from dataclasses import dataclass

from msgspec.structs import replace

from parlour_protocol.refusal import Refusal
from parlour_server.core.peer import Player
from parlour_server.players.model.renames import without_names
from parlour_server.players.store.players import PlayerStore
from parlour_server.rooms.live import LiveRooms
from parlour_server.rooms.membership import Membership
from parlour_server.rooms.model import leaving
from parlour_server.rooms.model.change import Change
from parlour_server.rooms.model.renaming import renamed_record
from parlour_server.rooms.store.results import ResultKeeper


@dataclass
class Renaming:
    players: PlayerStore
    rooms: LiveRooms
    membership: Membership
    results: ResultKeeper

    def refresh(self) -> None:
        """Those that are only stored are renamed as they are read."""
        for room in list(self.rooms.by_code.values()):
            if (record := renamed_record(room.record, self.players.renames())) == room.record:
                continue
            change = Change(room).update(record=record)
            if len(change.room.people()) < len(room.people()):
                self.membership.close(room, "Its two players are now one.")
            else:
                self.rooms.apply(change)

    def before_merge(self, player: Player) -> None:
        if self.membership.is_held(player.id):
            raise Refusal("in_room", f"{player.name} is playing. Merge them after that game.")
        self.membership.step_out(player)

    def before_delete(self, player: Player) -> None:
        parked = map(self.rooms.find, self.membership.stored_rooms.parked_by(player.id))
        for room in filter(None, [*parked, *self.rooms.slow_games_of(player.id)]):
            self.rooms.apply(leaving.end_parked(room, player))

    def erase(self, _: int, names: list[str]) -> None:
        storage = self.membership.storage
        for room in filter(None, map(self.rooms.find, self.membership.stored_rooms.codes())):
            chat = tuple(replace(c, text=without_names(c.text, names)) for c in room.record.chat)
            if room.code in self.rooms.by_code and chat != room.record.chat:
                self.rooms.apply(Change(room).record(chat=chat))
            elif room.code not in self.rooms.by_code:
                storage.save_record(Change(room).record(chat=chat).room)
        self.results.rewrite_those_with(names, self.players.renames())

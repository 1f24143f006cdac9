"""Telling people how their slow games stand, wherever they are."""

from dataclasses import dataclass

from parlour_protocol import replies
from parlour_server.core.core import Core
from parlour_server.core.peer import Player
from parlour_server.rooms.live import LiveRooms
from parlour_server.rooms.model.change import Change
from parlour_server.rooms.model.views import slow_listings


@dataclass
class SlowGames:
    core: Core
    rooms: LiveRooms

    def arrived(self, player: Player, _: bool) -> None:
        if self.rooms.slow_games_of(player.id):
            self._push(player.id)

    def changed(self, change: Change) -> None:
        before, room = change.before, change.room
        if not room.record.days or (room.log, room.record.seats) == (
            before.log,
            before.record.seats,
        ):
            return
        for player in sorted((before.people() | room.people()) & self.core.online.peers.keys()):
            self._push(player)
            if before.running and (outcome := room.record.outcome) and not room.knows(player):
                seat = before.seats_of(player)[0]
                did = "won" if seat in outcome.winners else "lost" if outcome.winners else "drew"
                text = f"You {did} your slow game against {before.sitter(1 - seat).name}."
                self.core.online.tell(player, replies.Notice(text))

    def _push(self, player: int) -> None:
        listings = slow_listings(self.rooms.slow_games_of(player), player, self.core.clock.now())
        self.core.online.tell(player, replies.SlowGames(listings))

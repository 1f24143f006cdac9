"""What the runner needs of a way of playing."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from msgspec import convert

from parlour_server.core.core import Core
from parlour_server.core.timers import Wanted
from parlour_server.games import GAMES
from parlour_server.rooms.live import LiveRooms
from parlour_server.rooms.membership import Membership
from parlour_server.rooms.model.change import Change
from parlour_server.rooms.model.record import Sitter
from parlour_server.rooms.model.room import Room
from parlour_server.tournaments.live import LiveTournaments
from parlour_server.tournaments.model import progress
from parlour_server.tournaments.model.record import Entrant, Tournament

PAUSE_IN_PACES = 8  # About five seconds, at the usual pace.
LONGEST_PAUSE = 10


@dataclass
class Format(ABC):
    core: Core
    tournaments: LiveTournaments
    rooms: LiveRooms
    membership: Membership

    @abstractmethod
    def wanted(self, tournament: Tournament) -> Wanted:
        """What is to happen next, as things stand. So it also follows a restart."""

    @abstractmethod
    def room_changed(self, tournament: Tournament, change: Change) -> None:
        """One of its running rooms has, and this is inside that commit."""

    @abstractmethod
    def take_out(self, tournament: Tournament, place: int) -> None:
        """From their room, once they have withdrawn."""

    @abstractmethod
    def finish_room(self, room: Room) -> None:
        """The tournament has just ended."""

    def finish(self, tournament: Tournament) -> Tournament:
        """With the table as it stands."""
        rooms = self.rooms_of(tournament)
        ended = self.tournaments.apply(progress.finish(tournament, self.core.chance))
        for room in rooms:
            self.finish_room(room)
        return ended

    @property
    def pause(self) -> float:
        """The seconds for taking in a result."""
        return min(PAUSE_IN_PACES * self.core.settings.pace, LONGEST_PAUSE)

    def rooms_of(self, tournament: Tournament) -> list[Room]:
        return [
            self.rooms.by_code[code] for code in tournament.rooms() if code in self.rooms.by_code
        ]

    def is_available(self, player: int | None) -> bool:
        """An AI always is."""
        return player is None or (
            player in self.core.online.peers and not self.membership.is_held(player)
        )

    def unseated(self, tournament: Tournament) -> Iterator[int]:
        """Those who want to play, are there, and are at no table."""
        for place, each in enumerate(tournament.record.entrants):
            if not (each.room or each.paused or each.withdrawn) and self.is_available(each.player):
                yield place

    def new_room(self, tournament: Tournament, places: list[int], start: Any = None) -> Change:
        record, game = tournament.record, GAMES[tournament.record.game]
        how = {"clock": record.clock, "tournament": tournament.id, "start": start}
        sitters = [sitter_of(tournament, place) for place in places]
        return self.membership.bring_together(game, options_of(tournament), sitters, None, **how)


def sitter_of(tournament: Tournament, place: int) -> Sitter:
    entrant = tournament.record.entrants[place]
    return Sitter(entrant.name, entrant.player, entrant.level)


def seat_of(entrant: Entrant, room: Room) -> int | None:
    """A person is known by their id, since they may be renamed in the middle of a game."""
    for seat, sitter in enumerate(room.record.seats):
        is_theirs = sitter and sitter.player == entrant.player
        if sitter and is_theirs and (entrant.player or sitter.name == entrant.name):
            return seat
    return None


def options_of(tournament: Tournament) -> Any:
    return convert(tournament.record.options, GAMES[tournament.record.game].options_type)

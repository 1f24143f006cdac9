"""The tournaments that are not over, and the one way in which any tournament changes."""

import logging
from collections.abc import Callable
from functools import lru_cache

from msgspec import msgpack
from msgspec.structs import replace

from parlour_protocol.refusal import Refusal
from parlour_server.core.clock import Clock
from parlour_server.core.transaction import Transaction
from parlour_server.players.store.players import PlayerStore
from parlour_server.rooms.model.room import Room
from parlour_server.tournaments.model.progress import still_in
from parlour_server.tournaments.model.record import Pairing, Record, Tournament, renamed
from parlour_server.tournaments.store.tournaments import TournamentStore

log = logging.getLogger("parlour")

Listener = Callable[[Tournament, Tournament], None]  # Given it before and after.
_decode_pairing = msgpack.Decoder(Pairing).decode


class LiveTournaments:
    def __init__(
        self, store: TournamentStore, players: PlayerStore, transaction: Transaction, clock: Clock
    ) -> None:
        self._players = players
        self.by_id: dict[int, Tournament] = {}
        self.on_change: list[Listener] = []  # Told inside the commit.
        self._store = store
        self._transaction = transaction
        self._clock = clock
        self._finished = lru_cache(8)(self._load)
        transaction.on_end.append(self._forget_what_was_undone)
        for id in store.unfinished():
            try:
                self.by_id[id] = self._timed(self._load(id))
            except ValueError as error:
                log.error("Tournament %s cannot be restored, and is left as it is: %r", id, error)

    def owner_of(self, room: Room) -> int:
        """The player who has caused a room to be."""
        tournament = self.by_id.get(room.record.tournament or 0)
        return tournament.record.organiser if tournament else room.record.host

    def find(self, id: int) -> Tournament:
        return self.by_id.get(id) or self._finished(id)

    def read(self, stored: bytes) -> Record:
        return renamed(msgpack.decode(stored, type=Record), self._players.renames())

    def refresh_names(self) -> None:
        self._finished.cache_clear()
        for each in self.by_id.values():
            if (record := renamed(each.record, self._players.renames())) != each.record:
                self.apply(replace(each, record=record))

    def erase(self, _: int, names: list[str]) -> None:
        for name in names:
            for id, stored, ended in self._store.those_with(msgpack.encode(name)):
                self._store.save(id, msgpack.encode(self.read(stored)), ended)

    def entered_by(self, player: int) -> tuple[Tournament, int] | None:
        """The one that the player is still in, and their place among its entrants."""
        for tournament in self.by_id.values():
            place = tournament.place_of(player)
            if place is not None and place in still_in(tournament):
                return tournament, place
        return None

    def add(self, record: Record) -> Tournament:
        return self.apply(Tournament(self._store.add(), record))

    def apply(self, tournament: Tournament) -> Tournament:
        id, record = tournament.id, (tournament := self._timed(tournament)).record
        before, is_over = self.by_id.get(id), record.status == "over"
        others = {key: each for key, each in self.by_id.items() if key != id}
        live = others if is_over else self.by_id | {id: tournament}
        self._transaction.assign(self, by_id=live)
        if is_over and before and before.record.status == "open":
            self._store.remove(id)
        elif before is None or record != before.record:
            self._store.save(id, msgpack.encode(record), self._clock.date() if is_over else None)
        stored = before.pairings if before else ()
        for number, pairing in enumerate(tournament.pairings):
            if number >= len(stored) or pairing is not stored[number]:
                self._store.save_pairing(id, number, msgpack.encode(pairing))
        for listener in self.on_change:
            listener(before or tournament, tournament)
        return tournament

    def _timed(self, tournament: Tournament) -> Tournament:
        """Its clock counts only the time for which this server has been running it."""
        if not tournament.record.is_drop_in:
            return tournament
        now = self._clock.now()
        since = now if tournament.record.is_running else None
        return replace(tournament.with_record(used=tournament.elapsed(now)), since=since)

    def _load(self, id: int) -> Tournament:
        if (record := self._store.record(id)) is None:
            raise Refusal("no_game", f"There is no tournament {id} here. Check its number.")
        pairings = tuple(map(_decode_pairing, self._store.pairings(id)))
        return Tournament(id, self.read(record), pairings)

    def _forget_what_was_undone(self, committed: bool) -> None:
        if not committed:
            self._finished.cache_clear()

"""Showing a tournament to those who are in it, or have asked for it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from math import ceil

from msgspec.structs import replace

from parlour_protocol import replies
from parlour_protocol.vocabulary import TournamentCan
from parlour_server.core.core import Core
from parlour_server.core.peer import Peer, Player
from parlour_server.core.throttle import Throttle
from parlour_server.tournaments.live import LiveTournaments
from parlour_server.tournaments.model import absence, entry, terms, views
from parlour_server.tournaments.model.own_part import OwnParts
from parlour_server.tournaments.model.record import Tournament

SHORTEST_WAIT = 0.25
# A table and its readers both grow with the field. So does the wait, and with it the number of
# results that one push tells of.
WAIT_FOR_EACH_ENTRANT = 1 / 32


@dataclass
class TournamentFeed:
    core: Core
    tournaments: LiveTournaments
    forfeits_at: Mapping[int, Mapping[int, float]]

    def __post_init__(self) -> None:
        self._followers: dict[int, dict[Peer, None]] = {}  # Ordered sets.
        self._pushes: dict[int, Throttle] = {}
        self._latest: tuple[Tournament, replies.Tournament, OwnParts] | None = None

    def follow(self, peer: Peer, tournament: Tournament, after: int = 0) -> replies.Tournament:
        if tournament.record.status != "over":
            self._followers.setdefault(tournament.id, {})[peer] = None
        shown = self._as_seen_by(peer, tournament)
        if after:
            page = views.view(tournament, after)
            return replace(shown, pairings=page.pairings, next=page.next)
        return shown

    def unfollow(self, peer: Peer) -> None:
        for followers in self._followers.values():
            followers.pop(peer, None)

    def view(self, tournament: Tournament) -> replies.Tournament:
        (_, view, parts), record = self._worked_out(tournament), tournament.record
        people = (record.entrants[place] for place in sorted(parts.still_in))
        away = [e.name for e in people if e.player and e.player not in self.core.online.peers]
        if away and record.format == "timed":
            rows = [replace(row, paused=True) if row.name in away else row for row in view.players]
            view = replace(view, players=rows)
        return views.with_progress(replace(view, away=away, time_left=self._time_left(tournament)))

    def table(self, tournament: Tournament) -> list[replies.Entrant]:
        return self._worked_out(tournament)[1].players

    def came_or_went(self, player: Player) -> None:
        for tournament in self.tournaments.by_id.values():
            if player.id in _concerned(tournament):
                self.changed(tournament, tournament)
                if peer := self.core.online.peers.get(player.id):
                    self.core.outbox.push(peer, self._as_seen_by(peer, tournament))

    def changed(self, before: Tournament, tournament: Tournament) -> None:
        id, record = tournament.id, tournament.record
        if record.status != before.record.status:  # At once, but after the state of the last move.
            self.core.clock.call_soon(
                partial(self.core.transaction.run, self._push, id, tournament)
            )
            return
        if id not in self._pushes:
            self._pushes[id] = self.core.throttle(partial(self._push, id))
        self._pushes[id].within(max(SHORTEST_WAIT, len(record.entrants) * WAIT_FOR_EACH_ENTRANT))

    def _push(self, id: int, if_over: Tournament | None = None) -> None:
        if tournament := self.tournaments.by_id.get(id, if_over):
            peers = filter(None, map(self.core.online.peers.get, _concerned(tournament)))
            view = self.view(tournament)
            for peer in self._followers.get(id, {}) | dict.fromkeys(peers):
                self.core.outbox.push(peer, self._as_seen_by(peer, tournament, view))
            if tournament.record.status == "over":
                self._followers.pop(id, None)
                self._pushes.pop(id, None)

    def _time_left(self, tournament: Tournament) -> float | None:
        record = tournament.record
        if record.status == "open" and record.starts_at is not None:
            return max(0, ceil(record.starts_at - self.core.clock.date()))
        if record.status == "playing" and record.format == "timed":
            return ceil(record.seconds - tournament.elapsed(self.core.clock.now()))
        return None

    def _worked_out(
        self, tournament: Tournament
    ) -> tuple[Tournament, replies.Tournament, OwnParts]:
        if self._latest is None or self._latest[0] is not tournament:
            self._latest = tournament, views.view(tournament), OwnParts(tournament)
        return self._latest

    def _as_seen_by(
        self, peer: Peer, tournament: Tournament, view: replies.Tournament | None = None
    ) -> replies.Tournament:
        view, parts = view or self.view(tournament), self._worked_out(tournament)[2]
        can = _offers(peer, tournament, parts)
        view = replace(views.with_progress(view, True) if "cancel" in can else view, can=can)
        if "extend" in can:
            view = replace(view, extensions=terms.extensions(tournament.record))
        if (place := tournament.place_of(peer.player.id if peer.player else 0)) is None:
            return view
        return replace(
            view,
            yours=parts.sentence(place, self.forfeits_at.get(tournament.id, {})),
            standing=views.standing(view, tournament.record.entrants[place].name),
            room=parts.room_of(place),
        )


def _offers(peer: Peer, tournament: Tournament, parts: OwnParts) -> list[TournamentCan]:
    record, player = tournament.record, peer.player.id if peer.player else 0
    place, is_open = tournament.place_of(player), record.status == "open"
    is_active = place is not None and place in parts.still_in and not record.entrants[place].paused
    runs_it = (peer.is_host or player == record.organiser) and record.status != "over"
    offers: dict[TournamentCan, bool] = {
        "enter": not (is_active or entry.why_closed(tournament, place)),
        "rest": is_active and record.is_drop_in and not is_open,
        "withdraw": place in parts.still_in,
        "add_ai": runs_it and not entry.why_closed(tournament, None),
        "start": runs_it and is_open and len(record.entrants) >= entry.FEWEST_ENTRANTS,
        "resume": runs_it and not is_open and absence.why_held(tournament) is not None,
        "pause": runs_it and record.is_running,
        "extend": runs_it and not is_open,
        "drop": runs_it and bool(record.entrants),
        "finish": runs_it and not is_open,
        "cancel": runs_it,
    }
    return [name for name, is_offered in offers.items() if is_offered]


def _concerned(tournament: Tournament) -> set[int]:
    entrants = tournament.record.entrants
    return {tournament.record.organiser, *(e.player for e in entrants if e.player is not None)}

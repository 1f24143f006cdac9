"""Showing a tournament to those who are in it, or have asked for it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from parlour_protocol import replies
from parlour_protocol.vocabulary import TournamentCan
from parlour_server.core.core import Core
from parlour_server.core.peer import Peer, Player
from parlour_server.core.throttle import Throttle
from parlour_server.tournaments.live import LiveTournaments
from parlour_server.tournaments.model import entry, progress, views
from parlour_server.tournaments.model.own_part import own_part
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
        self._latest: tuple[Tournament, replies.Tournament, set[int]] | None = None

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
        (_, view, still_in), entrants = self._worked_out(tournament), tournament.record.entrants
        people = (entrants[place] for place in sorted(still_in) if not entrants[place].level)
        away = [each.name for each in people if each.player not in self.core.online.peers]
        return views.with_progress(replace(view, away=away))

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
            for peer in self._followers.get(id, {}) | dict.fromkeys(peers):
                self.core.outbox.push(peer, self._as_seen_by(peer, tournament))
            if tournament.record.status == "over":
                self._followers.pop(id, None)
                self._pushes.pop(id, None)

    def _worked_out(
        self, tournament: Tournament
    ) -> tuple[Tournament, replies.Tournament, set[int]]:
        if self._latest is None or self._latest[0] is not tournament:
            self._latest = tournament, views.view(tournament), progress.still_in(tournament)
        return self._latest

    def _as_seen_by(self, peer: Peer, tournament: Tournament) -> replies.Tournament:
        view, record = self.view(tournament), tournament.record
        still_in = self._worked_out(tournament)[2]
        player = peer.player.id if peer.player else 0
        place, is_open = tournament.place_of(player), record.status == "open"
        runs_it = peer.is_host or player == record.organiser
        has_space = is_open and len(record.entrants) < entry.MOST_ENTRANTS
        offers: dict[TournamentCan, bool] = {
            "enter": has_space and place is None,
            "withdraw": place in still_in,
            "add_ai": runs_it and has_space,
            "start": runs_it and is_open and len(record.entrants) >= entry.FEWEST_ENTRANTS,
            "cancel": runs_it and is_open,
            "resume": runs_it and view.held is not None,
            "end": peer.is_host and record.status == "playing",
        }
        view = views.with_progress(view, True) if offers["cancel"] else view
        dates = self.forfeits_at.get(tournament.id, {})
        yours = "" if place is None else own_part(tournament, place, still_in, dates)
        return replace(
            view, yours=yours, can=[name for name, is_offered in offers.items() if is_offered]
        )


def _concerned(tournament: Tournament) -> set[int]:
    entrants = tournament.record.entrants
    return {tournament.record.organiser, *(e.player for e in entrants if e.player is not None)}

"""What a tournament's organiser, or a host, can do to it."""

from dataclasses import dataclass

from msgspec.structs import replace

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_server.core.dispatch import a_player, open_to
from parlour_server.core.peer import Caller
from parlour_server.tournaments.feed import TournamentFeed
from parlour_server.tournaments.live import LiveTournaments
from parlour_server.tournaments.model import absence, terms
from parlour_server.tournaments.model.record import Tournament
from parlour_server.tournaments.runner import Runner


@dataclass
class Organising:
    tournaments: LiveTournaments
    runner: Runner
    feed: TournamentFeed

    @open_to(a_player)
    def start(self, caller: Caller, request: ask.Start) -> replies.Tournament:
        return self.feed.follow(caller.peer, self.runner.start(self._own(caller, request.id)))

    @open_to(a_player)
    def cancel(self, caller: Caller, request: ask.Cancel) -> replies.Tournament:
        ended = self.runner.call_off(self._own(caller, request.id), "It was called off.")
        return self.feed.follow(caller.peer, ended)

    @open_to(a_player)
    def finish(self, caller: Caller, request: ask.Finish) -> replies.Tournament:
        tournament = self._begun(caller, request.id)
        return self.feed.follow(caller.peer, self.runner.format_of(tournament).finish(tournament))

    @open_to(a_player)
    def pause(self, caller: Caller, request: ask.Pause) -> replies.Tournament:
        paused = replace(
            self._begun(caller, request.id).with_record(paused=True), overdue=frozenset()
        )
        return self.feed.follow(caller.peer, self.tournaments.apply(paused))

    @open_to(a_player)
    def resume(self, caller: Caller, request: ask.Resume) -> replies.Tournament:
        if not absence.why_held(tournament := self._begun(caller, request.id)):
            raise Refusal("not_allowed", "That tournament is not paused, or waiting for anyone.")
        resumed = self.runner.attendance.resume(tournament.with_record(paused=False))
        return self.feed.follow(caller.peer, resumed)

    @open_to(a_player)
    def extend(self, caller: Caller, request: ask.Extend) -> replies.Tournament:
        tournament = self.tournaments.apply(self._own(caller, request.id))  # For its clock.
        longer = terms.extend(tournament, request.seconds, request.rounds)
        return self.feed.follow(caller.peer, self.tournaments.apply(longer))

    def _own(self, caller: Caller, id: int) -> Tournament:
        check_runs_it(caller, tournament := self.tournaments.find(id))
        if tournament.record.status == "over":
            raise Refusal("not_allowed", "That tournament is over.")
        return tournament

    def _begun(self, caller: Caller, id: int) -> Tournament:
        if (tournament := self._own(caller, id)).record.status == "open":
            raise Refusal("not_allowed", "That tournament has not begun.")
        return tournament


def check_runs_it(caller: Caller, tournament: Tournament) -> None:
    record = tournament.record
    if not (caller.peer.is_host or caller.player.id == record.organiser):
        raise Refusal(
            "not_allowed", f"That is for its organiser, {record.organiser_name}, or a host."
        )

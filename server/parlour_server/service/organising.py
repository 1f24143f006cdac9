"""Requests that make a tournament, fill it and start it."""

from dataclasses import dataclass
from typing import cast

from msgspec import to_builtins

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_protocol.system.allowance import Allowance
from parlour_server.games import GAMES, game_named
from parlour_server.games.chance import Chance
from parlour_server.limits import Limits
from parlour_server.results.ratings import rating_of
from parlour_server.room.seating import ai_sitter
from parlour_server.runtime.clock import Clock
from parlour_server.runtime.live_tournaments import LiveTournaments
from parlour_server.runtime.outbox import Asker
from parlour_server.service.attendance import Attendance
from parlour_server.service.catalogue import Catalogue
from parlour_server.service.director import Director
from parlour_server.service.joining import read_options
from parlour_server.service.tournament_feed import TournamentFeed
from parlour_server.store.results import ResultStore
from parlour_server.tournament import entry, progress
from parlour_server.tournament.record import Entrant, Record, Tournament

USUAL_CLOCK = 30


@dataclass
class Organising:
    tournaments: LiveTournaments
    director: Director
    attendance: Attendance
    feed: TournamentFeed
    catalogue: Catalogue
    results: ResultStore
    clock: Clock
    chance: Chance
    limits: Limits
    allowance: Allowance

    def organise(self, asker: Asker, request: ask.Organise) -> replies.Tournament:
        game, player = game_named(request.game), asker.player
        if not game.two_sided:
            boards = ", ".join(name for name, each in GAMES.items() if each.two_sided)
            raise Refusal("bad_options", f"A tournament is played on a board: {boards}.")
        options = to_builtins(read_options(game, request.options, request.clock))
        self._check_limits(player.id)
        clock, date = request.clock or USUAL_CLOCK, self.clock.date()
        record = Record(game.name, request.format, options, clock, player.id, player.name, date)
        return self.feed.follow(asker.peer, self.tournaments.add(record))

    def enter(self, asker: Asker, request: ask.Enter) -> replies.Tournament:
        tournament, player = self.tournaments.find(request.id), asker.player
        if request.ai is not None:
            level = self._level(asker, tournament, request.ai)
            name = ai_sitter(level, {each.name for each in tournament.record.entrants}).name
            return self._apply(asker, entry.enter(tournament, Entrant(name, level=level)))
        if tournament.place_of(player.id) is not None and tournament.record.status == "open":
            return self.feed.follow(asker.peer, tournament)
        entered = entry.enter(tournament, Entrant(player.name, player.id))
        if other := self.tournaments.entered_by(player.id):
            raise Refusal(
                "not_allowed", f"You are in tournament {other[0].id}. Withdraw from it first."
            )
        return self._apply(asker, entered)

    def withdraw(self, asker: Asker, request: ask.Withdraw) -> replies.Tournament:
        tournament = self.tournaments.find(request.id)
        if request.ai is not None:
            level, entrants = self._level(asker, tournament, request.ai), tournament.record.entrants
            places = [place for place, each in enumerate(entrants) if each.level == level]
            if not places:
                raise Refusal("not_allowed", f"No {level} AI is entered.")
            return self._apply(asker, entry.strike_off(tournament, places[-1]))
        place = tournament.place_of(asker.player.id)
        if place is None or place not in progress.still_in(tournament):
            raise Refusal("not_allowed", "You have no game left to play in that tournament.")
        return self.feed.follow(asker.peer, self.director.withdraw(tournament, place))

    def start(self, asker: Asker, request: ask.Start) -> replies.Tournament:
        def rating(entrant: Entrant) -> float:
            return rating_of(self.results, tournament.record.game, entrant.player)

        _check_runs_it(asker, tournament := self.tournaments.find(request.id))
        return self._apply(asker, entry.start(tournament, rating, self.chance))

    def cancel(self, asker: Asker, request: ask.Cancel) -> replies.Tournament:
        _check_runs_it(asker, tournament := self.tournaments.find(request.id))
        entry.check_open(tournament)
        return self.feed.follow(
            asker.peer, self.director.call_off(tournament, "It was called off.")
        )

    def resume(self, asker: Asker, request: ask.Resume) -> replies.Tournament:
        _check_runs_it(asker, tournament := self.tournaments.find(request.id))
        if not tournament.held_for or tournament.record.status != "playing":
            raise Refusal("not_allowed", "That tournament is not waiting for an outage to end.")
        return self.feed.follow(asker.peer, self.attendance.resume(tournament))

    def _apply(self, asker: Asker, tournament: Tournament) -> replies.Tournament:
        return self.feed.follow(asker.peer, self.tournaments.apply(tournament))

    def _level(self, asker: Asker, tournament: Tournament, typed: str) -> ask.Level:
        _check_runs_it(asker, tournament)
        level = typed.strip().lower().removeprefix("ai:")
        who = self.catalogue.checked_seat(
            GAMES[tournament.record.game], cast(ask.Who, f"ai:{level}")
        )
        return cast(ask.Level, who.removeprefix("ai:"))

    def _check_limits(self, player: int) -> None:
        organisers = [each.record.organiser for each in self.tournaments.by_id.values()]
        if organisers.count(player) >= (most := self.limits.tournaments_of_one):
            raise Refusal(
                "not_allowed", f"You have {most} tournaments that are not over. Finish one."
            )
        if len(organisers) >= self.limits.tournaments:
            raise Refusal(
                "server_full", "The server has no space for another tournament. Enter one."
            )
        if self.allowance.wait(player):
            raise Refusal("rate_limited", "That is too many tournaments in an hour. Wait a little.")
        self.allowance.spend(player)


def _check_runs_it(asker: Asker, tournament: Tournament) -> None:
    record = tournament.record
    if not (asker.peer.is_host or asker.player.id == record.organiser):
        raise Refusal(
            "not_allowed", f"That is for its organiser, {record.organiser_name}, or a host."
        )

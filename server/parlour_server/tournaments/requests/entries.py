"""Requests that make a tournament, fill it and start it."""

from dataclasses import dataclass
from typing import cast

from msgspec import to_builtins

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_protocol.text import clean, name_key
from parlour_server.core.core import Core
from parlour_server.core.dispatch import a_player, open_to
from parlour_server.core.peer import Caller
from parlour_server.games import GAMES, game_named
from parlour_server.results.standings import Standings
from parlour_server.rooms.model.options import read_options
from parlour_server.rooms.model.seating import ai_sitter
from parlour_server.rooms.requests.catalogue import Catalogue
from parlour_server.tournaments.attendance import Attendance
from parlour_server.tournaments.feed import TournamentFeed
from parlour_server.tournaments.live import LiveTournaments
from parlour_server.tournaments.model import entry, progress
from parlour_server.tournaments.model.record import Entrant, Record, Tournament
from parlour_server.tournaments.runner import Runner

USUAL_CLOCK = 30


@dataclass
class Entries:
    core: Core
    tournaments: LiveTournaments
    runner: Runner
    attendance: Attendance
    feed: TournamentFeed
    catalogue: Catalogue
    standings: Standings

    def __post_init__(self) -> None:
        self.rate_limit = self.core.rate_limit(self.core.limits.tournaments_an_hour, 60 * 60)

    @open_to(a_player)
    def organise(self, caller: Caller, request: ask.Organise) -> replies.Tournament:
        game, player = game_named(request.game), caller.player
        if not game.two_sided:
            boards = ", ".join(name for name, each in GAMES.items() if each.two_sided)
            raise Refusal("bad_options", f"A tournament is played on a board: {boards}.")
        options = to_builtins(read_options(game, request.options, request.clock))
        self._check_limits(player.id)
        clock, date = request.clock or USUAL_CLOCK, self.core.clock.date()
        record = Record(game.name, request.format, options, clock, player.id, player.name, date)
        return self.feed.follow(caller.peer, self.tournaments.add(record))

    @open_to(a_player)
    def enter(self, caller: Caller, request: ask.Enter) -> replies.Tournament:
        tournament, player = self.tournaments.find(request.id), caller.player
        if request.ai is not None:
            level = self._level(caller, tournament, request.ai)
            name = ai_sitter(level, {each.name for each in tournament.record.entrants}).name
            return self._apply(caller, entry.enter(tournament, Entrant(name, level=level)))
        if tournament.place_of(player.id) is not None and tournament.record.status == "open":
            return self.feed.follow(caller.peer, tournament)
        entered = entry.enter(tournament, Entrant(player.name, player.id))
        if other := self.tournaments.entered_by(player.id):
            raise Refusal(
                "not_allowed", f"You are in tournament {other[0].id}. Withdraw from it first."
            )
        return self._apply(caller, entered)

    @open_to(a_player)
    def withdraw(self, caller: Caller, request: ask.Withdraw) -> replies.Tournament:
        tournament = self.tournaments.find(request.id)
        if request.ai is not None:
            level, entrants = (
                self._level(caller, tournament, request.ai),
                tournament.record.entrants,
            )
            places = [place for place, each in enumerate(entrants) if each.level == level]
            if not places:
                raise Refusal("not_allowed", f"No {level} AI is entered.")
            return self._apply(caller, entry.strike_off(tournament, places[-1]))
        place = tournament.place_of(caller.player.id)
        if request.name is not None and name_key(request.name) != name_key(caller.player.name):
            _check_runs_it(caller, tournament)
            names = [name_key(each.name) for each in tournament.record.entrants]
            if (key := name_key(clean(request.name))) not in names:
                raise Refusal("no_player", f"No one called “{clean(request.name)}” is entered.")
            if (place := names.index(key)) not in progress.still_in(tournament):
                raise Refusal("not_allowed", "They have no game left to play in that tournament.")
            dropped = replies.Notice(f"{caller.player.name} has taken you out of the tournament.")
            self.core.online.tell(tournament.record.entrants[place].player or 0, dropped)
        if place is None or place not in progress.still_in(tournament):
            raise Refusal("not_allowed", "You have no game left to play in that tournament.")
        return self.feed.follow(caller.peer, self.runner.withdraw(tournament, place))

    @open_to(a_player)
    def start(self, caller: Caller, request: ask.Start) -> replies.Tournament:
        def rating(entrant: Entrant) -> float:
            return self.standings.rating_of(tournament.record.game, entrant.player)

        _check_runs_it(caller, tournament := self.tournaments.find(request.id))
        return self._apply(caller, entry.start(tournament, rating, self.core.chance))

    @open_to(a_player)
    def cancel(self, caller: Caller, request: ask.Cancel) -> replies.Tournament:
        _check_runs_it(caller, tournament := self.tournaments.find(request.id))
        entry.check_open(tournament)
        return self.feed.follow(caller.peer, self.runner.call_off(tournament, "It was called off."))

    @open_to(a_player)
    def resume(self, caller: Caller, request: ask.Resume) -> replies.Tournament:
        _check_runs_it(caller, tournament := self.tournaments.find(request.id))
        if not tournament.held_for or tournament.record.status != "playing":
            raise Refusal("not_allowed", "That tournament is not waiting for an outage to end.")
        return self.feed.follow(caller.peer, self.attendance.resume(tournament))

    def _apply(self, caller: Caller, tournament: Tournament) -> replies.Tournament:
        return self.feed.follow(caller.peer, self.tournaments.apply(tournament))

    def _level(self, caller: Caller, tournament: Tournament, typed: str) -> ask.Level:
        _check_runs_it(caller, tournament)
        level = typed.strip().lower().removeprefix("ai:")
        who = self.catalogue.checked_seat(
            GAMES[tournament.record.game], cast(ask.Who, f"ai:{level}")
        )
        return cast(ask.Level, who.removeprefix("ai:"))

    def _check_limits(self, player: int) -> None:
        organisers = [each.record.organiser for each in self.tournaments.by_id.values()]
        if organisers.count(player) >= (most := self.core.limits.tournaments_of_one):
            raise Refusal(
                "not_allowed", f"You have {most} tournaments that are not over. Finish one."
            )
        if len(organisers) >= self.core.limits.tournaments:
            raise Refusal(
                "server_full", "The server has no space for another tournament. Enter one."
            )
        if self.rate_limit.wait(player):
            raise Refusal("rate_limited", "That is too many tournaments in an hour. Wait a little.")
        self.rate_limit.spend(player)


def _check_runs_it(caller: Caller, tournament: Tournament) -> None:
    record = tournament.record
    if not (caller.peer.is_host or caller.player.id == record.organiser):
        raise Refusal(
            "not_allowed", f"That is for its organiser, {record.organiser_name}, or a host."
        )

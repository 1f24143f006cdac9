"""Requests that make a tournament, and that enter or leave one."""

from dataclasses import dataclass

from msgspec import to_builtins

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_protocol.text import clean, name_key
from parlour_server.core.core import Core
from parlour_server.core.dispatch import a_player, open_to
from parlour_server.core.peer import Caller
from parlour_server.games import GAMES, game_named
from parlour_server.rooms.model.options import read_options
from parlour_server.rooms.model.seating import ai_sitter
from parlour_server.rooms.requests.catalogue import Catalogue
from parlour_server.tournaments.feed import TournamentFeed
from parlour_server.tournaments.live import LiveTournaments
from parlour_server.tournaments.model import entry, progress, terms
from parlour_server.tournaments.model.record import Entrant, Record, Tournament
from parlour_server.tournaments.requests.organising import check_runs_it
from parlour_server.tournaments.runner import Runner


@dataclass
class Entries:
    core: Core
    tournaments: LiveTournaments
    runner: Runner
    feed: TournamentFeed
    catalogue: Catalogue

    def __post_init__(self) -> None:
        self.rate_limit = self.core.rate_limit(self.core.limits.tournaments_an_hour, 60 * 60)

    @open_to(a_player)
    def organise(self, caller: Caller, request: ask.Organise) -> replies.Tournament:
        game, player = game_named(request.game), caller.player
        date = self.core.clock.date()
        asked, options = (
            terms.read_terms(game, request, date),
            read_options(game, request.options, request.clock),
        )
        if game.is_practice(options):
            raise Refusal("bad_options", "An event cannot be played with a practice seed.")
        self._check_limits(player.id)
        asked |= {"organiser": player.id, "organiser_name": player.name, "date": date}
        record = Record(game.name, request.format, to_builtins(options), **asked)
        return self.feed.follow(caller.peer, self.tournaments.add(record))

    @open_to(a_player)
    def enter(self, caller: Caller, request: ask.Enter) -> replies.Tournament:
        tournament, player = self.tournaments.find(request.id), caller.player
        if request.ai is not None:
            level = self._level(caller, tournament, request.ai)
            name = ai_sitter(level, {each.name for each in tournament.record.entrants}).name
            return self._apply(caller, entry.enter(tournament, Entrant(name, level=level)))
        entered = entry.enter(tournament, Entrant(player.name, player.id))
        if (other := self.tournaments.entered_by(player.id)) and other[0].id != tournament.id:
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
            places = [
                place
                for place, each in enumerate(entrants)
                if each.level == level and not each.withdrawn
            ]
            if not set(places[-1:]) & progress.still_in(tournament):
                raise Refusal("not_allowed", f"No {level} AI is entered.")
            return self.feed.follow(caller.peer, self.runner.withdraw(tournament, places[-1]))
        place = tournament.place_of(caller.player.id)
        if request.name is not None and name_key(request.name) != name_key(caller.player.name):
            check_runs_it(caller, tournament)
            names = [name_key(each.name) for each in tournament.record.entrants]
            if (key := name_key(clean(request.name))) not in names:
                raise Refusal("no_player", f"No one called “{clean(request.name)}” is entered.")
            if (place := names.index(key)) not in progress.still_in(tournament):
                raise Refusal("not_allowed", "They have no game left to play in that tournament.")
            tournament = tournament.with_entrant(place, dropped=True)
            dropped = replies.Notice(f"{caller.player.name} has taken you out of the tournament.")
            self.core.online.tell(tournament.record.entrants[place].player or 0, dropped)
        if place is None or place not in progress.still_in(tournament):
            raise Refusal("not_allowed", "You have no game left to play in that tournament.")
        return self.feed.follow(caller.peer, self.runner.withdraw(tournament, place))

    @open_to(a_player)
    def rest(self, caller: Caller, request: ask.Rest) -> replies.Tournament:
        """A game that is being played goes on. At a table, they get up."""
        tournament = self.tournaments.find(request.id)
        place, record = tournament.place_of(caller.player.id), tournament.record
        if place is None or record.status != "playing" or not record.is_drop_in:
            raise Refusal(
                "not_allowed",
                "Only an entrant can pause, while a drop-in event runs.",
            )
        tournament = self.tournaments.apply(tournament.with_entrant(place, paused=True))
        if GAMES[record.game].about.kind == "table":
            self.runner.format_of(tournament).take_out(tournament, place)
        return self.feed.follow(caller.peer, self.tournaments.find(request.id))

    def _apply(self, caller: Caller, tournament: Tournament) -> replies.Tournament:
        return self.feed.follow(caller.peer, self.tournaments.apply(tournament))

    def _level(self, caller: Caller, tournament: Tournament, typed: str) -> ask.Level:
        check_runs_it(caller, tournament)
        level = typed.strip().lower().removeprefix("ai:")
        return self.catalogue.checked_level(GAMES[tournament.record.game], level)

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

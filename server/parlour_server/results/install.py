from typing import NamedTuple

from parlour_server.core.core import Core
from parlour_server.players.install import Players
from parlour_server.results.requests.finished_games import FinishedGames
from parlour_server.results.requests.periods import Periods
from parlour_server.results.standings import Standings
from parlour_server.results.store.results import ResultStore
from parlour_server.results.store.seasons import SeasonStore
from parlour_server.rooms.install import Rooms
from parlour_server.rooms.model.record import Result


class Results(NamedTuple):
    store: ResultStore
    finished: FinishedGames
    standings: Standings
    periods: Periods


def install_results(core: Core, players: Players, rooms: Rooms) -> Results:
    def offer_pins(_: int, result: Result) -> None:
        if result.tournament is None:  # There the next game may be seconds away.
            players.sign_in.pins.offer(sitter.player for _, sitter in result.own_seats())

    store, seasons = ResultStore(core.database, players.store), SeasonStore(core.database)
    finished, standings = FinishedGames(store, rooms.store, rooms.live), Standings(store)
    core.dispatch.add(finished, periods := Periods(core, players.store, standings, seasons))
    rooms.results.on_result += standings.count, offer_pins
    players.roster.merge_plans.append(standings.plan_merge)
    players.roster.on_merge.append(seasons.merge)
    players.roster.on_delete.append(lambda player, _: store.remove_standings([player]))
    core.transaction.run(standings.fill_scores)
    return Results(store, finished, standings, periods)

from functools import partial
from typing import NamedTuple

from parlour_server.core.core import Core
from parlour_server.results import ratings, tonight
from parlour_server.results.requests.finished_games import FinishedGames
from parlour_server.results.requests.tonight import Tonight
from parlour_server.results.store.results import ResultStore
from parlour_server.results.store.tonight import TonightStore
from parlour_server.rooms.install import Rooms


class Results(NamedTuple):
    store: ResultStore
    finished: FinishedGames
    tonight: Tonight


def install_results(core: Core, rooms: Rooms) -> Results:
    store, tallies = ResultStore(core.database), TonightStore(core.database)
    results = Results(store, FinishedGames(store, rooms.store, rooms.live), Tonight(core, tallies))
    core.dispatch.add(results.finished, results.tonight)
    rooms.results.on_result.append(partial(ratings.count, store))
    rooms.results.on_result.append(lambda _, result: tonight.count(tallies, result))
    core.transaction.run(tonight.catch_up, tallies, store, core.clock.date())
    return results

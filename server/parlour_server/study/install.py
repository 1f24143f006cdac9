from functools import partial

from parlour_server.core.core import Core
from parlour_server.players.install import Players
from parlour_server.results.install import Results
from parlour_server.rooms.install import Rooms
from parlour_server.study import levels
from parlour_server.study.requests.analysis import Analysis
from parlour_server.study.requests.practice import Practice
from parlour_server.study.requests.reviews import Reviews
from parlour_server.study.requests.uploads import Uploads
from parlour_server.study.store.practice import PracticeStore
from parlour_server.study.store.reviews import ReviewStore


def install_study(core: Core, players: Players, rooms: Rooms, results: Results) -> None:
    store = PracticeStore(core.database)
    players.roster.on_merge.append(store.merge)
    players.roster.on_delete.append(lambda player, _: store.remove(player))
    core.dispatch.add(
        Analysis(core, rooms.live, results.finished),
        Reviews(core, ReviewStore(core.database), results.finished),
        practice := Practice(core, store, results.finished),
        uploads := Uploads(core),
    )
    core.dispatch.on_disconnect += uploads.forget, practice.forget
    rooms.live.advice_on = partial(levels.suggestion, results.store)

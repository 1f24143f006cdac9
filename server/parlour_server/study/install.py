from parlour_server.core.core import Core
from parlour_server.players.install import Players
from parlour_server.results.install import Results
from parlour_server.rooms.install import Rooms
from parlour_server.study.levels import Ladder
from parlour_server.study.requests.analysis import Analysis
from parlour_server.study.requests.learning import Learning
from parlour_server.study.requests.lessons import Lessons, lessons
from parlour_server.study.requests.practice import Practice
from parlour_server.study.requests.puzzles import Puzzles
from parlour_server.study.requests.reviews import Reviews
from parlour_server.study.requests.uploads import Uploads
from parlour_server.study.store.learning import LearningStore
from parlour_server.study.store.practice import PracticeStore
from parlour_server.study.store.reviews import ReviewStore


def install_study(core: Core, players: Players, rooms: Rooms, results: Results) -> None:
    store, learning = PracticeStore(core.database), LearningStore(core.database)
    players.roster.on_merge += store.merge, learning.merge
    players.roster.on_delete.append(lambda player, _: store.remove(player))
    players.roster.on_delete.append(lambda player, _: learning.remove(player))
    ladder = Ladder(learning, results.store, core.clock)
    core.dispatch.add(
        Analysis(core, rooms.live, results.finished),
        Reviews(core, ReviewStore(core.database), learning, results.finished),
        Learning(learning, store, ladder, core.clock),
        teacher := Lessons(learning, core.clock),
        puzzles := Puzzles(core, store, learning),
        practice := Practice(core, store, learning, results.finished),
        uploads := Uploads(core),
    )
    core.dispatch.on_disconnect += uploads.forget, practice.forget, puzzles.forget
    rooms.live.advice_on = ladder.advice_on
    rooms.live.on_change.append(ladder.room_changed)
    rooms.catalogue.fields += ladder.fields_for, lambda game, _: {"lesson": game.name in lessons()}
    rooms.membership.entry_fields.append(teacher.offer)

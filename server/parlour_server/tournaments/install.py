from functools import partial

from parlour_server.core.core import Core
from parlour_server.lobby.install import Lobby
from parlour_server.players.install import Players
from parlour_server.results.install import Results
from parlour_server.rooms.install import Rooms
from parlour_server.tournaments.attendance import Attendance
from parlour_server.tournaments.feed import TournamentFeed
from parlour_server.tournaments.live import LiveTournaments
from parlour_server.tournaments.log import log_tournament
from parlour_server.tournaments.model.terms import formats
from parlour_server.tournaments.requests.entries import Entries
from parlour_server.tournaments.requests.organising import Organising
from parlour_server.tournaments.requests.tables import Tables
from parlour_server.tournaments.runner import Runner
from parlour_server.tournaments.store.tournaments import TournamentStore
from parlour_server.tournaments.titles import Titles


def install_tournaments(
    core: Core, players: Players, rooms: Rooms, results: Results, lobby: Lobby
) -> LiveTournaments:
    store = TournamentStore(core.database)
    live = LiveTournaments(store, players.store, core.transaction, core.clock)
    attendance = Attendance(core, live, rooms.live, rooms.membership)
    runner = Runner(core, live, rooms.live, rooms.membership, attendance, results.standings)
    feed = TournamentFeed(core, live, attendance.forfeits_at)
    entries = Entries(core, live, runner, feed, rooms.catalogue)
    core.dispatch.add(
        entries, Organising(live, runner, feed), tables := Tables(core, live, feed, store)
    )
    core.dispatch.on_disconnect.append(feed.unfollow)
    core.online.on_change += feed.came_or_went, attendance.came_or_went, runner.came_or_went
    players.moderation.other_actions["end"] = runner.end_for_host
    players.moderation.on_penalty.append(runner.penalise)
    rooms.live.on_change.append(runner.room_changed)
    rooms.ai_turns.owner_of = live.owner_of
    players.roster.before_merge.append(runner.check_not_entered)
    players.roster.on_delete.append(live.erase)
    players.roster.on_rename.append(live.refresh_names)
    titles = Titles(results.periods.seasons, results.store, core.clock)
    live.on_change.append(titles.changed)
    core.transaction.run(titles.fill, store, live)
    lobby.listing.fields.append(lambda: {"tournaments": tables.under_way()})
    lobby.big_screen.fields.append(lambda: {"tournament": tables.for_the_big_screen()})
    lobby.big_screen.rank_of = tables.rank_of
    rooms.catalogue.fields.append(lambda game, _: {"formats": formats(game)})
    live.on_change += lobby.listing.changed, feed.changed, runner.tournament_changed
    live.on_change.append(partial(log_tournament, core.outbox))
    core.transaction.run(attendance.hold_after_restart)
    return live

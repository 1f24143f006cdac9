from functools import partial
from typing import NamedTuple

from parlour_server.core.core import Core
from parlour_server.players.install import Players
from parlour_server.rooms.ai_turns import AiTurns
from parlour_server.rooms.live import LiveRooms
from parlour_server.rooms.log import log_change
from parlour_server.rooms.membership import Membership
from parlour_server.rooms.renaming import Renaming
from parlour_server.rooms.requests.catalogue import Catalogue
from parlour_server.rooms.requests.chat import RoomChat
from parlour_server.rooms.requests.joining import Joining
from parlour_server.rooms.requests.play import Play
from parlour_server.rooms.saving import RoomStorage
from parlour_server.rooms.slow_games import SlowGames
from parlour_server.rooms.store.results import ResultKeeper
from parlour_server.rooms.store.rooms import RoomStore
from parlour_server.rooms.timers import RoomTimers


class Rooms(NamedTuple):
    live: LiveRooms
    store: RoomStore
    results: ResultKeeper
    membership: Membership
    catalogue: Catalogue
    ai_turns: AiTurns


def install_rooms(core: Core, players: Players) -> Rooms:
    store, results = RoomStore(core.database), ResultKeeper(core.database)
    storage = RoomStorage(store, players.store, core.clock, core.online.peers, core.chance)
    live = LiveRooms(core, storage, results)
    timers, ai_turns = core.timers(RoomTimers(core, live).wanted), AiTurns(core, live)
    live.after_commit += timers.update, ai_turns.update
    live.on_change.append(partial(log_change, core.outbox))
    live.restore()
    membership, catalogue = (
        Membership(core, live, storage, store, players.ignoring),
        Catalogue(core),
    )
    live.on_change.append(membership.call_the_maker)
    joining = Joining(core, live, storage, store, membership, catalogue)
    core.dispatch.add(catalogue, joining, Play(live, store, catalogue), RoomChat(live, players))
    players.sign_in.welcome_fields.append(membership.whereabouts)
    players.sign_in.on_arrival.append(membership.come_back)
    players.sign_in.on_departure.append(membership.drop_out)
    players.moderation.other_actions["close"] = membership.close_for_host
    players.moderation.on_penalty.append(membership.penalise)
    slow_games, renaming = SlowGames(core, live), Renaming(players.store, live, membership, results)
    live.on_change.append(slow_games.changed)
    players.sign_in.on_arrival.append(slow_games.arrived)
    players.roster.before_merge.append(renaming.before_merge)
    players.roster.on_merge.append(store.merge)
    players.roster.before_delete.insert(0, renaming.before_delete)  # Last, once they have left.
    players.roster.on_delete.append(renaming.erase)
    players.roster.on_rename.append(renaming.refresh)
    return Rooms(live, store, results, membership, catalogue, ai_turns)

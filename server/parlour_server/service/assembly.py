"""Builds everything between the sockets and the database, and hands each part what it uses."""

from collections.abc import Mapping
from functools import partial

from parlour_protocol.system.allowance import Allowance
from parlour_server.ai.opponent import AnyOpponent
from parlour_server.ai.thinker import Thinker
from parlour_server.games.chance import Chance
from parlour_server.results import ratings
from parlour_server.results.keeping import ResultKeeper
from parlour_server.runtime.ai_turns import AiTurns
from parlour_server.runtime.clock import Clock
from parlour_server.runtime.live_rooms import LiveRooms
from parlour_server.runtime.online import Online
from parlour_server.runtime.outbox import Outbox
from parlour_server.runtime.room_log import log_change
from parlour_server.runtime.room_storage import RoomStorage
from parlour_server.runtime.room_timers import room_timers
from parlour_server.runtime.timers import Timers
from parlour_server.runtime.transaction import Transaction
from parlour_server.service.analysis import Analysis
from parlour_server.service.catalogue import Catalogue
from parlour_server.service.chat import Chat
from parlour_server.service.dispatch import Dispatch, Handler
from parlour_server.service.invitations import Invitations
from parlour_server.service.joining import Joining
from parlour_server.service.lobby import Lobby
from parlour_server.service.past import Past
from parlour_server.service.play import Play
from parlour_server.service.presence import Presence
from parlour_server.service.sign_in import SignIn
from parlour_server.settings import Settings
from parlour_server.store.database import Database
from parlour_server.store.players import PlayerStore
from parlour_server.store.results import ResultStore
from parlour_server.store.rooms import RoomStore


class Assembly:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        chance: Chance,
        opponents: Mapping[str, AnyOpponent],
        settings: Settings,
    ) -> None:
        limits, stored_rooms, results = settings.limits, RoomStore(database), ResultStore(database)
        outbox, keeper = Outbox(), ResultKeeper(results)
        self._transaction = transaction = Transaction(database, outbox, clock)
        self._online = online = Online(outbox)
        storage = RoomStorage(stored_rooms, clock, online.peers, chance)
        self.rooms = rooms = LiveRooms(transaction, storage, keeper, online, clock, opponents)
        timers = Timers(clock, transaction, partial(room_timers, rooms, clock))
        thinker = Thinker(settings.think_ms / 1000, settings.ai_seed)
        ai_turns = AiTurns(rooms, transaction, clock, thinker, opponents, settings.pace)

        sign_in = SignIn(PlayerStore(database), clock, limits, settings.password)
        presence = Presence(sign_in, online, rooms, stored_rooms, transaction, outbox)
        catalogue, lobby = Catalogue(opponents), Lobby(rooms, online, transaction, outbox, clock)
        wrong_codes = Allowance(clock.now, limits.wrong_tries_a_minute, 60)
        joining = Joining(
            rooms, storage, stored_rooms, lobby, catalogue, limits, outbox, wrong_codes
        )
        self.invitations = invitations = Invitations(not settings.no_web)
        play, past = Play(rooms), Past(results, stored_rooms, rooms)
        analysis = Analysis(rooms, past, thinker, opponents, transaction, outbox)

        handlers: list[Handler] = [presence.hello, catalogue.catalogue, lobby.list_rooms]
        handlers += presence.ping, sign_in.carry, invitations.invitation, invitations.qr
        handlers += joining.create, joining.match, joining.join, joining.seat
        handlers += joining.leave, joining.park, joining.unfinished
        handlers += play.move, play.resign, play.claim, play.rematch, Chat(rooms, online).chat
        handlers += past.history, past.replay, past.standings, analysis.hint, analysis.review
        on_disconnect = analysis.stop, lobby.unfollow, presence.disconnect
        self.dispatch = Dispatch(transaction, outbox, handlers, on_disconnect)

        keeper.on_result.append(partial(ratings.count, results))
        online.on_change.append(lobby.changed)
        rooms.on_change += lobby.changed, partial(log_change, outbox)
        rooms.after_commit += timers.update, ai_turns.update
        self._stops = timers.cancel_all, ai_turns.stop, lobby.stop, thinker.close
        rooms.restore()

    def health(self) -> dict[str, int | str]:
        rooms = self.rooms.by_code.values()
        return {
            "status": "ok" if self._transaction.is_saving else "cannot save",
            "players": len(self._online.peers),
            "rooms": len(rooms),
            "playing": sum(room.running for room in rooms),
        }

    def close(self) -> None:
        """Stop the rooms as they stand."""
        self.dispatch.is_closed = True
        self.rooms.save_clocks()
        self._transaction.commit()
        for stop in self._stops:
            stop()

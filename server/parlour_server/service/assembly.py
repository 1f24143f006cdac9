"""Builds everything between the sockets and the database, and hands each part what it uses."""

from collections.abc import Mapping
from functools import partial

from parlour_protocol.system.allowance import Allowance
from parlour_server.ai.opponent import AnyOpponent
from parlour_server.ai.thinker import Thinker
from parlour_server.games.chance import Chance
from parlour_server.results import ratings, tonight
from parlour_server.results.keeping import ResultKeeper
from parlour_server.runtime.ai_turns import AiTurns
from parlour_server.runtime.clock import Clock
from parlour_server.runtime.disk import Disk
from parlour_server.runtime.live_rooms import LiveRooms
from parlour_server.runtime.live_tournaments import LiveTournaments
from parlour_server.runtime.online import Online
from parlour_server.runtime.outbox import Outbox
from parlour_server.runtime.room_log import log_change, log_tournament
from parlour_server.runtime.room_storage import RoomStorage
from parlour_server.runtime.room_timers import RoomTimers
from parlour_server.runtime.timers import Timers
from parlour_server.runtime.transaction import Transaction
from parlour_server.service.analysis import Analysis
from parlour_server.service.attendance import Attendance
from parlour_server.service.big_screen import BigScreen
from parlour_server.service.catalogue import Catalogue
from parlour_server.service.challenges import Challenges
from parlour_server.service.chat import Chat
from parlour_server.service.director import Director
from parlour_server.service.dispatch import Dispatch, Handler
from parlour_server.service.evening import Evening
from parlour_server.service.hosts import Hosts
from parlour_server.service.invitations import Invitations
from parlour_server.service.joining import Joining
from parlour_server.service.keys import Keys
from parlour_server.service.later_answers import LaterAnswers
from parlour_server.service.lobby import Lobby
from parlour_server.service.moderation import Moderation
from parlour_server.service.organising import Organising
from parlour_server.service.past import Past
from parlour_server.service.placing import Placing
from parlour_server.service.play import Play
from parlour_server.service.practice import Practice
from parlour_server.service.presence import Presence
from parlour_server.service.reviews import Reviews
from parlour_server.service.sign_in import SignIn
from parlour_server.service.talk import Talk
from parlour_server.service.tournament_feed import TournamentFeed
from parlour_server.service.uploads import Uploads
from parlour_server.settings import Settings
from parlour_server.store.database import Database
from parlour_server.store.hosts import HostStore
from parlour_server.store.players import PlayerStore
from parlour_server.store.practice import PracticeStore
from parlour_server.store.restrictions import RestrictionStore
from parlour_server.store.results import ResultStore
from parlour_server.store.reviews import ReviewStore
from parlour_server.store.rooms import RoomStore
from parlour_server.store.talk import TalkStore
from parlour_server.store.tonight import TonightStore
from parlour_server.store.tournaments import TournamentStore


class Assembly:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        disk: Disk,
        chance: Chance,
        opponents: Mapping[str, AnyOpponent],
        settings: Settings,
        host_key: str,
        server_key: str | None,
    ) -> None:
        limits, players, results = settings.limits, PlayerStore(database), ResultStore(database)
        stored_rooms, stored_tournaments = RoomStore(database), TournamentStore(database)
        stored_talk, restrictions = TalkStore(database), RestrictionStore(database)
        tallies = TonightStore(database)

        outbox, keeper = Outbox(), ResultKeeper(results)
        self.transaction = transaction = Transaction(database, outbox, clock, disk)
        self._online = online = Online(outbox, clock)
        storage = RoomStorage(stored_rooms, clock, online.peers, chance)
        self.rooms = rooms = LiveRooms(transaction, storage, keeper, online, clock, opponents)
        self.tournaments = tournaments = LiveTournaments(stored_tournaments, transaction, clock)
        timers = Timers(clock, transaction, RoomTimers(rooms, online, clock).wanted)
        thinker = Thinker(settings.think_ms / 1000, settings.ai_seed)
        ai_turns = AiTurns(rooms, transaction, clock, thinker, opponents, settings.pace)
        rooms.after_commit += timers.update, ai_turns.update
        rooms.restore()
        allow = partial(Allowance, clock.now)

        # Signing in, and playing.
        keys = Keys(host_key, settings.password, allow(limits.wrong_tries_a_minute, 60), clock)
        hosts = Hosts(keys, HostStore(database, host_key), online, transaction, outbox, clock)
        talk = Talk(stored_talk, restrictions, players, online, limits)
        sign_in = SignIn(players, restrictions, clock, limits, settings.password, server_key)
        presence = Presence(sign_in, hosts, talk, online, rooms, stored_rooms, transaction, outbox)
        catalogue = Catalogue(opponents)
        lobby = Lobby(rooms, tournaments, online, talk, transaction, outbox, clock)
        placing = Placing(rooms, storage, stored_rooms, online, lobby, limits)
        wrong_codes = allow(limits.wrong_tries_a_minute, 60)
        joining = Joining(
            rooms, storage, stored_rooms, placing, lobby, talk, catalogue, limits, wrong_codes
        )
        self.invitations = invitations = Invitations(not settings.no_web, keys.screen_key)
        play, past = Play(rooms, stored_rooms), Past(results, stored_rooms, rooms)
        later = LaterAnswers(transaction, outbox)
        analysis = Analysis(rooms, past, thinker, opponents, transaction, outbox, later)
        handlers: list[Handler] = [presence.hello, catalogue.catalogue, lobby.list_rooms]
        handlers += (
            presence.ping,
            sign_in.carry,
            sign_in.recognise,
            invitations.invitation,
            invitations.qr,
        )
        handlers += joining.create, joining.match, joining.join, joining.seat
        handlers += joining.leave, joining.park, joining.unfinished
        handlers += play.move, play.resign, play.claim, play.rematch
        handlers += past.history, past.replay, past.standings, analysis.hint

        # Study.
        practice = Practice(PracticeStore(database), past, later, thinker, opponents, chance)
        handlers += play.takeback, analysis.analyse, past.export, past.exports
        handlers += practice.puzzle, practice.chart, practice.drill, practice.costs

        reviews = Reviews(
            ReviewStore(database), past, thinker, opponents, transaction, outbox, later
        )
        uploads = Uploads(thinker, later)
        handlers += reviews.review, reviews.retry, uploads.upload, uploads.pick
        # A gathering.
        chat = Chat(rooms, lobby, talk, stored_talk, allow(limits.lines_a_minute, 60))
        challenges = Challenges(
            rooms, placing, players, stored_talk, online, transaction, outbox, clock, limits
        )
        attendance = Attendance(tournaments, rooms, placing, online, clock, chance)
        director = Director(
            tournaments,
            rooms,
            placing,
            attendance,
            online,
            transaction,
            clock,
            chance,
            settings.pace,
        )
        feed = TournamentFeed(tournaments, online, transaction, outbox, clock)
        organised = allow(limits.tournaments_an_hour, 60 * 60)
        organising = Organising(
            tournaments,
            director,
            attendance,
            feed,
            catalogue,
            results,
            clock,
            chance,
            limits,
            organised,
        )
        evening = Evening(tournaments, feed, stored_tournaments, tallies, clock)
        screen = BigScreen(
            lobby, tournaments, feed, evening, online, keys, transaction, outbox, clock, limits
        )
        host = Moderation(
            *(hosts, restrictions, players, stored_talk, rooms, placing, tournaments, director),
            *(online, outbox, clock),
        )
        handlers += chat.chat, chat.say, talk.ignore, challenges.challenge, challenges.answer
        handlers += organising.organise, organising.enter, organising.withdraw, organising.start
        handlers += (
            organising.cancel,
            organising.resume,
            evening.tournament,
            evening.tournaments,
            evening.csv,
        )
        handlers += evening.tonight, screen.screen
        handlers += hosts.unlock, hosts.host_code, host.moderate, host.sharing, host.restrictions

        on_disconnect = later.stop, uploads.forget, lobby.unfollow, feed.unfollow, screen.unfollow
        self.dispatch = Dispatch(
            transaction, outbox, handlers, (*on_disconnect, presence.disconnect)
        )
        keeper.on_result.append(partial(ratings.count, results))
        keeper.on_result.append(lambda _, result: tonight.count(tallies, result))
        online.on_change += lobby.changed, challenges.came_or_went, feed.came_or_went
        online.on_change += attendance.came_or_went, director.someone_came_or_went
        rooms.on_change += lobby.changed, partial(log_change, outbox), director.room_changed
        tournaments.on_change += lobby.changed, feed.changed, director.tournament_changed
        tournaments.on_change.append(partial(log_tournament, outbox))
        all_timers = timers, challenges.timers, director.timers, hosts.timers
        self._stops = [each.cancel_all for each in all_timers]
        self._stops += ai_turns.stop, lobby.stop, feed.stop, screen.stop, thinker.close
        transaction.run(tonight.catch_up, tallies, results, clock.date())
        transaction.run(attendance.hold_after_restart)
        transaction.commit()

    def health(self) -> dict[str, int | str]:
        rooms = self.rooms.by_code.values()
        return {
            "status": "ok" if self.transaction.is_saving else "cannot save",
            "players": len(self._online.peers),
            "rooms": len(rooms),
            "playing": sum(room.running for room in rooms),
        }

    def close(self) -> None:
        """Stop the rooms as they stand."""
        self.dispatch.is_closed = True
        self.rooms.save_clocks()
        self.transaction.commit()
        for stop in self._stops:
            stop()

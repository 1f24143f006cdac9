"""Anything that three people can do to the rooms, in any order."""

import random
import tempfile
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from msgspec.structs import replace

from parlour_protocol.refusal import Refusal
from parlour_server.room.views import Audience
from parlour_server.runtime import transaction
from parlour_server.store.database import StoreError
from support.house import House
from support.moves import candidate
from support.random_play import over_the_wire

NAMES = ["Ann", "Bob", "Cat"]
people = st.sampled_from(NAMES)
games = st.sampled_from(["tictactoe", "guess", "craps", "blackjack"])


def lasting(state):
    passing = ("ref", "applied", "events", "chat", "time_left", "notice")
    return {field: value for field, value in state.items() if field not in passing}


class Rooms(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.house = House(Path(self.folder.name) / "db")
        self.watching = patch.object(transaction.log, "exception")
        self.faults = self.watching.start()
        self.online, self.last_move, self.versions = {}, {}, {}
        self.random = random.Random(0)

    def teardown(self):
        self.watching.stop()
        self.house.close()
        self.folder.cleanup()

    def stored(self, code):
        return self.house.parts.rooms._storage.load(code)

    def guest(self, name):
        if name not in self.online:
            self.online[name] = self.house.guest(name)
        return self.online[name]

    def ask(self, name, kind, **fields):
        guest = self.guest(name)
        before = [other.state for other in self.online.values()]
        if guest.state or kind in ("create", "join"):
            with suppress(Refusal):
                return guest.ask(kind, **fields)
        assert [other.state for other in self.online.values()] == before
        return None

    @initialize(game=games)
    def two_sit_down(self, game):
        self.create("Ann", game, "open")
        self.join("Bob", "Ann", False)

    @rule(name=people, game=games, other=st.sampled_from(["open", "ai:easy", "me"]))
    def create(self, name, game, other):
        self.ask(name, "create", game=game, seats=["me", other])

    @rule(name=people, friend=people, watch=st.booleans())
    def join(self, name, friend, watch):
        guest = self.guest(friend)
        for code in [guest.state["room"]] if guest.state else guest.welcome["parked"][:1]:
            self.ask(name, "join", room=code, watch=watch)

    @rule(name=people, kind=st.sampled_from(["leave", "resign", "rematch", "claim", "park"]))
    def request(self, name, kind):
        self.ask(name, kind)

    @rule(name=people, seat=st.integers(0, 2), who=st.sampled_from(["me", "ai:easy"]))
    def seat(self, name, seat, who):
        self.ask(name, "seat", seat=seat, who=who)

    @rule(moves=st.integers(1, 20))
    def play(self, moves):
        for name in list(self.online) * moves:
            if (state := self.guest(name).state) and state["view"]:
                move = candidate(state["game"], state["view"], self.random)
                fields = {"room": state["room"], "move": move, "n": state["acted"]}
                if answer := self.ask(name, "move", **fields):
                    assert answer["applied"] and answer["acted"] == state["acted"] + 1
                    self.last_move[name] = fields

    @rule(name=people)
    def resend(self, name):
        before = self.guest(name).state
        if name in self.last_move and (answer := self.ask(name, "move", **self.last_move[name])):
            assert not answer["applied"] and answer["version"] == before["version"]

    @rule(name=people)
    def drop(self, name):
        if name in self.online:
            self.online.pop(name).drop()

    @rule()
    def crash(self):
        self.house.crash()
        self.online.clear()

    @rule(name=people, kind=st.sampled_from(["leave", "resign", "rematch", "park"]))
    def request_that_cannot_be_saved(self, name, kind):
        self.guest(name)
        with patch.object(self.house.database, "commit", side_effect=StoreError):
            assert self.ask(name, kind) is None

    @rule(seconds=st.sampled_from([1, 15, 30, 121, 601, 601, 86_401]))
    def time_passes(self, seconds):
        self.house.wait(seconds)

    @invariant()
    def nothing_has_failed(self):
        self.faults.assert_not_called()

    @invariant()
    def everyone_sees_the_present_state_of_one_room(self):
        for guest in self.online.values():
            rooms = [r for r in self.house.rooms.values() if guest.player.id in r.record.members]
            seen = [(guest.state["room"], guest.state["version"])] if guest.state else []
            assert [(room.code, room.version) for room in rooms] == seen

    @invariant()
    def each_room_is_filed_as_it_stands(self):
        for code, *filed in self.house.database.read("SELECT code, occupied, parked_by FROM rooms"):
            room = self.stored(code)
            assert filed == [bool(room.record.members), room.parked_by()] != [False, None]

    @invariant()
    def what_is_stored_is_what_is_seen(self):
        for room in self.house.rooms.values():
            stored = replace(self.stored(room.code), overdue=room.overdue)
            seen = {guest.player.id: guest.state for guest in self.online.values()}
            for player, state in Audience(stored, True).states(stored, [], 0).items():
                assert lasting(over_the_wire(state)) == lasting(seen[player])
            assert room.version >= self.versions.get(room.id, 0)
            self.versions[room.id] = room.version


TestRooms = Rooms.TestCase
TestRooms.settings = settings(max_examples=60, stateful_step_count=30)

"""The rooms on a real database, with no sockets and a clock that the test turns."""

import heapq
import itertools
import random

import msgpack

from parlour_protocol import codec
from parlour_protocol.refusal import Refusal
from parlour_server.ai import OPPONENTS
from parlour_server.app import App
from parlour_server.core.core import Core
from parlour_server.core.storage.database import StoreError
from parlour_server.core.storage.opening import open_database
from parlour_server.limits import Limits
from parlour_server.settings import Settings

HOST_KEY = "BCDF-GHJK-MNPR-STVW"
SERVER_KEY = "SHA256:" + "k" * 43


class Seeded:
    """Chance that can be repeated. Values put in `script` are drawn first."""

    def __init__(self, seed=0):
        self.random = random.Random(seed)
        self.script = []

    def pick(self, lots):
        if self.script:
            return lots[lots.index(self.script.pop(0))]
        return self.random.choice(lots)


class Timer:
    def __init__(self, action):
        self.action = action

    def cancel(self):
        self.action = None


class HandClock:
    def __init__(self, date=1_800_000_000.0):
        self.time = 0.0
        self.epoch = date
        self._timers = []
        self._order = itertools.count()

    def now(self):
        return self.time

    def date(self):
        return self.epoch + self.time

    def call_later(self, seconds, action):
        timer = Timer(action)
        heapq.heappush(self._timers, (self.time + seconds, next(self._order), timer))
        return timer

    def call_soon(self, action):
        self.call_later(0, action)

    def stop(self):
        self._timers.clear()

    def advance(self, seconds=0):
        end = self.time + seconds
        while self._timers and self._timers[0][0] <= end:
            self.time, _, timer = heapq.heappop(self._timers)
            if timer.action:
                timer.action()
        self.time = end


class InstantDisk:
    def run(self, work, done):
        try:
            work()
        except StoreError as failure:
            done(failure)
        else:
            done(None)


def _at_once(work, done, is_brief=True):
    done(work())


class Guest:
    """A link that keeps what it is sent, as the plain maps that would cross the wire."""

    def __init__(self, house, name, address="127.0.0.1"):
        self.house, self.name, self.address = house, name, address
        self.silent = False
        self.player = self.browser = self.state = self.hung_up = self.welcome = None
        self.cookie, self.label, self.device, self.is_private = None, "A terminal", 0, True
        self.inbox = []
        self.is_host = self.has_host_key = self.is_screen = self.is_browser = False
        self._refs = itertools.count(1)

    def deliver(self, reply):
        message = msgpack.unpackb(codec.encode(reply))
        self.inbox.append(message)
        if message["type"] in ("state", "left"):
            self.state = message if message["type"] == "state" else None

    def charge(self, messages):
        pass

    def is_silent(self):
        return self.silent

    def hang_up(self, code, message):
        self.hung_up = code
        self.house.clock.call_soon(self.drop)

    def send(self, type, **fields):
        """Hand in a request, and leave it uncommitted."""
        if self.state and type != "join":
            fields.setdefault("room", self.state["room"])
        ref = next(self._refs)
        self.house.core.dispatch.receive(
            self, codec.read_request({"type": type, "ref": ref, **fields})
        )
        return ref

    def answer(self, ref):
        (answer,) = [message for message in self.inbox if message.get("ref") == ref]
        return answer

    def ask(self, type, **fields):
        ref = self.send(type, **fields)
        self.house.wait()
        answer = self.answer(ref)
        if answer["type"] == "error":
            raise Refusal(answer["code"], answer["message"])
        return answer

    def refused(self, type, **fields):
        try:
            answer = self.ask(type, **fields)
        except Refusal as refusal:
            return refusal.code
        raise AssertionError(f"not refused: {answer}")

    def move(self, **move):
        return self.ask("move", move=move)

    def drop(self):
        self.house.core.dispatch.disconnect(self)
        self.house.wait()

    def heard(self, type):
        """What has been pushed, of one type."""
        return [each for each in self.inbox if each["type"] == type and "ref" not in each]

    @property
    def view(self):
        return self.state["view"]


class House:
    """The AI takes one second for a move."""

    durable, has_threads, disk, host_key = False, False, InstantDisk(), HOST_KEY

    def __init__(self, path, password=None, opponents=OPPONENTS, pace=1, seed=0, **limits):
        self.path, self.opponents = path, opponents
        self.settings = Settings(pace=pace, ai_seed=0, password=password, limits=Limits(**limits))
        self.chance = Seeded(seed)
        self.clock = HandClock()
        self._open()

    def _open(self):
        self.database = open_database(self.path, self.durable)
        around = self.clock, self.disk, self.chance, self.opponents, self.settings
        self.core = Core(self.database, *around)
        if not self.has_threads:
            self.core.thinker.work_out = _at_once
        self.app = App(self.core, self.host_key, SERVER_KEY)
        self.rooms = self.app.rooms.live.by_code

    def close(self):
        self.database.close()

    def crash(self, down_for=0):
        """Lose all but what was committed, and start again."""
        self.close()
        self.clock = HandClock(self.clock.date() + down_for)
        self._open()

    def wait(self, seconds=0):
        self.clock.advance(seconds)

    def guest(self, name, address="127.0.0.1", **hello):
        guest = Guest(self, name, address)
        hello.setdefault("token", name.casefold().ljust(32, "."))
        guest.welcome = guest.ask("hello", protocol=1, name=name, **hello)
        return guest

    def host(self, name="Host"):
        return self.guest(name, "10.0.0.1", host_key=HOST_KEY)

    def pair(self, game="tictactoe", **create):
        """Ann makes a room and Bob joins it."""
        ann, bob = self.guest("Ann"), self.guest("Bob")
        bob.ask("join", room=ann.ask("create", game=game, **create)["room"])
        return ann, bob

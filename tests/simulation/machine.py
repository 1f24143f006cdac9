"""A server whose time, chance, threads and disk are the simulation's. SQLite is real."""

from contextlib import ExitStack
from functools import partial
from types import SimpleNamespace
from unittest.mock import patch

from parlour_protocol import text
from parlour_server.ai import OPPONENTS, thinker
from parlour_server.ai.opponent import Analyst, Judgement, Searcher
from parlour_server.ai.ultimate.puzzles import Puzzles
from parlour_server.games.ultimate import GAME, position_in
from support.house import House, InstantDisk

LONGEST_THOUGHT = 0.05  # Seconds, for each piece of work on a thread.
LONGEST_FLUSH = 0.2


class Hasty(Searcher, Analyst, Puzzles):
    """In place of the engine, whose moves depend on the real clock."""

    def any_move(self, view, random):
        return random.choice(GAME.legal_moves(position_in(view, 0)))

    def choose(self, view, seat, mind):
        return self.any_move(view, mind.random)

    def advise(self, view, seat, mind):
        return self.choose(view, seat, mind), "It is legal."

    def judge(self, view, seat, mind):
        return Judgement(self.choose(view, seat, mind), mind.random.random())


class SlowDisk(InstantDisk):
    """Some flushes take a while, and the power can fail in the middle of one."""

    def __init__(self, machine, dice):
        self._machine, self._dice = machine, dice
        self.flushing = None

    def run(self, work, done):
        self.flushing = partial(super().run, work, done)
        if self._dice.random() < 0.1:
            self._machine.clock.call_later(self._dice.uniform(0, LONGEST_FLUSH), self.finish)
        else:
            self.finish()

    def finish(self):
        flushing, self.flushing = self.flushing, None
        if flushing:
            flushing()


class Machine(House):
    durable = has_threads = True

    def __init__(self, path, dice):
        self.disk = SlowDisk(self, dice)
        self.is_disk_full = False
        self._patches = ExitStack()

        def submit(work, *given):
            self.clock.call_later(dice.uniform(0, LONGEST_THOUGHT), partial(work, *given))

        pool = SimpleNamespace(submit=submit, shutdown=lambda **_: None)
        loop = SimpleNamespace(call_soon_threadsafe=lambda work: self.clock.call_soon(work))
        for module, name, stand_in in (
            (thinker, "ThreadPoolExecutor", lambda *_: pool),
            (thinker, "asyncio", SimpleNamespace(get_running_loop=lambda: loop)),
            (thinker, "os", SimpleNamespace(cpu_count=lambda: 2)),
            (text, "secrets", dice),
        ):
            self._patches.enter_context(patch.object(module, name, stand_in))
        opponents = OPPONENTS | {"ultimate": Hasty()}
        super().__init__(path, opponents=opponents, seed=dice.random(), parked_games=4)

    def _open(self):
        super()._open()
        self.disk.finish()  # But no timer rings until the simulation follows the new server.
        self.look("PRAGMA synchronous = OFF")  # The simulation decides what the disk keeps.

    def settle(self):
        """Until no commit is under way."""
        self.wait()
        while self.disk.flushing:
            self.disk.finish()
            self.wait()

    def look(self, sql, *values):
        """Without sending on the writes that the server has queued."""
        return self.database.file.connection.execute(sql, values).fetchall()

    def fill_disk(self, is_full):
        """SQLite itself then refuses each write."""
        self.is_disk_full = is_full
        self.database.file.connection.execute(f"PRAGMA query_only = {is_full}")

    def restart(self, down_for, is_orderly):
        if is_orderly:
            self.disk.finish()
            self.app.close()
            self.disk.finish()
        self.disk.flushing = None
        self.is_disk_full = False
        self.crash(down_for)

    def stop(self):
        self.close()
        self._patches.close()

"""One step after another, each drawn from the seed, and the checks after each."""

import logging
import random
import zlib
from collections import Counter
from contextlib import closing

import msgspec

from parlour_protocol.requests import Resume
from simulation import liveness, tournaments
from simulation.answers import Answers
from simulation.machine import Machine
from simulation.money import Money
from simulation.person import FOCUSES, NAMES, Person
from simulation.secrets import Secrets
from simulation.standings import Standings
from simulation.storage import Storage

JUMPS = [*[3] * 20, *[11] * 8, 31, 31, 61, 121, 121, 601]  # Seconds.
LONG_ENOUGH_FOR_ANY_AI = 10
DAY = 24 * 60 * 60


class Faults(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.found = []

    def emit(self, record):
        if record.exc_info and isinstance(failure := record.exc_info[1], AssertionError):
            self.found.append(str(failure) or self.format(record))
        elif not record.getMessage().startswith("Could not save (attempt to write a readonly"):
            self.found.append(self.format(record))


class World:
    def __init__(self, path, seed):
        self.dice, self.steps = random.Random(seed), 0
        self.focus = FOCUSES[seed % len(FOCUSES)]
        self.machine = Machine(path, self.dice)
        self.people = [Person(self, name) for name in NAMES[: self.dice.randint(3, len(NAMES))]]
        self.arriving = []  # Links, and the frames for them.
        self.host_code = "BCDF-GHJK"  # The latest, which everyone overhears.
        self.digest = 0  # Of every frame that has arrived.
        self.seen = Counter()  # What has happened, to show that it did.
        self.answers, self.secrets = Answers(), Secrets(self.people)
        self.money, self.standings, self.storage = Money(), Standings(), Storage()
        self._faults, self._log = Faults(), logging.getLogger("parlour")
        self._log.addHandler(self._faults)
        self._log.propagate = False
        self._follow_the_server()

    def close(self):
        self._log.removeHandler(self._faults)
        self._log.propagate = True
        self.machine.stop()

    def step(self):
        self.steps += 1
        dice, machine = self.dice, self.machine
        luck, person = dice.random(), dice.choice(self.people)
        if machine.disk.flushing and luck < 0.004:
            self._cut_the_power()
        elif luck < 0.001:
            self._restart()
        elif luck < (0.1 if machine.is_disk_full else 0.004):
            self.seen["disk"] += 1
            machine.fill_disk(not machine.is_disk_full)
        elif luck > 0.994:
            self.seen["jump"] += 1
            self._jump(DAY + 1 if luck > 0.9999 else dice.choice(JUMPS))
        elif luck > 0.9925:
            for link in self._links()[1:]:  # The Wi-Fi, for all but one.
                link.drop()
        elif luck > 0.984 and person.link:
            self.seen["drop"] += 1
            person.link.drop()
        elif person.is_waiting() and luck < 0.9:
            machine.wait(0.3)
        else:
            person.act()
        if dice.random() < 0.6:  # Otherwise the next step shares this one's commit, or loses it.
            machine.wait(0.01)
        self._check()

    def wind_down(self):
        """With only the host left, who goes on and is then idle, everything must come to an end."""
        self.machine.restart(0, is_orderly=False)
        self._after_a_restart()
        while not ((link := self.people[0].link) and link.player):
            self.steps += 1
            self.people[0].act()
            self.machine.settle()
        for id in list(self.machine.app.tournaments.by_id):
            self.machine.core.dispatch.receive(link, Resume(id, ref=-id))
            link.unanswered[-id] = {"type": "resume", "id": id, "ref": -id}
        self._jump(2 * DAY)
        self.people[0].link.drop()
        self._jump(2 * DAY)
        self._check()
        assert not self.machine.app.tournaments.by_id, "a tournament is stuck"
        rooms = self.machine.rooms.values()
        assert all(room.record.days and room.status == "waiting" for room in rooms), (
            "a room is stuck"
        )

    def _jump(self, seconds):
        machine = self.machine
        for link in self._links():
            if link.is_screen and seconds > LONG_ENOUGH_FOR_ANY_AI:
                link.drop()  # Or most of a run would go on its four pictures a second.
        machine.settle()
        machine.clock.epoch += self.dice.choice([0, 0, 0, -3600, 3600])  # Someone sets the date.
        before = liveness.waiting_for_the_server(machine)
        machine.wait(seconds)
        machine.settle()
        if seconds > LONG_ENOUGH_FOR_ANY_AI and not machine.is_disk_full:
            stuck = before & liveness.waiting_for_the_server(machine)
            assert not stuck, f"stuck: {stuck}"
            self._check()
            self.answers.check_none_is_owed(self._links(), machine, even_on_a_thread=True)

    def _cut_the_power(self):
        """The disk has the commit that it was flushing, or has not. No one is told of it."""
        self.seen["power cut"] += 1
        for link in self._links():
            link.is_open = False
        if self.dice.random() < 0.5:
            self.machine.disk.finish()
        self.machine.restart(self.dice.choice([5, 600]), is_orderly=False)
        self._after_a_restart()

    def _restart(self):
        self.seen["restart"] += 1
        self.machine.restart(self.dice.choice([0, 5, 600]), is_orderly=self.dice.random() < 0.2)
        self._after_a_restart()

    def _after_a_restart(self):
        self._take_arrivals()
        for person in self.people:
            person.link = None
        self.storage.check_restored(self.machine)
        self._follow_the_server()

    def _follow_the_server(self):
        app, core, changes = self.machine.app, self.machine.core, []
        transaction, apply = core.transaction, app.rooms.live._apply

        def noting(change):
            self.seen[f"move of {change.room.game.name}"] += change.is_mere_move()
            changes.append(change)
            transaction.on_undo(changes.pop)
            return apply(change)

        def ended(committed):
            for change in changes:
                if change.before.version == 0:
                    self.answers.forget_room(change.room.code)
                self.money.count(change)
                self.secrets.note(change)
                self.storage.note(change)
            self._take_arrivals()
            self._check_commit(changes, committed)
            changes.clear()

        app.rooms.live._apply = noting
        app.tournaments.on_change.append(lambda _, now: self._note_tournament(now))
        transaction.on_end.append(ended)

    def _note_tournament(self, tournament):
        tournaments.check_table(tournament)
        self.seen["champion"] += tournament.record.champion is not None
        self.seen[f"{tournament.record.format} won"] += tournament.record.champion is not None
        self.seen["outage"] += bool(tournament.held_for)
        self.seen["both absent"] += any(each.both_absent for each in tournament.pairings)

    def _check_commit(self, changes, committed):
        """A check that fails here is logged by the server, and so found by `_check`."""
        machine = self.machine
        codes = dict.fromkeys(change.room.code for change in changes)
        rooms = [machine.rooms[code] for code in codes if code in machine.rooms]
        self.storage.check_live(machine)
        if committed:
            self.storage.check_stored(machine, codes)
            self.answers.check_none_is_owed(self._links(), machine)
            self.answers.check_up_to_date(self._links(), machine)
        for room in rooms:
            liveness.check_room(room)
        liveness.check_tournaments(machine)
        tournaments.check_stacks(machine)
        if results := [result for change in changes for result in change.results]:
            self.seen.update(f"result of {result.game}" for result in results)
            self.seen["tournament game"] += sum(bool(result.tournament) for result in results)
            self.standings.check(machine, len(results))

    def _take_arrivals(self):
        arrivals, self.arriving = self.arriving, []
        for link, frame in arrivals:
            self.digest = zlib.crc32(frame, self.digest)
            message = msgspec.msgpack.decode(frame)
            if request := self.answers.check(link, message):
                self.seen[request["type"] if message["type"] != "error" else message["code"]] += 1
            self.secrets.check(link.person, frame, message)
            link.person.hear(link, message)

    def _check(self):
        self._take_arrivals()
        assert not self._faults.found, self._faults.found[0]

    def _links(self):
        return [each.link for each in self.people if each.link and each.link.is_open]


def simulate(path, seed, steps):
    with closing(World(path, seed)) as world:
        try:
            while world.steps < steps:
                world.step()
            world.wind_down()
        except AssertionError as failure:
            raise AssertionError(f"Seed {seed}, step {world.steps}: {failure}") from failure
    return world

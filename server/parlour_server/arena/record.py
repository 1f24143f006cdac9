"""A match's games in a file, in Parlour's notation, from which a run goes on.

Games of other bots, or of other builds, stay in it and do not count. What was said in each turn is
in a second file beside it.
"""

import re
import time
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO

from msgspec import json

from parlour_protocol.refusal import Refusal
from parlour_server.arena.entries import Times
from parlour_server.arena.match import CannotGoOn, Match
from parlour_server.arena.pair import Played
from parlour_server.games.interface import Outcome
from parlour_server.notation.boards import bad
from parlour_server.notation.scores import Score, first_position, read_scores, write_score
from parlour_system.folders import try_lock

_WINNERS = {"1-0": 0, "0-1": 1, "1/2-1/2": None}
_END_OF_A_GAME = re.compile(rb"^(?:[^\[\n].* )?(?:1-0|0-1|1/2-1/2)[ \r]*$", re.MULTILINE)
EVENT = "Parlour arena"


class Record:
    def __init__(self, file: BinaryIO, turns: BinaryIO, match: Match, times: Times) -> None:
        self._file, self._turns = file, turns
        self.passed_over = 0
        self._match = match
        self._times = " ".join(map(str, times))
        self._places = {each.name: place for place, each in enumerate(match.contestants)}
        self._builds = [contestant.build() for contestant in match.contestants]

    def append(self, played: Played) -> None:
        match, (x, o) = self._match, played.players
        tags = {"Event": EVENT, "X": match.contestants[x].name, "O": match.contestants[o].name}
        tags |= {"Date": time.strftime("%Y.%m.%d"), "Round": str(played.round)}
        tags |= {"Reason": played.reason, "Xbuild": self._builds[x], "Obuild": self._builds[o]}
        tags["Times"] = self._times
        if match.opening:
            tags |= {"Random": str(match.opening), "Seed": str(match.seed)}
        tags["Seconds"] = " ".join(f"{each:.4f}" for each in (*played.seconds, *played.longest))
        start = first_position(match.game, match.options)
        outcome = Outcome(() if played.winner is None else (played.winner,), "won")
        score = Score(match.game, match.options, (start,), tuple(played.moves), tags)
        # The line's end comes first, so that a line that a kill has torn spoils no other.
        self._turns.write(b"\n%s %s" % (self._key(played), b64encode(played.transcript)))
        self._turns.flush()
        self._file.write(("\n" * bool(self._file.tell()) + write_score(score, outcome)).encode())
        self._file.flush()

    def resume(self) -> None:
        """Raises Refusal if the file holds anything but games of this match."""
        self._file.seek(0)
        content, game = self._file.read(), self._match.game
        end = max((found.end() for found in _END_OF_A_GAME.finditer(content)), default=0)
        whole = content[:end] if self._is_torn_game(content[end:]) else content
        if (text := whole.decode("utf-8-sig", "replace")).strip():
            for number, score in enumerate(read_scores(text, game, game.options_type()), 1):
                if played := self._played(score, f"Game {number}"):
                    self._match.add(played)
                else:
                    self.passed_over += 1
        if content[len(whole) :] not in (b"\n", b"\r\n"):
            self._file.truncate(len(whole))
            self._file.write(b"\n" * bool(whole))
        self._file.seek(0, 2)
        self._turns.seek(0)
        by_key = {self._key(played): played for played in self._match.played}
        for key, _, packed in (line.partition(b" ") for line in self._turns):
            if key in by_key:
                with suppress(ValueError):  # Its game is then shown without.
                    by_key[key].transcript = b64decode(packed)

    def _key(self, played: Played) -> bytes:
        who = [(self._match.contestants[at].name, self._builds[at]) for at in played.players]
        return sha256(json.encode([who, played.round, played.moves])).hexdigest()[:16].encode()

    def _is_torn_game(self, tail: bytes) -> bool:
        """Whether it is just the start of one of our own, as a kill or a power cut leaves."""
        head = f'[Game "{self._match.game.name}"]\n[Event "{EVENT}"]'.encode()
        tail = tail.replace(b"\r", b"").strip(b"\0\n \t")
        return head.startswith(tail[: len(head)]) and tail.count(head) < 2

    def _played(self, score: Score, label: str) -> Played | None:
        """None if one of its players is not here, or has changed."""
        match, tags = self._match, score.tags
        try:
            players = self._places.get(tags["X"], -1), self._places.get(tags["O"], -1)
            played = Played(int(tags["Round"]), players, list(score.moves), score.positions[-1])
            played.winner, played.reason = _WINNERS[tags["Result"]], tags["Reason"]
            x, o, longest_x, longest_o = map(float, tags["Seconds"].split())
            match.seed = int(tags.get("Seed", match.seed))  # Two games share each opening.
        except (KeyError, ValueError):
            raise bad(f"{label} is not a finished game of the arena.") from None
        if tags["X"] == tags["O"]:
            raise bad(f"{label} has one contestant on both sides.")
        if "Times" not in tags:
            raise bad(f"{label} does not say with which bots and time limits it was played.")
        differences = {
            "another --tiebreak": score.options != match.options,
            "another --opening": tags.get("Random", "0") != str(match.opening),
            "another --move-ms, --first-ms or --margin-ms": tags["Times"] != self._times,
        }
        if difference := next(filter(differences.get, differences), None):
            raise bad(f"{label} was played with {difference}.")
        builds = [tags.get("Xbuild"), tags.get("Obuild")]
        if -1 in players or builds != [self._builds[place] for place in players]:
            return None
        played.seconds, played.longest = [x, o], [longest_x, longest_o]
        return played


def turns_file(record: Path) -> Path:
    return record.with_name(f"{record.name}.turns")


@contextmanager
def recording(path: Path, match: Match, times: Times) -> Iterator[Record]:
    """The games that the file holds are added to the match. Raises CannotGoOn and OSError."""
    with path.open("a+b") as file, turns_file(path).open("a+b") as turns:
        real = path.resolve()
        if (lock := try_lock(real.with_name(f".{real.name}.lock"))) is None:
            raise CannotGoOn(f"Another arena is recording to {path}. Stop it, or choose another.")
        try:
            try:
                (record := Record(file, turns, match, times)).resume()
            except Refusal as refusal:
                raise CannotGoOn(
                    f"Cannot go on from {path}, which is untouched. {refusal.message} "
                    "For a new match, give another --record."
                ) from None
            yield record
        finally:
            lock.release()

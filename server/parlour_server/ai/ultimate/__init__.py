"""The ultimate tic-tac-toe opponent. The engine, and numba with it, loads when first needed."""

import logging
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from random import Random
from threading import Event, Lock, Thread
from time import monotonic
from typing import TYPE_CHECKING

from parlour_protocol.games.ultimate import Move, View
from parlour_protocol.requests import Level
from parlour_server.ai.opponent import NO_SIMPLE_REASON, Analyst, Judgement, Line, Mind, Searcher
from parlour_server.ai.ultimate.book import book_move
from parlour_server.ai.ultimate.levels import LEVEL_SETTINGS
from parlour_server.ai.ultimate.loading import giving_way
from parlour_server.ai.ultimate.puzzles import Puzzles
from parlour_server.ai.ultimate.reasons import fault, new_threats, reasons
from parlour_server.ai.ultimate.simple import SimpleEngine
from parlour_server.games.ultimate import GAME, position_in

if TYPE_CHECKING:
    from parlour_server.ai.ultimate.engine import Engine

log = logging.getLogger("parlour")

WEAKER = "Ultimate's AI is weaker than usual here: its engine needs numba, which {}."
# Loading the engine from its cache takes less than this. Compiling it takes ten times as long.
SECONDS_TO_LOAD = 1.0
SECONDS_OF_A_STAND_IN = 0.25  # It holds the GIL, and so slows the compiler.


@cache
def _has_numba() -> bool:
    return find_spec("numba") is not None


class TreeSearcher(Searcher[View, Move], Analyst[View, Move], Puzzles):
    def __init__(self) -> None:
        self._real: Engine | None = None
        self._began: float | None = None
        self._beginning, self._loaded = Lock(), Event()

    def prepare(self) -> None:
        self._engine(Mind("hard", Random()))

    def handicap(self) -> str | None:
        if not _has_numba():
            return WEAKER.format("is not installed")
        return (
            WEAKER.format("failed to start it")
            if self._loaded.is_set() and not self._real
            else None
        )

    def is_brief(self, level: Level) -> bool:
        return LEVEL_SETTINGS[level][0] is not None

    def choose(self, view: View, seat: int, mind: Mind) -> Move:
        if not self.is_brief(mind.level) and (move := book_move(view, mind.random)):
            return move
        engine, mind = self._engine(mind)
        return engine.choose(view, seat, mind)

    def ponder(self, view: View, seat: int, mind: Mind) -> None:
        if self._real and not self.is_brief(mind.level):
            self._real.ponder(view, seat, mind)

    def judge(self, view: View, seat: int, mind: Mind) -> Judgement[Move]:
        engine, mind = self._engine(mind)
        return engine.judge(view, seat, mind)

    def lines(self, view: View, seat: int, mind: Mind) -> Iterator[list[Line[Move]]]:
        engine, mind = self._engine(mind)
        return engine.lines(view, seat, mind)

    def advise(self, view: View, seat: int, mind: Mind) -> tuple[Move, str]:
        line = deque(self.lines(view, seat, mind), maxlen=1)[0][0]
        deeds = [words for _, words in reasons(position_in(view, seat), line.moves[0])][:2]
        if line.is_proven and line.chance == 1 and line.plies and line.plies > 1:
            deeds = [*deeds[:1], f"forces a win within {(line.plies + 1) // 2} moves"]
        prospect = f" Your chances are then about {line.chance:.0%}."
        if line.is_proven:
            prospect = {0: " The game is lost to the best play.", 0.5: " It holds the draw."}.get(
                line.chance, ""
            )
        words = f"It {', and '.join(deeds)}.{prospect}" if deeds else NO_SIMPLE_REASON + prospect
        return line.moves[0], f"{words} {self.handicap() or ''}".strip()

    def shows(self, view: View, seat: int, move: Move) -> list[Move]:
        return new_threats(position_in(view, seat), move)

    def compare(self, view: View, seat: int, played: Move, better: Move) -> tuple[str, list[Move]]:
        position = position_in(view, seat)
        if found := fault(position, played, better):
            return f"The move played {found[0]}.", found[1]
        own = dict(reasons(position, played))
        if missed := [words for kind, words in reasons(position, better) if kind not in own]:
            return f"That {missed[0]}.", new_threats(position, better)
        return NO_SIMPLE_REASON, []

    def any_move(self, view: View, random: Random) -> Move:
        return random.choice(GAME.legal_moves(position_in(view, 0)))

    def _engine(self, mind: Mind) -> "tuple[Engine | SimpleEngine, Mind]":
        """While the engine is compiled, a weaker one stands in for anyone who is waiting."""
        asked = monotonic()
        with self._beginning:
            if self._began is None:
                self._began = asked
                Thread(target=self._load, name="compiler", daemon=True).start()
        patience = min(self._began + SECONDS_TO_LOAD - asked, SECONDS_TO_LOAD / 2)
        if not self._loaded.wait(patience if mind.is_awaited else None):
            return SimpleEngine(), replace(mind, seconds=min(mind.seconds, SECONDS_OF_A_STAND_IN))
        if mind.is_awaited:
            mind = replace(
                mind, seconds=max(mind.seconds - (monotonic() - asked), mind.seconds / 10)
            )
        return self._real or SimpleEngine(), mind

    def _load(self) -> None:
        try:
            with giving_way():
                from parlour_server.ai.ultimate.engine import warm_engine

                self._real = warm_engine()
        except Exception as error:
            log.error("%s (%r)", WEAKER.format("failed to start it"), error)
        self._loaded.set()


OPPONENT = TreeSearcher()

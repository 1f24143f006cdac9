"""Chance is handed to the rules, so that a game can be scripted, recorded and replayed."""

import secrets
from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from msgspec import Struct

Lot = int | str
L = TypeVar("L", bound=Lot)


class Chance(Protocol):
    def pick(self, lots: Sequence[L]) -> L:
        """One of `lots`, each as likely as any other."""


class Fair:
    """The system's secure generator: past cards say nothing about the next."""

    def pick(self, lots: Sequence[L]) -> L:
        return secrets.choice(lots)


class Recorded(Struct):
    """Notes the values drawn, not a seed, so a game replays under any later generator."""

    source: Chance
    drawn: list[Lot] = []

    def pick(self, lots: Sequence[L]) -> L:
        lot = self.source.pick(lots)
        self.drawn.append(lot)
        return lot


class Scripted:
    """Draws the given values in order."""

    def __init__(self, script: Iterable[Lot]) -> None:
        self._script = iter(script)

    def pick(self, lots: Sequence[L]) -> L:
        lot = next(self._script, None)
        if lot is None or lot not in lots:
            raise ValueError(f"The script's next value, {lot!r}, cannot be drawn here.")
        return lots[lots.index(lot)]

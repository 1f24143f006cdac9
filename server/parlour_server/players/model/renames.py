"""Who is now behind an id or a name that was stored before a rename or a merge."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from parlour_server.core.peer import Player


class Renames(NamedTuple):
    by_id: Mapping[int, Player]
    by_name: Mapping[str, str]  # Not a name that someone else has since taken.

    def player(self, id: int, name: str) -> Player:
        return self.by_id.get(id) or Player(id, name)

    def id(self, id: int) -> int:
        return self.player(id, "").id

    def name(self, name: str) -> str:
        return self.by_name.get(name, name)

    def ids_of(self, player: int) -> set[int]:
        """Their own, and those that were merged into it."""
        return {player, *(old for old, new in self.by_id.items() if new.id == player)}


def without_names(text: str, names: Iterable[str]) -> str:
    """Wherever one stands as a word, in any letter case."""
    return re.sub(rf"(?i)(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)", "…", text)

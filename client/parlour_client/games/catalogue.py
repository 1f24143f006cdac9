"""The games of one server, and this client's own part of each."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from parlour_client.games.words import Words
from parlour_protocol.description import Description
from parlour_protocol.games import NAMES, descriptions
from parlour_protocol.replies import SeatInfo

UNKNOWN = "This Parlour does not know that game. Update it to play: any seat that you have is kept."

Variant = tuple[str, dict[str, Any]]  # A game, and its options.


class Catalogue:
    def __init__(self, offered: Sequence[Description] | None = None) -> None:
        """With no server to ask, this release's own descriptions."""
        self.offered = {about.name: about for about in offered or descriptions()}
        self.playable = {name: about for name, about in self.offered.items() if _is_known(name)}

    def words(self, game: str) -> Words[Any]:
        words: Words[Any] = import_module(f"{__package__}.{game}.words").WORDS(self.playable[game])
        return words

    def named(self, typed: str) -> Description:
        for about in self.playable.values():
            if _plain(typed) in (_plain(about.name), _plain(about.title)):
                return about
        raise ValueError(f"The games are: {', '.join(self.playable)}.")

    def variant_named(self, typed: str) -> Variant:
        """Such as `craps`, `craps casino` or `craps --rules casino`."""
        words = [word for word in typed.lower().replace(",", " ").split() if word[:2] != "--"]
        choices = {c for a in self.playable.values() for o in a.options for c in o.choices}
        first = next((a for a in self.playable.values() if a.name in words[:1]), None)
        own = [choice for option in first.options for choice in option.choices] if first else []
        if own and words[1:] and words[-1] not in own:
            raise ValueError(f"After {words[0]}, say one of: {', '.join(own)}.")
        about = self.named("".join(word for word in words if word not in choices))
        return about.name, {o.name: c for o in about.options for c in o.choices[1:] if c in words}

    def title_of(self, game: str, options: Mapping[str, Any] | None = None) -> str:
        """With any options that make it another game than the usual one."""
        if game not in self.offered:
            return game
        about, given = self.offered[game], options or {}
        chosen = [(o, given[o.name]) for o in about.options if given.get(o.name) is not None]
        unusual = [v if o.choices else f"{o.name} {v}" for o, v in chosen if str(v) != o.default]
        return ", ".join([about.title, *map(str, unusual)])

    def variants(self) -> list[Variant]:
        """Each game, and then each with its other rules."""
        usual: list[Variant] = [(game, {}) for game in self.playable]
        boards_last = sorted(self.playable.values(), key=lambda about: about.kind == "board")
        options = ((about.name, option) for about in boards_last for option in about.options)
        return usual + [(game, {o.name: choice}) for game, o in options for choice in o.choices[1:]]

    def players_of(self, game: str, seats: Sequence[SeatInfo | None]) -> str:
        two_sides = game in self.offered and self.offered[game].kind == "board"
        names = (seat.name for seat in seats if seat and not seat.left)
        return (" vs " if two_sides else ", ").join(names) or "no one yet"


def _is_known(game: str) -> bool:
    return game in NAMES and find_spec(f"{__package__}.{game}") is not None


def _plain(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))

"""What this server offers."""

from dataclasses import dataclass, field
from typing import cast

from msgspec.structs import replace

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.codec import by_tag
from parlour_protocol.description import Description
from parlour_protocol.numbers import read_money, read_whole
from parlour_protocol.refusal import Refusal
from parlour_server.ai.opponent import Analyst
from parlour_server.ai.teaching import Bookkeeper, PuzzleSetter, Trainer
from parlour_server.core.core import Additions, Core
from parlour_server.core.dispatch import a_player, anyone, open_to
from parlour_server.core.peer import Caller
from parlour_server.games import GAMES
from parlour_server.games.interface import AnyGame
from parlour_server.notation.boards import NOTATIONS


@dataclass
class Catalogue:
    core: Core
    # Of a description. Each is given the game, and the player's id if there is one.
    fields: Additions = field(default_factory=Additions)

    @open_to(anyone)
    def catalogue(self, caller: Caller, request: ask.Catalogue) -> replies.Catalogue:
        player = caller.peer.player and caller.player.id
        games = [self.fields.added_to(self._offered(g), g, player) for g in GAMES.values()]
        return replies.Catalogue(games, list(by_tag(self.core.dispatch.handlers)))

    @open_to(a_player)
    def number(self, caller: Caller, request: ask.Number) -> replies.Number:
        try:
            return replies.Number((read_money if request.money else read_whole)(request.text))
        except ValueError as error:
            raise Refusal("bad_options", str(error)) from None

    def checked_seat(self, game: AnyGame, who: ask.Who, player: int) -> ask.Who:
        """With an AI's level by its usual name."""
        if who == "ai":
            who = cast(ask.Who, f"ai:{self.fields.added_to(game.about, game, player).usual_level}")
        if not who.startswith("ai:"):
            return who
        return cast(ask.Who, f"ai:{self.checked_level(game, who.removeprefix('ai:'))}")

    def checked_level(self, game: AnyGame, typed: str) -> ask.Level:
        if level := (about := self._offered(game)).level_named(typed):
            return cast(ask.Level, level)
        offer = f" Its levels are: {about.level_list()}." if about.levels else ""
        raise Refusal("bad_options", f"This server has no such AI for {game.name}.{offer}")

    def _offered(self, game: AnyGame) -> Description:
        opponent = self.core.opponents.get(game.name)
        levels = game.about.levels if opponent else ()
        reviews = isinstance(opponent, Analyst)
        kinds = {"puzzle": PuzzleSetter, "drill": Trainer, "costs": Bookkeeper}
        study = ["analyse"] * (reviews and game.name in NOTATIONS)
        study += [name for name, kind in kinds.items() if isinstance(opponent, kind)]
        return replace(game.about, levels=levels, reviews=reviews, study=tuple(study))

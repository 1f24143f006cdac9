"""What this server offers."""

from dataclasses import dataclass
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
from parlour_server.core.core import Core
from parlour_server.core.dispatch import a_player, anyone, open_to
from parlour_server.core.peer import Caller
from parlour_server.games import GAMES
from parlour_server.games.interface import AnyGame
from parlour_server.notation.boards import NOTATIONS


@dataclass
class Catalogue:
    core: Core

    @open_to(anyone)
    def catalogue(self, caller: Caller, request: ask.Catalogue) -> replies.Catalogue:
        return replies.Catalogue(
            list(map(self._offered, GAMES.values())), list(by_tag(self.core.dispatch.handlers))
        )

    @open_to(a_player)
    def number(self, caller: Caller, request: ask.Number) -> replies.Number:
        try:
            return replies.Number((read_money if request.money else read_whole)(request.text))
        except ValueError as error:
            raise Refusal("bad_options", str(error)) from None

    def checked_seat(self, game: AnyGame, who: ask.Who) -> ask.Who:
        """With an AI's level by its usual name."""
        about = self._offered(game)
        if not who.startswith("ai:"):
            return who
        if level := about.level_named(who.removeprefix("ai:")):
            return cast(ask.Who, f"ai:{level}")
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

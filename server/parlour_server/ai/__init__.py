"""Each game's opponent: the `OPPONENT` of the module of its name, if there is one."""

from importlib import import_module
from importlib.util import find_spec

# The first release had these names here. A new opponent needs no such line.
from parlour_server.ai.blackjack import BasicStrategy as BasicStrategy
from parlour_server.ai.craps import LineBettor as LineBettor
from parlour_server.ai.guess import Halver as Halver
from parlour_server.ai.opponent import AnyOpponent
from parlour_server.ai.tictactoe import Minimax as Minimax
from parlour_server.ai.ultimate import TreeSearcher as TreeSearcher
from parlour_server.games import GAMES

OPPONENTS: dict[str, AnyOpponent] = {
    name: import_module(f"{__name__}.{name}").OPPONENT
    for name in GAMES
    if find_spec(f"{__name__}.{name}")
}

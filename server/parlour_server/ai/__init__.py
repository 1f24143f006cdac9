"""Each game's opponent."""

from parlour_server.ai.blackjack import BasicStrategy
from parlour_server.ai.craps import LineBettor
from parlour_server.ai.guess import Halver
from parlour_server.ai.opponent import AnyOpponent
from parlour_server.ai.tictactoe import Minimax
from parlour_server.ai.ultimate import TreeSearcher

OPPONENTS: dict[str, AnyOpponent] = {
    "tictactoe": Minimax(),
    "ultimate": TreeSearcher(),
    "guess": Halver(),
    "craps": LineBettor(),
    "blackjack": BasicStrategy(),
}

"""Each game's opponent."""

from parlour_server.ai.opponent import AnyOpponent
from parlour_server.ai.tictactoe import Minimax

OPPONENTS: dict[str, AnyOpponent] = {
    "tictactoe": Minimax(),
}

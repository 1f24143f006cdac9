"""Each game's board or table."""

from typing import Any

from parlour_client.screens.games.pane import Pane
from parlour_client.screens.games.tictactoe import TicTacToePane

PANES: dict[str, type[Pane[Any]]] = {
    "tictactoe": TicTacToePane,
}

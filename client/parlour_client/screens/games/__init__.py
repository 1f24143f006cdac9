"""Each game's board or table."""

from typing import Any

from parlour_client.screens.games.blackjack import BlackjackPane
from parlour_client.screens.games.craps import CrapsPane
from parlour_client.screens.games.craps_casino import CasinoCrapsPane
from parlour_client.screens.games.guess import GuessPane
from parlour_client.screens.games.pane import Pane
from parlour_client.screens.games.tictactoe import TicTacToePane
from parlour_client.screens.games.ultimate import UltimatePane

PANES: dict[str, type[Pane[Any]]] = {
    "tictactoe": TicTacToePane,
    "ultimate": UltimatePane,
    "guess": GuessPane,
    "craps": CrapsPane,
    "craps:casino": CasinoCrapsPane,
    "blackjack": BlackjackPane,
}


def pane_for(game: str, view: Any) -> type[Pane[Any]]:
    """Some rules have a pane of their own."""
    return PANES.get(f"{game}:{getattr(view, 'rules', '')}", PANES[game])

"""What sets the levels apart."""

from parlour_protocol.games.tictactoe import MARKS
from parlour_protocol.games.ultimate import ABOUT, Move, View
from parlour_server.games.nine_places import line_in, marked
from parlour_server.games.ultimate import GAME, position_in

# The simulations (None: as time allows), and the spread of the random error in each move's worth.
_BY_NUMBER = (
    (1, 1.3),
    (1, 0.45),
    (3, 0.14),
    (10, 0.09),
    (26, 0.06),
    (100, 0.036),
    (600, 0.015),
    (None, 0.002),
)
LEVEL_SETTINGS = {
    name: rung
    for number, (level, rung) in enumerate(zip(ABOUT.levels, _BY_NUMBER, strict=True), 1)
    for name in (level, str(number))
}


def lures(view: View, seat: int, noise: float) -> dict[Move, float]:
    """A weak player overrates taking or saving the board at hand, wherever that sends the other."""

    def lure(move: Move) -> float:
        grid = view.boards[move.board - 1]
        takes, saves = (line_in(marked(grid, move.cell, MARKS[s])) for s in (seat, 1 - seat))
        return 2 * noise if takes else noise if saves else 0

    return {move: lure(move) for move in GAME.legal_moves(position_in(view, seat))}

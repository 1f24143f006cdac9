from parlour_client.games.tictactoe import PLACES
from parlour_client.games.words import Scene, Words
from parlour_protocol.events import Event
from parlour_protocol.games.tictactoe import MARKS
from parlour_protocol.games.ultimate import DRAWN, NAME, Closed, Marked, View


class Ultimate(Words[View]):
    name = NAME
    title = "Ultimate tic-tac-toe"
    blurb = "Nine boards in one"
    kind = "board"
    rules = (
        "Win three small boards in a row. The cell that you play sends your opponent to the board "
        "in the same place: the top left cell, to the top left board.",
        "A board that is won or full is closed, and whoever is sent there plays in any open one. "
        "With no line and no move left, the game is a draw.",
    )
    event_types = (Marked, Closed)
    view_type = View

    def side(self, seat: int) -> str:
        return MARKS[seat]

    def tell(self, event: Event, scene: Scene[View]) -> str | None:
        match event:
            case Marked(seat, board, cell):
                return f"{MARKS[seat]}: board {scene.digit(board)}, cell {scene.digit(cell)}."
            case Closed(board, mark) if mark == DRAWN:
                return f"The {PLACES[board - 1]} is drawn."
            case Closed(board, mark):
                return f"{mark} wins the {PLACES[board - 1]}."
        return None

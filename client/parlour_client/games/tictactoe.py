from parlour_client.games.words import Scene, Words
from parlour_protocol.events import Event
from parlour_protocol.games.tictactoe import MARKS, NAME, Marked, View

PLACES = (
    *("top left", "top middle", "top right"),
    *("middle left", "centre", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
)


class TicTacToe(Words[View]):
    name = NAME
    title = "Tic-tac-toe"
    blurb = "Three in a row"
    kind = "board"
    rules = (
        "X begins, and the players take turns to mark an empty cell. Three in a row wins: "
        "across, down or corner to corner. A full board with no line is a draw.",
        "The hard AI cannot be beaten. Easy and normal can.",
    )
    event_types = (Marked,)
    view_type = View

    def side(self, seat: int) -> str:
        return MARKS[seat]

    def tell(self, event: Event, scene: Scene[View]) -> str:
        assert isinstance(event, Marked)
        return f"{MARKS[event.seat]} took the {PLACES[event.cell - 1]}."

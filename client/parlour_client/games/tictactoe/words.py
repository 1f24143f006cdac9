from parlour_client.games.numbers import read_digits
from parlour_client.games.scene import Scene
from parlour_client.games.words import BoardWords, Move
from parlour_protocol.events import Event
from parlour_protocol.games.tictactoe import EMPTY, MARKS, Marked, View

PLACES = (
    *("top left", "top middle", "top right"),
    *("middle left", "centre", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
)


class TicTacToe(BoardWords[View]):
    event_types = (Marked,)
    view_type = View

    def tell(self, event: Event, scene: Scene[View]) -> str:
        assert isinstance(event, Marked)
        return f"{MARKS[event.seat]} took the {PLACES[event.cell - 1]}."

    def picture(self, scene: Scene[View]) -> list[str]:
        cells = [
            str(scene.digit(c)) if m == EMPTY else m for c, m in enumerate(scene.view.board, 1)
        ]
        return ["  " + " ".join(cells[start : start + 3]) for start in (0, 3, 6)]

    def how_to_answer(self, scene: Scene[View]) -> str:
        return "Type a cell's number."

    def read(self, typed: str, scene: Scene[View]) -> Move:
        digits = read_digits(typed, "5")
        if len(digits) != 1 or 0 in digits:
            raise ValueError("The cells are numbered 1 to 9.")
        return {"cell": scene.digit(digits[0])}

    def move_name(self, move: Move, scene: Scene[View]) -> str:
        return f"the {PLACES[move['cell'] - 1]} ({scene.digit(move['cell'])})"


WORDS = TicTacToe

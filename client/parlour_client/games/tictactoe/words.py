from parlour_client.games.nine_places import NinePlacesWords, digit_of, place_name
from parlour_client.games.scene import Scene
from parlour_client.games.words import Move
from parlour_protocol.events import Event
from parlour_protocol.games.tictactoe import EMPTY, MARKS, Marked, View
from parlour_protocol.numbers import read_digits
from parlour_protocol.phrases import phrase


class TicTacToe(NinePlacesWords[View]):
    event_types = (Marked,)
    view_type = View

    def tell(self, event: Event, scene: Scene[View]) -> str:
        assert isinstance(event, Marked)
        return phrase("tictactoe.marked", side=MARKS[event.seat], place=place_name(event.cell))

    def picture(self, scene: Scene[View]) -> list[str]:
        cells = [
            str(digit_of(scene, c)) if m == EMPTY else m for c, m in enumerate(scene.view.board, 1)
        ]
        return ["  " + " ".join(cells[start : start + 3]) for start in (0, 3, 6)]

    def how_to_answer(self, scene: Scene[View]) -> str:
        return "Type a cell's number."

    def read(self, typed: str, scene: Scene[View]) -> Move:
        digits = read_digits(typed, "5")
        if len(digits) != 1 or 0 in digits:
            raise ValueError("The cells are numbered 1 to 9.")
        return {"cell": digit_of(scene, digits[0])}

    def move_name(self, move: Move, scene: Scene[View]) -> str:
        return f"the {place_name(move['cell'])} ({digit_of(scene, move['cell'])})"


WORDS = TicTacToe

from collections.abc import Sequence

from parlour_client.games.nine_places import NinePlacesWords, digit_of, place_name
from parlour_client.games.scene import Scene
from parlour_client.games.words import Move
from parlour_protocol.events import Event
from parlour_protocol.games.tictactoe import EMPTY, MARKS
from parlour_protocol.games.ultimate import DRAWN, Closed, Marked, View
from parlour_protocol.numbers import read_digits
from parlour_protocol.phrases import phrase


class Ultimate(NinePlacesWords[View]):
    event_types = (Marked, Closed)
    view_type = View

    def tell(self, event: Event, scene: Scene[View]) -> str | None:
        match event:
            case Marked(seat, board, cell):
                return (
                    f"{MARKS[seat]}: board {digit_of(scene, board)}, cell {digit_of(scene, cell)}."
                )
            case Closed(board, mark) if mark == DRAWN:
                return phrase("ultimate.drawn", place=place_name(board))
            case Closed(board, mark):
                return phrase("ultimate.won", side=mark, place=place_name(board))
        return None

    def picture(self, scene: Scene[View]) -> list[str]:
        view, lines = scene.view, []
        for first in (0, 3, 6):
            grids = view.boards[first : first + 3]
            lines += [
                "  " + " | ".join(" ".join(g[row : row + 3]) for g in grids) for row in (0, 3, 6)
            ]
            lines.append("  ------+-------+------")
        lines.pop()
        for mark, label in (("X", "Won by X"), ("O", "Won by O"), (DRAWN, "Drawn")):
            if boards := [b for b, standing in enumerate(view.big, 1) if standing == mark]:
                lines.append(f"{label}: {_listed(boards, scene)}.")
        return lines

    def result(self, scene: Scene[View]) -> str:
        if scene.state.reason != "won" or scene.view.line:
            return super().result(scene)
        more, fewer = sorted(map(scene.view.big.count, MARKS), reverse=True)
        return phrase("ultimate.on_boards", victory=scene.victory(), more=more, fewer=fewer)

    def question(self, scene: Scene[View]) -> str:
        return super().question(scene) + (
            ". Pick any open board" if len(scene.view.open) > 1 else ""
        )

    def how_to_answer(self, scene: Scene[View]) -> str:
        view = scene.view
        if len(view.open) > 1:
            return f"Type a board ({_listed(view.open, scene)}) and then a cell."
        free = [cell for cell, sent in enumerate(view.sends[0], 1) if sent != EMPTY]
        return f"In board {_listed(view.open, scene)}, type a cell ({_listed(free, scene)})."

    def read(self, typed: str, scene: Scene[View]) -> Move:
        digits = read_digits(typed, "3 5, for board 3, cell 5")
        if 0 in digits:
            raise ValueError("Boards and cells are numbered 1 to 9.")
        places = [digit_of(scene, digit) for digit in digits]
        if len(places) == len(scene.view.open) == 1:
            places.insert(0, scene.view.open[0])
        if len(places) != 2:
            raise ValueError("Type two digits: the board, and then the cell.")
        return {"board": places[0], "cell": places[1]}

    def move_name(self, move: Move, scene: Scene[View]) -> str:
        return f"board {digit_of(scene, move['board'])}, cell {digit_of(scene, move['cell'])}"


def _listed(places: Sequence[int], scene: Scene[View]) -> str:
    return ", ".join(map(str, sorted(digit_of(scene, place) for place in places)))


WORDS = Ultimate

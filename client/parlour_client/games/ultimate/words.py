from collections.abc import Sequence

from parlour_client.games.numbers import read_digits
from parlour_client.games.scene import Scene
from parlour_client.games.tictactoe.words import PLACES
from parlour_client.games.words import BoardWords, Move
from parlour_protocol.events import Event
from parlour_protocol.games.tictactoe import EMPTY, MARKS
from parlour_protocol.games.ultimate import DRAWN, Closed, Marked, View


class Ultimate(BoardWords[View]):
    event_types = (Marked, Closed)
    view_type = View

    def tell(self, event: Event, scene: Scene[View]) -> str | None:
        match event:
            case Marked(seat, board, cell):
                return f"{MARKS[seat]}: board {scene.digit(board)}, cell {scene.digit(cell)}."
            case Closed(board, mark) if mark == DRAWN:
                return f"The {PLACES[board - 1]} is drawn."
            case Closed(board, mark):
                return f"{mark} wins the {PLACES[board - 1]}."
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
        return f"{scene.victory()} on boards, {more} to {fewer}."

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
        places = [scene.digit(digit) for digit in digits]
        if len(places) == len(scene.view.open) == 1:
            places.insert(0, scene.view.open[0])
        if len(places) != 2:
            raise ValueError("Type two digits: the board, and then the cell.")
        return {"board": places[0], "cell": places[1]}

    def move_name(self, move: Move, scene: Scene[View]) -> str:
        return f"board {scene.digit(move['board'])}, cell {scene.digit(move['cell'])}"


def _listed(places: Sequence[int], scene: Scene[View]) -> str:
    return ", ".join(map(str, sorted(map(scene.digit, places))))


WORDS = Ultimate

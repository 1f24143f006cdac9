"""How each board writes its moves and its positions, and reads those of other programs."""

import re
from abc import ABC, abstractmethod
from typing import Any

from parlour_protocol.games import tictactoe, ultimate
from parlour_protocol.games.tictactoe import EMPTY, MARKS
from parlour_protocol.refusal import Refusal
from parlour_server.games.nine_places import LINES
from parlour_server.games.tictactoe import Grid, grid_of
from parlour_server.games.ultimate import BigBoard, outcome_of, standing

_DIGITS = str.maketrans("ABCDEFGHI", "123456789")
_UTTT_AI = str.maketrans("0123", ".XO#")
_NINE = r"([XO.]{9}(?:/[XO.]{9}){8})"
_OURS = rf"{_NINE}([XO])([1-9-])"
_ULTIMATTT = rf"([XO]);([XO.#@]{{9}});{_NINE}"
_UTTT_AI_DIGITS = r"[0-2]{81}[0-3]{9}[12]\d[0-3]"


def bad(why: str) -> Refusal:
    return Refusal("bad_notation", why)


class Notation(ABC):
    digits: int  # Of a move.
    example: str
    position_forms: tuple[str, ...]  # Patterns, for capitals with no spaces.

    @abstractmethod
    def move(self, digits: str) -> Any: ...

    @abstractmethod
    def write_move(self, move: Any) -> str: ...

    @abstractmethod
    def write_position(self, position: Any) -> str: ...

    @abstractmethod
    def read_position(self, text: str, start: Any) -> Any:
        """None if the text is not meant as one. `start` has the rules in force."""

    def is_position(self, text: str) -> bool:
        return any(re.fullmatch(form, text) for form in self.position_forms)

    def rule_broken(self, position: Any, move: Any) -> str:
        return "is in a cell that is taken"

    def read_move(self, word: str) -> Any:
        digits = word.upper().translate(_DIGITS)
        return self.move(digits) if re.fullmatch(f"[1-9]{{{self.digits}}}", digits) else None


class TicTacToeNotation(Notation):
    digits, example = 1, "5"
    position_forms = (r"[XO.]{3}(?:[/|]?[XO.]{3}){2}",)

    def move(self, digits: str) -> tictactoe.Move:
        return tictactoe.Move(int(digits))

    def write_move(self, move: tictactoe.Move) -> str:
        return str(move.cell)

    def write_position(self, position: Grid) -> str:
        return position.cells.lower()

    def read_position(self, text: str, start: Grid) -> Grid | None:
        if not re.fullmatch(r"[XO./|]+", text):
            return None
        if len(cells := re.sub("[/|]", "", text)) != 9:
            raise bad(f"A position has nine cells of x, o and a dot, and this has {len(cells)}.")
        mover = _mover(cells)
        _check_grid(cells, "The board")
        _check_winner(cells, mover)
        return grid_of(cells)


class UltimateNotation(Notation):
    digits, example = 2, "35, for board 3, cell 5"
    position_forms = _OURS, _ULTIMATTT, _UTTT_AI_DIGITS

    def move(self, digits: str) -> ultimate.Move:
        return ultimate.Move(int(digits[0]), int(digits[1]))

    def write_move(self, move: ultimate.Move) -> str:
        return f"{move.board}{move.cell}"

    def write_position(self, position: BigBoard) -> str:
        target = position.last.cell if position.last else position.sent_to
        is_bound = target and position.big[target - 1] == EMPTY and not position.outcome
        boards = "/".join(position.boards)
        return f"{boards} {MARKS[position.mover]} {target if is_bound else '-'}".lower()

    def rule_broken(self, position: BigBoard, move: ultimate.Move) -> str:
        if len(allowed := position.open_boards()) == 1 and move.board not in allowed:
            return f"must be in board {allowed[0]}"
        if move.board not in allowed:
            return f"is in board {move.board}, which is closed"
        return super().rule_broken(position, move)

    def read_position(self, text: str, start: BigBoard) -> BigBoard | None:
        if found := re.fullmatch(_OURS, text):
            return _big_board(found[1].split("/"), found[2], int(found[3].replace("-", "0")), start)
        if found := re.fullmatch(_ULTIMATTT, text):
            target = found[2].find("@") + 1 if found[2].count("@") == 1 else 0
            return _big_board(
                found[3].split("/"), found[1], target, start, found[2].replace("@", EMPTY)
            )
        if re.fullmatch(_UTTT_AI_DIGITS, text):
            marks = text.translate(_UTTT_AI)
            grids = [marks[at : at + 9] for at in range(0, 81, 9)]
            position = _big_board(grids, marks[90], (int(text[91]) + 1) % 10, start, marks[81:90])
            ending = outcome_of(position.big, ultimate.DRAW)
            result = 0 if ending is None else ending.winners[0] + 1 if ending.winners else 3
            if int(text[92]) != result:
                raise bad("The position's last digit, its result, disagrees with its boards.")
            return position
        if re.fullmatch(r"\d{50,}", text) and "0" in text:
            raise bad(
                f"A position in digits has 93 of them, in uttt.ai's order. This has {len(text)}."
            )
        if re.search(r"[XO.]{5}", text):
            raise bad(
                "A position is nine boards of nine x, o or dots, split by /; "
                "then the side to move; then the board to play in, or -."
            )
        return None


def _mover(cells: str) -> int:
    x, o = map(cells.count, MARKS)
    if x - o not in (0, 1):
        raise bad(f"X has {x} marks and O has {o}. X begins, so has as many as O or one more.")
    return x - o


def _check_grid(grid: str, name: str) -> None:
    lines = [set(line) for line in LINES if {grid[c - 1] for c in line} in ({"X"}, {"O"})]
    if len({grid[min(line) - 1] for line in lines}) > 1:
        raise bad(f"{name} has two winners.")
    if lines and not set.intersection(*lines):
        raise bad(f"{name} has two lines apart, but is closed by the first.")


def _check_winner(grid: str, mover: int) -> None:
    if standing(grid) == MARKS[mover]:
        raise bad(f"{MARKS[mover]} has won, yet {MARKS[1 - mover]} has moved since.")


def _big_board(
    grids: list[str], side: str, target: int, start: BigBoard, stated: str = ""
) -> BigBoard:
    mover, big = _mover("".join(grids)), "".join(map(standing, grids))
    if side != MARKS[mover]:
        raise bad(f"By the count of marks it is {MARKS[mover]} to move, not {side}.")
    for board, grid in enumerate(grids, 1):
        _check_grid(grid, f"Board {board}")
        if stated and stated[board - 1] != big[board - 1]:
            raise bad(f"The big board disagrees with board {board}.")
    _check_grid(big, "The big board")
    outcome = outcome_of(big, start.tiebreak)
    if target and big[target - 1] != EMPTY and not outcome:
        raise bad(f"Board {target} is closed, so no one can be sent there.")
    position = BigBoard(
        tuple(grids), big, None, start.tiebreak, target or None, mover=mover, outcome=outcome
    )
    _check_winner(big, mover)
    return position


NOTATIONS: dict[str, Notation] = {
    tictactoe.NAME: TicTacToeNotation(),
    ultimate.NAME: UltimateNotation(),
}

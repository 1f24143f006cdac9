"""Finished games as notation, CSV or JSON. The last two hold the notation, and so read back too."""

import json
import time
from collections.abc import Sequence
from typing import Any

from msgspec import convert

from parlour_server.games import GAMES
from parlour_server.notation.boards import NOTATIONS
from parlour_server.notation.scores import Score, board_named, result_of, write_score
from parlour_server.rooms.model.record import Result
from parlour_server.rooms.model.step_log import Moment
from parlour_server.spreadsheet import csv_lines

COLUMNS = "id", "ended", "game", "x", "o", "result", "reason", "stake", "balance", "notation"


def score_of(result: Result, played: Sequence[Moment]) -> Score:
    game = board_named(result.game)
    start, names = played[0].state, [sitter.name if sitter else "" for sitter in result.seats]
    options = game.options_type(**{o.name: getattr(start, o.name) for o in game.about.options})
    moves = tuple(convert(each.step.detail, game.move_type) for each in played[1:] if each.step)
    tags = {
        "X": names[0],
        "O": names[1],
        "Date": time.strftime("%Y.%m.%d", time.localtime(result.ended)),
    }
    if result.outcome and result.outcome.reason not in ("won", "draw"):
        tags["Reason"] = result.outcome.reason
    return Score(game, options, tuple(each.state for each in played), moves, tags)


def has_notation(result: Result) -> bool:
    return result.game in NOTATIONS


def lines_of(
    format: str, id: int, result: Result, played: Sequence[Moment], player: int
) -> list[str]:
    """`played` is empty for a game that has no notation."""
    text = write_score(score_of(result, played), result.outcome) if played else ""
    if format == "text":
        return [*text.splitlines(), ""] if text else []
    is_board, sitting = GAMES[result.game].two_sided, result.sitting
    values: tuple[Any, ...] = (
        *(id, time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(result.ended)), result.game),
        *([sitter and sitter.name for sitter in result.seats] if is_board else (None, None)),
        *_result_and_reason(result, player),
        *((sitting.stake / 100, sitting.balance / 100) if sitting else (None, None)),
        " ".join(text.split()) or None,
    )
    if format == "csv":
        return csv_lines([values])
    return [json.dumps(dict(zip(COLUMNS, values, strict=True)), ensure_ascii=False)]


def _result_and_reason(result: Result, player: int) -> tuple[str | None, str | None]:
    """A race has no X and O, so its result is the player's own."""
    outcome, seat = result.outcome, result.seat_of(player)
    if outcome and GAMES[result.game].two_sided:
        return result_of(outcome), outcome.reason
    if outcome is None or seat is None:
        return None, None
    if seat in outcome.winners:
        return "won", outcome.reason
    return "lost", "beaten" if outcome.winners else outcome.reason

"""A tournament's table or bracket, as lines."""

from collections.abc import Iterable
from itertools import groupby

from parlour_client.screens.listings import column
from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas, Line, shorten, shorten_name, width_of
from parlour_client.visit import tournaments
from parlour_protocol.replies import Tie, Tournament

NARROWEST_ROUND, WIDEST_ROUND = 15, 26


def table_lines(tournament: Tournament, me: str, width: int) -> list[Line]:
    def row(place: str, name: str, figures: Iterable[str]) -> str:
        shown = "".join(f"{figure:>{7 if len(cells) > 3 else 11}}" for figure in figures)
        return f"{place:>4} {column(name, min(34, width - 47))}{shown}"

    if tournament.status == "open":
        names = [each.name for each in tournament.players]
        return [[(theme.ACCENT * (name == me), f"  {name}")] for name in names]
    cells = tournaments.columns(tournament)
    lines: list[Line] = [[(theme.DIM, row("", "Player", cells))]]
    for place, (each, *figures) in enumerate(zip(tournament.players, *cells.values(), strict=True)):
        text = row(f"{place + 1}.", tournaments.name_in_table(tournament, each), figures)
        lines.append([(theme.ACCENT if each.name == me else theme.DIM * each.withdrawn, text)])
    return lines


def bracket_lines(tournament: Tournament, me: str, width: int) -> list[Line]:
    """Where not all the rounds fit, those that are decided make way."""
    rounds = [list(ties) for _, ties in groupby(tournament.ties, lambda tie: tie.round)]
    while len(rounds) >= width // NARROWEST_ROUND and all(tie.decided_by for tie in rounds[0]):
        del rounds[0]
    across = max(NARROWEST_ROUND, min(WIDEST_ROUND, width // (len(rounds) + 1)))
    canvas = Canvas(width, 4 * len(rounds[0]))
    for depth, ties in enumerate(rounds):
        canvas.put(depth * across + 1, 0, ties[0].stage, theme.DIM)
        reach = 2**depth  # From a tie's middle row to each of its players.
        for number, tie in enumerate(ties):
            top = 4 * reach * number + reach
            _draw_tie(canvas.part(depth * across, top, across, 2 * reach + 1), tie, me)
    if tournament.champion:
        crown = shorten(f" ★ {tournament.champion}", width - len(rounds) * across)
        canvas.put(len(rounds) * across, canvas.height // 2, crown, theme.GOLD)
    return list(canvas.rows)


def _draw_tie(canvas: Canvas, tie: Tie, me: str) -> None:
    edge, middle = canvas.width - 1, canvas.height // 2
    canvas.lines(edge, 0, ["├" if y == middle else "│" for y in range(canvas.height)], theme.DIM)
    canvas.put(edge - len(tie.note) - 1, middle, tie.note, theme.GOLD)
    for side, (name, corner) in enumerate(zip(tie.players, "┐┘", strict=True)):
        y = side * (canvas.height - 1)
        canvas.put(0, y, "─" * edge + corner, theme.DIM)
        if name is None:
            canvas.put(0, y, " bye " * (tie.decided_by == "bye"), theme.DIM)
            continue
        points = f" {tie.points[side]:g} " * any(tie.points)
        style = theme.DIM if tie.decided_by and tie.winner != name else theme.BOLD
        label = f" {shorten_name(name, edge - 2 - len(points))} "
        canvas.put(0, y, label, theme.ACCENT if name == me else style)
        canvas.put(edge - width_of(points), y, points, style)

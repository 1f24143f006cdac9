"""The sentences of an analysis, a puzzle, a coach and a sitting's costs."""

from collections.abc import Sequence
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from parlour_protocol import replies
from parlour_protocol.money import money
from parlour_protocol.phrases import counted
from parlour_server.ai.opponent import Line


def with_lines(
    analysis: replies.Analysis, found: list[Line[Any]], sides: Sequence[str]
) -> replies.Analysis:
    mover, best = analysis.mover, found[0]

    def worth(line: Line[Any]) -> str:
        if not line.is_proven:
            return f"{sides[mover]} {line.chance:.0%}"
        if line.chance == 0.5:
            return "A draw"
        moves = f" in {(line.plies + 1) // 2}" if line.plies else ""
        return f"{sides[mover if line.chance else 1 - mover]} wins{moves}"

    lines = [
        replies.Line(
            list(each.moves), round(each.chance, 3), each.is_proven, each.plies, worth(each)
        )
        for each in found
    ]
    first = abs(mover - best.chance)
    chances = f"{sides[0]} {first:.0%} · {sides[1]} {1 - first:.0%}"
    proof = "A draw, with the best play." if best.chance == 0.5 else f"{worth(best)}."
    return replace(analysis, lines=lines, verdict=proof if best.is_proven else chances)


def with_task(puzzle: replies.Puzzle, side: str) -> replies.Puzzle:
    remark = {
        "going": "Yes. The reply is {played}." * (puzzle.left < puzzle.depth),
        "wrong": f"That does not force a win in {counted(puzzle.left, 'move')}. Try another.",
        "solved": "Solved!" + f" {puzzle.solved} of {puzzle.total} solved." * (not puzzle.daily),
    }[puzzle.status]
    task = f"{side} to play and win in {puzzle.left}" if puzzle.left else f"{side} has won"
    company = _company(puzzle) if puzzle.daily else ""
    return replace(puzzle, task=task, remark=remark or "Only one first move wins.", company=company)


def _company(puzzle: replies.Puzzle) -> str:
    names, more = ", ".join(puzzle.solvers[:8]), len(puzzle.solvers) - 8
    who = (
        f"Solved by {names}{f' and {more} more' * (more > 0)}."
        if names
        else "No one has solved it yet."
    )
    return who + f" Your streak: {counted(puzzle.streak, 'day')}." * bool(puzzle.streak)


def with_fault(hint: replies.Hint, move: dict[str, Any] | None) -> replies.Hint:
    if move is None or move in to_builtins([hint.move, *hint.sound]):
        return hint
    price, values = "", hint.values
    if values:
        cost = max(0, *values.values()) if move.get("take") else max(values.values())
        price = f" That costs {cost - values.get(str(move.get('action')), 0):.1%} of the bet."
    return replace(hint, fault=f"Coach: better was {{better}}.{price} {hint.reason}")


def costs_added_up(rows: list[replies.Cost], kind_of_money: str, has_chart: bool) -> list[str]:
    def signed(amount: float) -> str:
        return "+-"[amount < 0] + money(kind_of_money, abs(round(amount)))

    lines = []
    for what in dict.fromkeys(row.what for row in rows if row.actual is not None):
        same = [row for row in rows if row.what == what]
        expected, actual = sum(r.expected for r in same), sum(r.actual or 0 for r in same)
        bets = counted(sum(row.count for row in same), "bet")
        lines.append(f"{what}: {bets}, expected {signed(expected)}, got {signed(actual)}.")
    departures = [row for row in rows if row.actual is None]
    lines += [f"{row.what}: {signed(row.expected)} on average." for row in departures]
    if departures:
        lines.append(
            f"All departures from the chart: {signed(sum(r.expected for r in departures))}."
        )
    elif has_chart:
        lines.append("You never left the chart.")
    return lines or ["No bet was settled."]

"""Standings and a player's page, for the screens and plain mode alike."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from parlour_client.net.connection import Connection
from parlour_protocol import replies, requests
from parlour_protocol.phrases import phrase
from parlour_protocol.replies import Season, Standing

_COLUMNS: dict[str, Callable[[Standing], str]] = {
    "Points": lambda row: "" if row.points is None else f"{row.points:g}",
    "Won": lambda row: str(row.wins),
    "Drawn": lambda row: str(row.draws),
    "Lost": lambda row: str(row.losses),
    "Titles": lambda row: str(row.titles or ""),
    "Rating": lambda row: str(row.rating or ""),
    "Best": lambda row: "" if row.best is None else f"{row.best:.2f}x",
}


def periods(seasons: Sequence[Season]) -> dict[str, requests.Standings]:
    """By title. The first is the usual one: a season that is running, or else tonight."""
    by_name = {each.name: requests.Standings(season=each.id) for each in seasons}
    running = {each.name: by_name[each.name] for each in seasons if each.ended is None}
    always = {
        phrase("period.tonight"): requests.Standings(period="tonight"),
        phrase("period.week"): requests.Standings(period="week"),
        phrase("period.all"): requests.Standings(),
    }
    return running | always | by_name


async def fetch_periods(connection: Connection) -> dict[str, requests.Standings]:
    return periods((await connection.standings(period="tonight")).seasons)


async def fetch_csv(connection: Connection, request: requests.Standings) -> list[str]:
    return (await connection.ask(replace(request, csv=True, after=0), replies.Standings)).lines


def columns(rows: Sequence[Standing]) -> dict[str, list[str]]:
    """By head, those that anyone has a figure in."""
    cells = {head: list(map(cell, rows)) for head, cell in _COLUMNS.items()}
    return {head: column for head, column in cells.items() if any(column)}


def in_words(row: Standing) -> str:
    return ", ".join(f"{head.lower()} {cell}" for head, (cell,) in columns([row]).items())

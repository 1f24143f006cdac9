"""Tournaments put into words, for the screens and plain mode alike."""

from time import monotonic

from parlour_client.games.catalogue import Catalogue
from parlour_client.net.connection import Connection
from parlour_client.visit.visit import Visit
from parlour_protocol import replies, requests
from parlour_protocol.phrases import phrase, time_span
from parlour_protocol.replies import Entrant, Tournament, TournamentListing


def title(games: Catalogue, of: Tournament | TournamentListing | replies.Champion) -> str:
    game, comma, rules = games.title_of(of.game, getattr(of, "options", None)).partition(",")
    return f"{game} {phrase(f'tournament.kind.{of.format}') or of.format}{comma}{rules}"


def countdown(connection: Connection, id: int) -> str:
    """The time or the round that is left, as of now."""
    now = connection.followed[id]
    if now.time_left is None or now.stage == "Last games":
        return now.stage
    passed = 0 if now.paused else monotonic() - connection.heard_at[id]
    return f"{now.stage} {time_span(now.time_left - passed)}"


def columns(now: Tournament) -> dict[str, list[str]]:
    """By head, the figures of its table."""
    rows = now.players
    cells: dict[str, list[object]] = {"Points": [row.score for row in rows]}
    if not now.rounds:
        cells |= {"Won": [r.wins for r in rows], "Drawn": [r.draws for r in rows]}
        cells["Lost"] = [r.losses for r in rows]
    elif rows and rows[0].seconds is None:
        cells = {"Stack": cells["Points"]}
    if now.tie_breaks and now.rounds:
        cells |= {"Found": [r.wins for r in rows], "Seconds": [r.seconds for r in rows]}
    elif now.tie_breaks:
        cells |= {"H2H": [f"{r.between:g}" for r in rows]}
        cells["S-B"] = [f"{r.sonneborn_berger:g}" for r in rows]
    return {head: list(map(str, column)) for head, column in cells.items()}


def name_in_table(now: Tournament, row: Entrant) -> str:
    note = " (withdrawn)" if row.withdrawn else " (paused)" * (row.paused and now.status != "over")
    return row.name + note + " ★" * (row.name == now.champion)


def warning(tournament: Tournament, step: str) -> str | None:
    """What to ask before a step that cannot be undone."""
    is_harmless = (step, tournament.status) == ("withdraw", "open") or (
        step == "resume" and tournament.paused
    )
    text = phrase(f"tournament.ask.{step}")
    return f"{text} Go ahead?" if text and step in tournament.can and not is_harmless else None


async def fetch_csv(visit: Visit, id: int) -> list[str]:
    return (await visit.connection.ask(requests.Csv(id), replies.Csv)).lines

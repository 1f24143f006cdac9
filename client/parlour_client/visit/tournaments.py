"""Tournaments put into words, for the screens and plain mode alike."""

from parlour_client.games.catalogue import Catalogue
from parlour_client.visit.visit import Visit
from parlour_protocol import replies, requests
from parlour_protocol.phrases import phrase
from parlour_protocol.replies import Tournament, TournamentListing
from parlour_protocol.requests import Format

FORMATS: dict[Format, str] = {"knockout": "knockout", "round_robin": "round robin"}


def title(games: Catalogue, of: Tournament | TournamentListing | replies.Champion) -> str:
    game = games.title_of(of.game, getattr(of, "options", None))
    return f"{game} {of.format.replace('_', ' ')}"


def warning(tournament: Tournament, step: str) -> str | None:
    """What to ask before a step that cannot be undone."""
    is_harmless = step == "withdraw" and tournament.status == "open"
    text = phrase(f"tournament.ask.{step}")
    return f"{text} Go ahead?" if text and step in tournament.can and not is_harmless else None


async def fetch_csv(visit: Visit, id: int) -> list[str]:
    return (await visit.connection.ask(requests.Csv(id), replies.Csv)).lines

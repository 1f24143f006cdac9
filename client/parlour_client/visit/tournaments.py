"""Tournaments put into words, for the screens and plain mode alike."""

from pathlib import Path

from parlour_client.games.catalogue import Catalogue
from parlour_client.games.numbers import counted
from parlour_client.visit import files
from parlour_client.visit.visit import Visit
from parlour_protocol import replies, requests
from parlour_protocol.replies import Pairing, Tournament, TournamentListing
from parlour_protocol.requests import Format

FORMATS: dict[Format, str] = {"knockout": "knockout", "round_robin": "round robin"}
DECIDED_BY = {"lots": "by lots", "walkover": "walkover"}
_LAST_ROUNDS = ("Final", "Semi-finals", "Quarter-finals")
_WARNINGS = {
    "withdraw": "You forfeit your remaining games, and cannot enter again. Withdraw?",
    "resume": "The clocks run again, and whoever is still away will forfeit. Go on?",
    "cancel": "Call this tournament off?",
    "end": "End this tournament now, with no champion?",
}


def title(games: Catalogue, of: Tournament | TournamentListing | replies.Champion) -> str:
    game = games.title_of(of.game, getattr(of, "options", None))
    return f"{game} {of.format.replace('_', ' ')}"


def summary(listing: TournamentListing) -> str:
    if listing.status == "over":
        return f"won by {listing.champion}" if listing.champion else "no champion"
    return f"{listing.status}, {listing.entrants} entered"


def progress(tournament: Tournament) -> str:
    """How it stands, in a sentence or two."""
    if tournament.status == "open":
        starter = "you start" if "cancel" in tournament.can else f"{tournament.organiser} starts"
        return f"{len(tournament.players)} entered so far. It is open until {starter} it."
    if tournament.status == "playing":
        total = f" of {tournament.total:,}" * (not tournament.ties)
        away = f" Away: {', '.join(tournament.away[:5])}." * bool(tournament.away)
        if tournament.held:
            return tournament.held + away
        return f"Under way: {counted(tournament.played, 'game', 'games')}{total} played.{away}"
    champion = tournament.champion and f"{tournament.champion} is the champion!"
    return " ".join(filter(None, [champion, tournament.verdict])) or "There is no champion."


def warning(tournament: Tournament, step: str) -> str | None:
    """What to ask before a step that cannot be undone."""
    is_harmless = step == "withdraw" and tournament.status == "open"
    return None if is_harmless or step not in tournament.can else _WARNINGS.get(step)


def round_name(tournament: Tournament, round: int) -> str:
    to_go = tournament.ties[-1].round - round if tournament.ties else len(_LAST_ROUNDS)
    return _LAST_ROUNDS[to_go] if to_go < len(_LAST_ROUNDS) else f"Round {round}"


def outcome(pairing: Pairing) -> str:
    if pairing.status != "over":
        return "being played" if pairing.room else "to come"
    first, second = pairing.points
    if not (first or second):
        return "both absent"
    words = "drawn" if first == second else f"{pairing.players[second > first]} won"
    return words if pairing.result else f"{words}, unplayed"


async def fetch_csv(visit: Visit, id: int) -> list[str]:
    return (await visit.connection.ask(requests.Csv(id), replies.Csv)).lines


async def save_csv(visit: Visit, id: int) -> Path:
    return files.save(f"tournament-{id}", "csv", await fetch_csv(visit, id))

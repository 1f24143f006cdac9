"""The lines of the server's log that say when a tournament begins and ends."""

from parlour_server.core.outbox import Outbox
from parlour_server.tournaments.model.record import Tournament


def log_tournament(outbox: Outbox, before: Tournament, tournament: Tournament) -> None:
    record = tournament.record
    if record.status != before.record.status:
        news = f"began, with {len(record.entrants)}" if record.status == "playing" else "ended"
        if record.champion is not None:
            news = f"{record.entrants[record.champion].name} is the champion"
        outbox.log(f"Tournament {tournament.id} ({record.game}): {news}")

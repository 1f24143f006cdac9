"""The lines of the server's log that say what goes on in the rooms."""

import logging

from parlour_protocol.events import Did
from parlour_server.rooms.room import Room

log = logging.getLogger("parlour")


def note(room: Room) -> None:
    """Log a change that is about to be published."""
    record = room.record
    # A private room's code is its key, and the log may be on a screen that others see.
    label = f"{'A private room' if record.private else room.code} ({record.game})"
    for event in room.events:
        if isinstance(event, Did) and event.what in ("sat", "left"):
            log.info("%s: %s %s", label, event.name, "sat down" if event.what == "sat" else "left")
    if record.outcome and room.results:
        winners = " and ".join(record.lineup[seat] for seat in record.outcome.winners)
        how = "" if record.outcome.reason == "won" else f" ({record.outcome.reason})"
        log.info(
            "%s, %s: %s won%s", label, " against ".join(record.lineup), winners or "no one", how
        )

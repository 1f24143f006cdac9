"""The lines of the server's log that say what goes on in the rooms."""

from parlour_protocol.events import Did
from parlour_server.core.outbox import Outbox
from parlour_server.rooms.model.change import Change
from parlour_server.rooms.model.record import Record

_LOGGED = {"sat": "sat down", "left": "left", "removed": "was removed"}


def log_change(outbox: Outbox, change: Change) -> None:
    record = change.room.record
    for event in change.events:
        if isinstance(event, Did) and event.what in _LOGGED:
            outbox.log(f"{_label(record)}: {event.name} {_LOGGED[event.what]}")
    if change.results and record.outcome and record.lineup:
        winners = " and ".join([record.lineup[seat] for seat in record.outcome.winners])
        how = "" if record.outcome.reason == "won" else f" ({record.outcome.reason})"
        sides = " against ".join(record.lineup)
        outbox.log(f"{_label(record)}, {sides}: {winners or 'no one'} won{how}")


def _label(record: Record) -> str:
    """A private room's code is its key, and the log may be on a screen that others see."""
    return f"{'A private room' if record.private else record.code} ({record.game})"

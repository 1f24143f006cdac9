"""The lines of the server's log that say what goes on in the rooms."""

from parlour_protocol.events import Did
from parlour_server.core.outbox import Outbox
from parlour_server.rooms.model.change import Change

_LOGGED = {"sat": "sat down", "left": "left", "removed": "was removed"}


def log_change(outbox: Outbox, change: Change) -> None:
    record = change.room.record
    # A private room's code is its key, and the log may be on a screen that others see.
    label = f"{'A private room' if record.private else record.code} ({record.game})"
    for event in change.events:
        if isinstance(event, Did) and event.what in _LOGGED:
            outbox.log(f"{label}: {event.name} {_LOGGED[event.what]}")
    if record.outcome and record.lineup and change.results:
        winners = " and ".join([record.lineup[seat] for seat in record.outcome.winners])
        how = "" if record.outcome.reason == "won" else f" ({record.outcome.reason})"
        outbox.log(f"{label}, {' against '.join(record.lineup)}: {winners or 'no one'} won{how}")

"""The lines of the server's log that say what goes on in the rooms."""

from collections.abc import Iterator

from parlour_protocol.events import Did
from parlour_server.rooms.room import Room

_LOGGED = {"sat": "sat down", "left": "left"}


def lines(room: Room) -> Iterator[str]:
    """For a change that is about to be published."""
    record = room.record
    # A private room's code is its key, and the log may be on a screen that others see.
    label = f"{'A private room' if record.private else room.code} ({record.game})"
    for event in room.events:
        if isinstance(event, Did) and event.what in _LOGGED:
            yield f"{label}: {event.name} {_LOGGED[event.what]}"
    if record.outcome and room.results:
        winners = " and ".join([record.lineup[seat] for seat in record.outcome.winners])
        how = "" if record.outcome.reason == "won" else f" ({record.outcome.reason})"
        yield f"{label}, {' against '.join(record.lineup)}: {winners or 'no one'} won{how}"

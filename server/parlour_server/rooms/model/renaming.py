"""A stored room or result, with the names and ids that its people have now."""

from msgspec.structs import replace

from parlour_server.players.model.renames import Renames
from parlour_server.rooms.model.record import Departed, Record, Result, Sitter


def renamed_result(result: Result, renames: Renames) -> Result:
    if not renames.by_id:
        return result
    seats, departed = _seats(result.seats, renames), _departed(result.departed, renames)
    return replace(result, seats=seats, departed=departed)


def renamed_record(record: Record, renames: Renames) -> Record:
    if not renames.by_id:
        return record
    return replace(
        record,
        host=renames.id(record.host),
        seats=_seats(record.seats, renames),
        members=dict(renames.player(*member) for member in record.members.items()),
        purses={renames.id(player): purse for player, purse in record.purses.items()},
        departed=_departed(record.departed, renames),
        lineup=tuple(map(renames.name, record.lineup)),
        chat=tuple(replace(line, name=renames.name(line.name)) for line in record.chat),
    )


def _seats(seats: tuple[Sitter | None, ...], renames: Renames) -> tuple[Sitter | None, ...]:
    def renamed(sitter: Sitter | None) -> Sitter | None:
        now = renames.by_id.get(sitter.player or 0) if sitter else None
        return replace(sitter, player=now.id, name=now.name) if sitter and now else sitter

    return tuple(map(renamed, seats))


def _departed(departed: tuple[Departed, ...], renames: Renames) -> tuple[Departed, ...]:
    return tuple(replace(each, name=renames.name(each.name)) for each in departed)

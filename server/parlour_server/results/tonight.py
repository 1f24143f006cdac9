"""One table over all games, for the last twelve hours."""

from msgspec import msgpack

from parlour_protocol.replies import MOST_PEOPLE_LISTED, Standing
from parlour_server.core.storage.database import BEYOND_ANY_ID
from parlour_server.results.ratings import counted_seats, tally
from parlour_server.results.store.results import ResultStore
from parlour_server.results.store.tonight import TonightStore
from parlour_server.rooms.model.record import Result

TONIGHT_SECONDS = 12 * 60 * 60
# Results are added up by period, so that reading the table does not grow with their number.
PERIOD = 5 * 60


def count(store: TonightStore, result: Result) -> None:
    for seat, player in counted_seats(result).items():
        store.count(_period(result.ended), player, _tally(result, seat))


def table(store: TonightStore, date: float) -> list[Standing]:
    first = _period(date - TONIGHT_SECONDS) + 1
    return [Standing(*row) for row in store.best_since(first, MOST_PEOPLE_LISTED)]


def catch_up(store: TonightStore, results: ResultStore, date: float) -> None:
    """At a start: drop what is too old, and count what a server of format 1 has just stored."""
    store.forget_before(_period(date - TONIGHT_SECONDS))
    before = BEYOND_ANY_ID if store.is_empty() else 0
    while rows := results.newest(before, 100):
        for _, row in rows:
            if (result := msgpack.decode(row, type=Result)).ended < date - TONIGHT_SECONDS:
                return
            count(store, result)
        before = rows[-1][0]


def _tally(result: Result, seat: int) -> tuple[int, int, int]:
    """A sitting is one game, won by leaving with more money. Its hands would swamp the table."""
    if result.outcome:
        return tally(result.outcome, seat)
    sitting, sitter = result.sitting, result.seats[seat]
    assert sitting and sitter
    gain = sitting.balance - (sitter.brought.balance if sitter.brought else sitting.stake)
    return int(gain > 0), int(gain < 0), int(gain == 0 and sitting.rounds > 0)


def _period(date: float) -> int:
    return int(date // PERIOD)

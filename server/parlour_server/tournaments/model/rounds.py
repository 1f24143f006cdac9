"""A set number of rounds for everyone, at tables or in a hunt: what each has, and who leads."""

from collections.abc import Sequence
from math import ceil

from parlour_protocol.money import money
from parlour_server.games import GAMES
from parlour_server.games.chance import Chance
from parlour_server.games.interface import Table
from parlour_server.tournaments.model.record import Entrant, Record, Tournament

_OF_A_HUNT = (
    "Everyone hunts the same number in each round. Finding it on the last try is 1 point, and each "
    "try that is saved 1 more. A round that is missed scores nothing.",
    "Equal points are split by the rounds found, then by time, and for the title by lots.",
)


def rules(record: Record) -> tuple[str, ...]:
    if not isinstance(table := GAMES[record.game], Table):
        return _OF_A_HUNT
    stack, minimum = (money(table.about.money, each) for each in (table.stack, table.minimum))
    return (
        f"Everyone starts with {stack}, and bets in each round. If your clock runs out, the "
        f"minimum of {minimum} is bet for you. You lose that much in each round that you miss.",
        "Bets that still ride at the end are handed back. The largest stack wins, and lots split "
        "a tie for the title. Someone who never made a move is not the champion.",
    )


def starting_stack(record: Record) -> int:
    return game.stack if isinstance(game := GAMES[record.game], Table) else 0


def stack_at(record: Record, entrant: Entrant, round: int) -> int:
    """After so many rounds, if they play no more of them."""
    minimum = game.minimum if isinstance(game := GAMES[record.game], Table) else 0
    return max(0, entrant.stack - minimum * max(0, round - entrant.round))


def merit(record: Record, entrant: Entrant) -> tuple[float, float, float]:
    """The points, and the tie-breaks."""
    points = entrant.stack if entrant.room else stack_at(record, entrant, record.round)
    return points, entrant.found, -entrant.seconds


def crown(tournament: Tournament, chance: Chance) -> Tournament:
    record = tournament.record
    merits = {p: merit(record, record.entrants[p]) for p in sorted(tournament.contenders())}
    best = max(merits.values(), default=(0, 0, 0))
    level, verdict = [place for place, each in merits.items() if each == best], None
    if len(level) > 1:
        verdict = "Level at the top: lots decided it."
    elif sum(each[0] == best[0] for each in merits.values()) > 1:
        verdict = "Level on points: the tie-break decided it."
    champion = chance.pick(level) if level[1:] else next(iter(level), None)
    return tournament.with_record(status="over", champion=champion, verdict=verdict)


def spread(places: Sequence[int], seats: int) -> list[Sequence[int]]:
    """Over as few tables as will hold them, evenly."""
    count = ceil(len(places) / seats)
    return [places[table::count] for table in range(count)]

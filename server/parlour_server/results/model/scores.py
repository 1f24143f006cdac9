"""What a result counts as, for each of its players. Every table is a sum of these."""

from typing import NamedTuple

from parlour_server.games import GAMES
from parlour_server.rooms.model.record import Result

FEWEST_ROUNDS = 10  # Or one lucky bet of everything would top a table's standings.


class Score(NamedTuple):
    """A row of the table `scores`."""

    ended: float
    result: int
    player: int
    game: str
    wins: int  # These three are for the game's own standings. At a table they count hands.
    losses: int
    draws: int
    halves: int  # Of a point, over all games. A sitting is one game, won by leaving with more.
    with_people: bool  # Then it counts for a season.
    rival: int | None  # The other person at a board.
    is_rated: bool
    multiple: float | None  # Of the starting money, after a sitting that is long enough.


def scores_of(id: int, result: Result) -> list[Score]:
    seats, scores = _counted_seats(result), []
    people = {sitter.player for sitter in result.seats if sitter and sitter.player}
    is_pair = len(seats) == 2 and GAMES[result.game].two_sided
    for seat, player in seats.items():
        rival, multiple = seats[1 - seat] if is_pair else None, None
        wins = losses = draws = 0
        with_people = len(people) > 1
        if outcome := result.outcome:
            halves = 2 if seat in outcome.winners else int(outcome.reason == "draw")
            wins, losses, draws = int(halves == 2), int(halves == 0), int(halves == 1)
        else:
            sitting, sitter = result.sitting, result.seats[seat]
            assert sitting and sitter
            gain = sitting.balance - (sitter.brought.balance if sitter.brought else sitting.stake)
            if not (gain or sitting.rounds):
                continue
            halves = 1 + (gain > 0) - (gain < 0)
            if sitting.rounds >= FEWEST_ROUNDS:
                wins, losses = sitting.wins, sitting.losses
                multiple = sitting.balance / sitting.stake
            else:
                with_people = False  # Or getting up after each bet would win a season.
        facts = halves, with_people, rival, is_pair and not result.hinted, multiple
        scores.append(Score(result.ended, id, player, result.game, wins, losses, draws, *facts))
    return scores


def _counted_seats(result: Result) -> dict[int, int]:
    """By seat, the players for whom a result counts."""
    seats = {seat: s.player for seat, s in result.own_seats() if s.player is not None}
    at_one_keyboard = len(set(seats.values())) < len(seats)
    if result.practice or result.cut_short or at_one_keyboard:
        return {}
    if not (result.sitting or result.was_contested()):
        return {}
    return {seat: player for seat, player in seats.items() if seat not in result.unmoved}

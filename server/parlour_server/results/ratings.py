"""The standings: counting a result into them, and reading them."""

from parlour_protocol import replies
from parlour_protocol.replies import PAGE_ROWS
from parlour_server.games.interface import AnyGame, Outcome
from parlour_server.results.store.results import ResultStore
from parlour_server.rooms.model.record import Result

FIRST_RATING = 1500.0
K_FACTOR = 32
FEWEST_ROUNDS = 10  # Or one lucky bet of everything would top the table.


def rating_gain(rating: float, against: float, score: float) -> float:
    """Elo. `score` is 1 for a win and a half for a draw."""
    expected: float = 1 / (1 + 10 ** ((against - rating) / 400))
    return K_FACTOR * (score - expected)


def standings(store: ResultStore, game: AnyGame, after: int) -> replies.Standings:
    rows, players = store.standings(game.name, after, PAGE_ROWS + 1), []
    for name, wins, losses, draws, figure in rows[:PAGE_ROWS]:
        rating = round(figure) if figure is not None and game.two_sided else None
        best = round(figure, 3) if figure is not None and not game.two_sided else None
        players.append(replies.Standing(name, wins, losses, draws, rating, best))
    return replies.Standings(players, after + PAGE_ROWS if len(rows) > PAGE_ROWS else None)


def rating_of(store: ResultStore, game: str, player: int | None) -> float:
    """An AI has the rating of a newcomer."""
    return (player is not None and store.figure(game, player)) or FIRST_RATING


def counted_seats(result: Result) -> dict[int, int]:
    """By seat, the players for whom a result counts."""
    seats = {seat: s.player for seat, s in result.own_seats() if s.player is not None}
    at_one_keyboard = len(set(seats.values())) < len(seats)
    if result.practice or result.cut_short or at_one_keyboard:
        return {}
    if not (result.sitting or result.was_contested()):
        return {}
    return {seat: player for seat, player in seats.items() if seat not in result.unmoved}


def tally(outcome: Outcome, seat: int) -> tuple[int, int, int]:
    """Wins, losses and draws."""
    if seat in outcome.winners:
        return 1, 0, 0
    return (0, 0, 1) if outcome.reason == "draw" else (0, 1, 0)


def count(store: ResultStore, game: AnyGame, result: Result) -> None:
    if result.sitting is None:
        _count_contest(store, game, result, counted_seats(result))
    elif result.sitting.rounds >= FEWEST_ROUNDS:
        _count_sitting(store, game, result, counted_seats(result))


def _count_contest(
    store: ResultStore, game: AnyGame, result: Result, seats: dict[int, int]
) -> None:
    assert result.outcome is not None
    winners, drawn = result.outcome.winners, result.outcome.reason == "draw"
    ratings: dict[int, float] = {}
    if game.two_sided and len(seats) == 2 and not result.hinted:
        x, o = (rating_of(store, game.name, seats[seat]) for seat in (0, 1))
        gain = rating_gain(x, o, 0.5 if drawn else 0 in winners)
        ratings = {0: x + gain, 1: o - gain}
    for seat, player in seats.items():
        store.count(game.name, player, tally(result.outcome, seat), ratings.get(seat))


def _count_sitting(
    store: ResultStore, game: AnyGame, result: Result, seats: dict[int, int]
) -> None:
    sitting = result.sitting
    assert sitting is not None
    for player in seats.values():
        best = max(store.figure(game.name, player) or 0, sitting.balance / sitting.stake)
        store.count(game.name, player, (sitting.wins, sitting.losses, 0), best)

"""Ratings."""

FIRST_RATING = 1500.0
K_FACTOR = 32

Ratings = dict[tuple[str, int], float]  # By game and player.


def rating_gain(rating: float, against: float, score: float) -> float:
    """`score` is 1 for a win and a half for a draw."""
    expected: float = 1 / (1 + 10 ** ((against - rating) / 400))
    return K_FACTOR * (score - expected)


def rate(ratings: Ratings, game: str, player: int, rival: int, halves: int) -> None:
    own = ratings.get((game, player), FIRST_RATING)
    theirs = ratings.get((game, rival), FIRST_RATING)
    gain = rating_gain(own, theirs, halves / 2)
    ratings[game, player], ratings[game, rival] = own + gain, theirs - gain

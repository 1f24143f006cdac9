"""Moves to try in each game, legal or not, as maps for the wire."""

CANDIDATES = {
    "tictactoe": lambda view, random: {"cell": random.randint(0, 10)},
}


def candidate(game, view, random):
    return CANDIDATES[game](view, random)

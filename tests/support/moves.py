"""Moves to try in each game, legal or not, as maps for the wire."""

from parlour_server.games import GAMES


def _ultimate(view, random):
    board = random.choice([*view["open"] * 5, random.randint(0, 10)])
    return {"board": board, "cell": random.randint(0, 10)}


def _guess(view, random):
    low, high = view["between"]
    return {"number": random.randint(low - 1, high + 1)}


def _amount(random):
    return random.choice([-500, 0, 50, 100, 500, 500, 600, 1000, 3000, 6000, 25_000, 10**12])


def _craps(view, random):
    action = random.choice(["bet", "bet", "roll", "roll", "ready", "take_down"])
    offer = random.choice(
        [*view["removable" if action == "take_down" else "offers"], {"bet": "pass", "number": None}]
    )
    return {
        "action": action,
        "bet": offer["bet"],
        "number": offer.get("number"),
        "amount": _amount(random),
    }


def _blackjack(view, random):
    usual = [action for action in view["can"] if action != "sit_out" or random.random() < 0.1]
    action = random.choice([*usual * 3, "hit", "double", "split", "bet", "insurance"])
    amount = random.choice([100_000, 99_900]) if action == "buy_in" else _amount(random)
    return {"action": action, "amount": amount, "take": random.random() < 0.5}


CANDIDATES = {
    "ultimate": _ultimate,
    "guess": _guess,
    "craps": _craps,
    "blackjack": _blackjack,
}


def candidate(game, view, random):
    """A game whose moves are made of small numbers needs no entry above."""
    if game in CANDIDATES:
        return CANDIDATES[game](view, random)
    return {field: random.randint(0, 10) for field in GAMES[game].move_type.__struct_fields__}

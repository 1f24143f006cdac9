"""A game's options and its clock, as a client asks for them."""

from typing import Any

from parlour_protocol.codec import read
from parlour_protocol.refusal import Refusal
from parlour_server.games.interface import AnyGame

SHORTEST_CLOCK = 5
LONGEST_CLOCK = 24 * 60 * 60
MOST_DAYS = 14


def read_pace(game: AnyGame, clock: float | None, days: int | None) -> dict[str, Any]:
    """The fields of a room's record."""
    if days is None:
        return {"clock": clock}
    if not game.two_sided:
        raise Refusal("bad_options", "Only a game on one of the boards can be slow.")
    if not 1 <= days <= MOST_DAYS or clock is not None:
        raise Refusal(
            "bad_options", f"A slow game has 1 to {MOST_DAYS} days a move, and no seconds."
        )
    return {"clock": days * LONGEST_CLOCK, "days": days}


def read_options(game: AnyGame, asked: dict[str, Any], clock: float | None = None) -> Any:
    options = read(asked, game.options_type, "bad_options", "Check the options")
    for option in game.about.options:
        if option.choices and getattr(options, option.name) not in option.choices:
            raise Refusal("bad_options", f"{option.label} is one of: {', '.join(option.choices)}.")
    if objection := game.objection(options):
        raise Refusal("bad_options", objection)
    if clock is not None and not SHORTEST_CLOCK <= clock <= LONGEST_CLOCK:
        raise Refusal("bad_options", f"A clock gives from {SHORTEST_CLOCK} seconds to a day.")
    return options

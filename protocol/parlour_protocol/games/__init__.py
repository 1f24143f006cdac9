"""Each game's description, options, moves, events and view."""

from importlib import import_module

from parlour_protocol.description import Description

# The one list of games, in the order in which they are offered. The server and the client each
# find their own part of a game by its name.
NAMES = ("tictactoe", "ultimate", "guess", "craps", "blackjack")


def descriptions() -> list[Description]:
    return [import_module(f"{__name__}.{name}").ABOUT for name in NAMES]

"""Each game's opponent: the `OPPONENT` of the module of its name, if there is one."""

from importlib import import_module
from importlib.util import find_spec

from parlour_server.ai.opponent import AnyOpponent
from parlour_server.games import GAMES

OPPONENTS: dict[str, AnyOpponent] = {
    name: import_module(f"{__name__}.{name}").OPPONENT
    for name in GAMES
    if find_spec(f"{__name__}.{name}")
}

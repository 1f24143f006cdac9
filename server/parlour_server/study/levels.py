"""Suggesting another level of the AI, after a run of wins or of losses."""

from itertools import takewhile

from parlour_server.core.storage.database import BEYOND_ANY_ID
from parlour_server.games import GAMES
from parlour_server.results.store.results import ResultStore
from parlour_server.rooms.model.record import Result

RUN = 3
RESULTS_LOOKED_AT = 20


def suggestion(store: ResultStore, result: Result) -> str | None:
    """For a result that has just been stored."""
    if (match := _against_the_ai(result)) is None:
        return None
    (player, level, step), about = match, GAMES[result.game].about
    recent = store.of_player(player, BEYOND_ANY_ID, RESULTS_LOOKED_AT).values()
    matches = (_against_the_ai(each) for each in recent if each.game == result.game)
    run = list(takewhile(match.__eq__, (each for each in matches if each and each[1] == level)))
    at = about.levels.index(level) + step
    if not step or len(run) % RUN or not 0 <= at < len(about.levels):
        return None
    label = about.level_label(about.levels[at])
    return (
        f"That is {len(run)} {'wins' if step > 0 else 'losses'} in a row. Next time, try {label}."
    )


def _against_the_ai(result: Result) -> tuple[int, str, int] | None:
    """The player, the level, and 1 for a win, 0 for a draw or -1 for a loss."""
    if result.outcome and GAMES[result.game].two_sided and result.tournament is None:
        for seat, sitter in result.own_seats():
            if sitter.player and (rival := result.seats[1 - seat]) and rival.level:
                winners = result.outcome.winners
                return sitter.player, rival.level, (seat in winners) - (1 - seat in winners)
    return None

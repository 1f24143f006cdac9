"""Telling a bot's writer what went wrong, and how to see it again."""

import hashlib
import shlex
from collections import defaultdict

from msgspec import to_builtins

from parlour_protocol import contest
from parlour_server.arena.contestants import External
from parlour_server.arena.kept_files import folder_for
from parlour_server.arena.match import Match
from parlour_server.arena.pair import Played
from parlour_server.notation.boards import NOTATIONS
from parlour_system.program import with_contest_functions

FAULTS_SHOWN_OF_A_BOT = 3


class Faults:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._shown = defaultdict[int, set[object]](set)

    def news_of(self, played: Played) -> list[str]:
        """Nothing if that bot's fault is like an earlier one, or it has had enough shown."""
        if played.fault is None or played.winner is None:
            return []
        place = played.players[1 - played.winner]
        bot, shown = self._match.contestants[place], self._shown[place]
        kind = played.reason, tuple(played.fault.errors[-1:] if played.reason == "crash" else ())
        if not isinstance(bot, External) or kind in shown or len(shown) >= FAULTS_SHOWN_OF_A_BOT:
            return []
        shown.add(kind)
        game, other = self._match.game, self._match.contestants[played.players[played.winner]]
        notation = NOTATIONS[game.name]
        legal = map(contest.to_grid, to_builtins(game.legal_moves(played.position)))
        moves = " ".join(map(notation.write_move, played.moves)) or "none"
        return [
            f"{bot.name} loses game {played.round} against {other.name}: it {played.fault}.",
            f"Position: {notation.write_position(played.position)}",
            f"Moves, in Parlour's notation: {moves}",
            *[f"Legal, as row and column: {', '.join(legal)}"] * (played.reason == "illegal_move"),
            *["Its standard error since its last move:"] * bool(played.fault.errors),
            *(f"  {line}" for line in played.fault.errors),
            _how_to_repeat(bot, played.fatal_input.encode()),
        ]


def _how_to_repeat(bot: External, sent: bytes) -> str:
    try:
        (file := folder_for(hashlib.sha256(sent).hexdigest()[:12]) / "input.txt").write_bytes(sent)
    except OSError as error:
        return f"Its input cannot be saved: {error}"
    command = shlex.join(with_contest_functions(bot.command))
    return f"To give it the same input again: {command} < {shlex.quote(str(file))}"

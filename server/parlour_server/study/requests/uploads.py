"""Texts of many games, which come in pieces since a frame is small."""

from dataclasses import dataclass, field
from functools import partial

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.notation import check_length
from parlour_protocol.refusal import Refusal
from parlour_server.core.core import Core
from parlour_server.core.dispatch import a_player, open_to
from parlour_server.core.peer import Caller, Peer
from parlour_server.notation.scores import board_named, pick_game

TEXTS_KEPT = 16  # The latest. Each may take several megabytes.
MOST_PIECES = 4000


@dataclass
class Uploads:
    core: Core
    _pieces: dict[Peer, list[str]] = field(default_factory=dict)

    @open_to(a_player)
    def upload(self, caller: Caller, request: ask.Upload) -> replies.Done:
        pieces = self._pieces.pop(caller.peer, [])[: request.after]
        if len(pieces) != request.after or request.after >= MOST_PIECES:
            raise Refusal("bad_notation", "Some of that text did not arrive. Open it again.")
        check_length(sum(map(len, pieces)) + len(request.text))
        self._pieces[caller.peer] = [*pieces, request.text]
        if len(self._pieces) > TEXTS_KEPT:
            self.forget(next(iter(self._pieces)))
        return replies.Done()

    @open_to(a_player)
    def pick(self, caller: Caller, request: ask.Pick) -> None:
        if caller.peer not in self._pieces:
            raise Refusal("bad_notation", "The server no longer has that text. Open it again.")
        text, game = "".join(self._pieces[caller.peer]), board_named(request.game)
        work = partial(self.core.thinker.work_out, partial(pick_game, text, game, request.number))
        self.core.later.start(caller, work, lambda found: replies.Picked(*found))

    def forget(self, peer: Peer) -> None:
        self._pieces.pop(peer, None)

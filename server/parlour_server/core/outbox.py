"""Everything sent waits here for the commit, so that people only ever see what is stored."""

import logging
from typing import Literal

from msgspec.structs import replace

from parlour_protocol.replies import Error, Pong, Reply, Welcome
from parlour_protocol.vocabulary import ErrorCode
from parlour_server.core.peer import Caller, Peer

log = logging.getLogger("parlour")


Sending = Literal["push", "answer", "last"]


class Outbox:
    def __init__(self) -> None:
        self.waiting: list[tuple[Peer, Reply, Sending] | str] = []  # A string is for the log.
        self._may_have_pong = False

    def push(self, peer: Peer, reply: Reply) -> None:
        self.waiting.append((peer, reply, "push"))

    def answer(self, caller: Caller, reply: Reply) -> None:
        self.waiting.append((caller.peer, replace(reply, ref=caller.ref), "answer"))

    def pong(self, caller: Caller) -> None:
        self._may_have_pong = True
        self.answer(caller, Pong())

    def send_away(self, peer: Peer, code: ErrorCode, message: str) -> None:
        self.waiting.append((peer, Error(code, message), "last"))

    def log(self, line: str) -> None:
        self.waiting.append(line)

    def send(self) -> None:
        waiting, self.waiting, lines = self.waiting, [], []
        for item in waiting:
            if isinstance(item, str):
                lines.append(item)
            elif item[2] == "last" and isinstance(error := item[1], Error):
                item[0].hang_up(error.code, error.message)
            else:
                item[0].deliver(item[1])
        if lines:
            log.info("%s", "\n".join(lines))

    def has_answer_for(self, peer: Peer) -> bool:
        return any(item[0] is peer and item[2] == "answer" for item in self.waiting)

    def send_pongs(self) -> None:
        """They need not wait for the disk, unless an earlier answer to the same peer does."""
        if not self._may_have_pong:
            return
        waiting, self.waiting, self._may_have_pong = self.waiting, [], False
        for item in waiting:
            match item:
                case (peer, Pong() as pong, _) if not self.has_answer_for(peer):
                    peer.deliver(pong)
                case _:
                    self.waiting.append(item)

    def refuse_all(self, error: Error) -> None:
        """Send this in place of every answer, and nothing else."""
        waiting, self.waiting = self.waiting, []
        for peer, reply, sending in (item for item in waiting if not isinstance(item, str)):
            if sending == "answer":
                peer.deliver(replace(error, ref=reply.ref))
            if isinstance(reply, Welcome):  # Its name may never have been stored.
                peer.hang_up(error.code, error.message)

"""Answers that come from a thread, after their request's commit."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from parlour_protocol import replies
from parlour_protocol.refusal import Refusal
from parlour_server.ai.thinker import Done, Thought
from parlour_server.core.outbox import Outbox
from parlour_server.core.peer import Caller, Peer
from parlour_server.core.transaction import Transaction


@dataclass
class LaterAnswers:
    transaction: Transaction
    outbox: Outbox
    # With no caller once it is answered, though an analysis may still be deepening.
    _working: dict[Peer, tuple[Caller | None, Thought]] = field(default_factory=dict)

    def stop(self, peer: Peer) -> None:
        if working := self._working.pop(peer, None):
            working[1].cancel()
            if working[0]:
                error = replies.Error("cancelled", "A newer request took its place.")
                self.outbox.answer(working[0], error)

    def start(
        self,
        caller: Caller,
        work: Callable[[Done], Thought | None],
        conclude: Callable[[Any], replies.Reply | None] = lambda reply: reply,
    ) -> None:
        """Each connection has one piece of work at a time, so that none can fill the queue."""

        def answer(found: Any) -> None:
            if found is None:
                raise Refusal("server_error", "The server failed at that. Tell its host.")
            if isinstance(found, Refusal):
                raise found
            if reply := conclude(found):
                self.outbox.answer(caller, reply)

        def answer_if_wanted(found: Any) -> None:
            """While this waited for a flush, its connection may have ended or asked anew."""
            if thought and not thought.stop.is_set():
                self._working[caller.peer] = None, thought
                answer(found)

        def done(found: Any) -> None:
            if thought:
                self.transaction.run(answer_if_wanted, found, caller=caller)
            else:
                answer(found)  # At once, and so still inside the request.

        thought: Thought | None = None
        thought = work(done)
        self.stop(caller.peer)  # Only now, since a fault above would take back its answer.
        if thought:
            self._working[caller.peer] = caller, thought

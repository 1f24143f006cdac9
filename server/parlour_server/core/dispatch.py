"""Each request to the handler of its type, inside a transaction."""

import inspect
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, get_type_hints

from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Error, Pong, Reply
from parlour_server.core.outbox import Outbox
from parlour_server.core.peer import Caller, Peer
from parlour_server.core.transaction import Transaction

# So that no one can fill the network through a crowded room, a request that sends many messages
# counts as several against its sender's limit.
SENT_AT_NO_CHARGE = 10
MOST_CHARGED = 25

F = TypeVar("F", bound=Callable[..., Reply | None])
Permission = Callable[[Peer], object]


def anyone(peer: Peer) -> bool:
    return True


def a_player(peer: Peer) -> bool:
    return peer.player is not None


def a_host(peer: Peer) -> bool:
    """One who has given the key needs no name."""
    return peer.is_host


def a_big_screen(peer: Peer) -> bool:
    return peer.is_screen


def open_to(*permitted: Permission) -> Callable[[F], F]:
    """Marks a method as the handler of the type that its `request` is annotated with.

    It returns the answer, or else sends one itself, then or later.
    """

    def mark(method: F) -> F:
        vars(method)["permitted"] = permitted
        return method

    return mark


class Handler(NamedTuple):
    serve: Callable[[Caller, Any], Reply | None]
    permitted: tuple[Permission, ...]


class Dispatch:
    def __init__(self, transaction: Transaction, outbox: Outbox) -> None:
        self.handlers: dict[type[ask.Request], Handler] = {}
        self.on_disconnect: list[Callable[[Peer], object]] = []
        self._transaction = transaction
        self._outbox = outbox
        self.add(self)

    def add(self, *owners: object) -> None:
        """Every method of theirs that `open_to` has marked."""
        for owner in owners:
            for _, method in inspect.getmembers(owner, inspect.ismethod):
                if permitted := getattr(method, "permitted", None):
                    self.handlers[get_type_hints(method)["request"]] = Handler(method, permitted)

    @open_to(anyone)
    def ping(self, caller: Caller, request: ask.Ping) -> None:
        """For a browser, which cannot send a WebSocket's own."""
        self._outbox.pong(caller)

    def receive(self, peer: Peer, request: ask.Request) -> None:
        if isinstance(request, ask.Ping) and self._transaction.may_answer_early(peer):
            peer.deliver(Pong(ref=request.ref))
        else:
            caller = Caller(peer, request.ref)
            self._transaction.run(self._serve, caller, request, caller=caller)

    def refuse(self, caller: Caller, error: Error) -> None:
        # Through the outbox like any answer, so that answers keep the order of their requests.
        self._transaction.run(self._outbox.answer, caller, error, caller=caller)

    def disconnect(self, peer: Peer) -> None:
        """Higher features first, while the peer still has its player."""
        for listener in reversed(self.on_disconnect):
            self._transaction.run(listener, peer)

    def _serve(self, caller: Caller, request: ask.Request) -> None:
        if (handler := self.handlers.get(type(request))) is None:
            raise Refusal("bad_message", "This server does not offer that.")
        for is_permitted in handler.permitted:
            if is_permitted(caller.peer):
                break
        else:
            if caller.peer.player:
                raise Refusal("not_allowed", "That is for a host.")
            raise Refusal("bad_message", "Send `hello` first.")
        sent = len(self._outbox.waiting)
        if reply := handler.serve(caller, request):
            self._outbox.answer(caller, reply)
        if (sent := len(self._outbox.waiting) - sent) > SENT_AT_NO_CHARGE:
            caller.peer.charge(min(sent // SENT_AT_NO_CHARGE, MOST_CHARGED))

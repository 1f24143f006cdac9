"""Each request to the handler of its type, inside a transaction."""

from collections.abc import Callable, Iterable
from typing import Any, get_type_hints

from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Error, Pong, Reply
from parlour_server.runtime.outbox import Asker, Outbox, Peer
from parlour_server.runtime.transaction import Transaction

# It returns the answer, or else sees to that itself. The annotation of its `request` says which
# type it handles.
Handler = Callable[[Asker, Any], Reply | None]

_BEFORE_HELLO = (ask.Hello, ask.Ping, ask.Catalogue, ask.Screen, ask.Unlock, ask.Recognise)
_FOR_A_SCREEN = (ask.Invitation, ask.Qr)
_FOR_A_NAMELESS_HOST = (ask.List, ask.Moderate, ask.Sharing, ask.Restrictions, ask.HostCode)


class Dispatch:
    def __init__(
        self,
        transaction: Transaction,
        outbox: Outbox,
        handlers: Iterable[Handler],
        on_disconnect: Iterable[Callable[[Peer], None]],
    ) -> None:
        self.is_closed = False
        self._transaction = transaction
        self._outbox = outbox
        self._handlers = {get_type_hints(handler)["request"]: handler for handler in handlers}
        self._on_disconnect = list(on_disconnect)

    def receive(self, peer: Peer, request: ask.Request) -> None:
        if isinstance(request, ask.Ping) and self._transaction.may_answer_early(peer):
            peer.deliver(Pong(ref=request.ref))
        elif not self.is_closed:
            asker = Asker(peer, request.ref)
            self._transaction.run(self._serve, asker, request, asker=asker)

    def refuse(self, asker: Asker, error: Error) -> None:
        # Through the outbox like any answer, so that answers keep the order of their requests.
        self._transaction.run(self._outbox.answer, asker, error, asker=asker)

    def disconnect(self, peer: Peer) -> None:
        for listener in () if self.is_closed else self._on_disconnect:
            self._transaction.run(listener, peer)

    def _serve(self, asker: Asker, request: ask.Request) -> None:
        if asker.peer.player is None and not _needs_no_name(asker.peer, request):
            raise Refusal("bad_message", "Send `hello` first.")
        if reply := self._handlers[type(request)](asker, request):
            self._outbox.answer(asker, reply)


def _needs_no_name(peer: Peer, request: ask.Request) -> bool:
    return (
        isinstance(request, _BEFORE_HELLO)
        or (peer.is_screen and isinstance(request, _FOR_A_SCREEN))
        or (peer.is_host and isinstance(request, _FOR_A_NAMELESS_HOST))
    )

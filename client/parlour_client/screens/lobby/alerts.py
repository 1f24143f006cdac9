"""What breaks in on any screen: a challenge, a notice, or a seat that the server has given."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from time import monotonic

from parlour_client.net.link import LinkLost
from parlour_client.screens.visit_screen import Seated
from parlour_client.ui.chrome import Banner
from parlour_client.ui.keys import key
from parlour_client.ui.shell import Shell
from parlour_client.visit.news import News
from parlour_client.visit.visit import Visit
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Challenge, Reply, State

SECONDS_OF_A_NOTICE = 8


class Alerts:
    def __init__(self, shell: Shell, visit: Visit) -> None:
        self._shell = shell
        self._visit = visit
        self._connection = visit.connection
        self._news = News(visit)
        self._room = self._present_room()
        self._notice, self._notice_until = "", 0.0

    @contextmanager
    def following(self) -> Iterator[None]:
        stop_listening, usual = self._connection.listen(self._hear), self._shell.banner
        self._shell.banner = self._banner
        try:
            with self._news.following(self._tell):
                yield
        finally:
            stop_listening()
            self._shell.banner, self._shell.interruption = usual, None

    def _present_room(self) -> str | None:
        return self._connection.state.room if self._connection.state else None

    def _hear(self, reply: Reply | None) -> None:
        before, self._room = self._room, self._present_room()
        if self._connection.ended:
            self._shell.interrupt(self._connection.ended)
        elif isinstance(reply, State) and reply.ref is None and reply.room != before:
            self._notice_until = 0
            self._shell.interrupt(Seated())
        elif isinstance(reply, Challenge) and not self._news.is_mine(reply):
            self._notice_until = 0
            if reply.days:
                self._tell(f"{self._news.wording(reply)}. It waits in the lobby.")
            if self._visit.user.profile.memory.bell:
                self._shell.bell()
        self._shell.refresh()

    def _tell(self, text: str) -> None:
        self._notice, self._notice_until = text, monotonic() + SECONDS_OF_A_NOTICE

    def _banner(self) -> Banner | None:
        if (left := self._notice_until - monotonic()) > 0:
            self._shell.redraw_in(left + 0.05)
            return Banner(self._notice, [key("c-n", "close", self._dismiss)])
        for id, approval in self._connection.approvals.items():
            approve = self._connection.approve
            keys = [
                key("c-y", "let in", partial(self._answer, approve, id)),
                key("c-n", "no", partial(self._answer, partial(approve, accept=False), id)),
            ]
            return Banner(approval.text, keys)
        for challenge in (each for each in self._news.open_challenges() if not each.days):
            decline = partial(self._answer, self._connection.decline, challenge.id)
            accept = partial(self._answer, self._connection.accept, challenge.id)
            if self._news.is_mine(challenge):
                return Banner(self._news.wording(challenge), [key("c-n", "withdraw", decline)])
            keys = [key("c-y", "yes", accept), key("c-n", "no", decline)]
            return Banner(self._news.wording(challenge), keys)
        return None

    def _dismiss(self) -> None:
        self._notice_until = 0

    async def _answer(self, request: Callable[[int], Awaitable[Reply]], id: int) -> None:
        try:
            if isinstance(await request(id), State):
                raise Seated
        except (Refusal, LinkLost) as error:
            self._tell(str(error))

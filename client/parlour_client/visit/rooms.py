"""Being in a room."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple, Protocol

from parlour_client.games.catalogue import UNKNOWN
from parlour_client.games.scene import Scene
from parlour_client.games.words import TableWords
from parlour_client.visit.coach import Coach
from parlour_client.visit.setup import ai
from parlour_client.visit.visit import Visit
from parlour_protocol.phrases import phrase
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Chat, Hint, Left, Reply, State, Tournament

MOVED_ON = "You were away for too long, and your place there was given up."

Step = Literal["leave", "resign", "claim"]  # Those that may not be undone.


class Shown(Protocol):
    """A way of showing a room."""

    def show_scene(self, before: Scene[Any]) -> None: ...

    def show_chat(self, line: Chat) -> None: ...

    def show_link(self) -> None:
        """The link has come or gone, or the room has been closed."""

    def ring(self) -> None: ...


class Farewell(NamedTuple):
    summary: list[str]  # Of a sitting.
    line: str = "Goodbye!"  # For want of a summary.


class InRoom:
    def __init__(self, visit: Visit, state: State) -> None:
        if state.game not in visit.games.playable:
            raise Refusal("no_game", UNKNOWN)
        self.words = visit.games.words(state.game)
        self.about = self.words.about
        self.scene: Scene[Any] = self.words.scene(state, visit.user.profile, None)
        self.coach = Coach(visit.connection, visit.user.profile, self.words)
        self.why_gone = MOVED_ON
        self.is_new_to_it = state.lesson
        self._user = visit.user
        self._connection = visit.connection
        self._last_heard = 0

    @property
    def state(self) -> State:
        return self.scene.state

    @property
    def is_here(self) -> bool:
        """Not once the server has seated the player elsewhere."""
        return self._connection.state is not None and self._connection.state.room == self.state.room

    @property
    def tournament(self) -> Tournament | None:
        return self._connection.followed.get(self.state.tournament or 0)

    @property
    def has_moved_on(self) -> bool:
        return self._connection.online and self._connection.state is None

    @property
    def can_wait(self) -> bool:
        """Whether it is a waiting room whose link may have been sent to someone."""
        is_waiting = self.state.status == "waiting" and self.state.you is not None
        return is_waiting and bool(self.state.private or self.state.days)

    @property
    def is_spent(self) -> bool:
        """In an event, the broke watch on."""
        return (
            not self.state.tournament
            and self.state.view is not None
            and self.words.is_spent(self.scene)
        )

    @property
    def opens_with_rules(self) -> bool:
        is_new = self.state.you is not None and not (self.state.acted or self.state.tournament)
        return self.words.opens_with_rules and is_new

    @property
    def is_asked_for_takeback(self) -> bool:
        return self.state.takeback is not None and "takeback" in self.state.can

    @property
    def reviewable(self) -> int | None:
        """The id of the game that has just ended."""
        return self.state.result if self.about.reviews else None

    @property
    def has_lost(self) -> bool:
        """A game that can be reviewed, and in which they have moved."""
        state = self.state
        is_loser = (
            state.you is not None and bool(state.winners) and state.you not in (state.winners or ())
        )
        return (
            is_loser
            and bool(self.reviewable)
            and state.reason == "won"
            and not self.scene.one_keyboard
        )

    @contextmanager
    def following(self, shown: Shown) -> Iterator[None]:
        def hear(reply: Reply | None) -> None:
            if isinstance(reply, State) and reply.room == self.state.room:
                before = self.scene
                self.scene = self.words.scene(reply, before.profile, before)
                if reply.takeback is not None and reply.takeback != before.state.takeback:
                    self.scene.notice = (
                        f"{self.scene.who(reply.takeback)} asked to take a move back."
                    )
                self._hear_chat(shown, reply.chat)
                shown.show_scene(before)
                if self.scene.my_turn and not before.my_turn and before.profile.memory.bell:
                    shown.ring()
            elif isinstance(reply, Chat) and reply.room == self.state.room:
                self._hear_chat(shown, [reply])
            elif isinstance(reply, Left) and reply.why:
                self.why_gone = reply.why
                shown.show_link()
            elif reply is None:
                shown.show_link()

        self._hear_chat(shown, self.state.chat)
        self._user.note_game(self._connection, playing=True)
        stop_listening = self._connection.listen(hear)
        try:
            yield
        finally:
            stop_listening()
            if self._connection.state is None:
                self._user.note_game(self._connection, playing=False)

    def warning(self, step: Step) -> str | None:
        """What to ask before it, if it is open now and cannot be undone."""
        if not self._connection.online or self.state.view is None:
            return None
        if step == "leave" and self.state.days:
            return None
        if step == "leave" and self.state.tournament and "resign" in self.state.can:
            return "If you leave, you resign this game. You stay in the tournament. Leave?"
        if step == "leave" and self.state.tournament and self.state.you is not None:
            is_on = self.about.kind == "table" and self.state.status == "playing"
            return f"{phrase('room.ask.leave_event')} Leave?" if is_on else None
        if step == "leave":
            return self.words.leaving_warning(self.scene)
        return f"{phrase(f'room.ask.{step}')} {step.title()}?" if step in self.state.can else None

    async def hint(self) -> tuple[Hint, str] | None:
        """None if the game has moved on meanwhile."""
        acted, hint = self.state.acted, await self._connection.hint()
        if self.state.acted != acted or not self.scene.my_turn:
            return None
        name = self.words.move_name(hint.move, self.scene)
        return hint, phrase("hint", move=name, reason=hint.reason)

    async def sit_down(self) -> State:
        return await self._connection.join(self.state.room)

    async def invite(self, level: str) -> State:
        if not self.about.level_named(level) or None not in self.state.seats:
            levels = self.about.level_list()
            raise Refusal("bad_options", f"That needs an open seat, and one of: {levels}.")
        return await self._connection.seat(self.state.seats.index(None), ai(level))

    async def leave(self, keep: bool = True) -> Farewell:
        """A game that has been begun, and in which no one is kept waiting, is parked."""
        scene, resigns = self.scene, "resign" in self.state.can
        if not self.is_here:
            return Farewell([])
        is_begun_alone = (
            resigns and self.state.acted and not (scene.others or self.state.tournament)
        )
        if is_begun_alone or (resigns and self.state.days) or (keep and self.can_wait):
            await self._connection.park()
            return Farewell([], f"The game is kept, as {scene.state.room}. Goodbye!")
        try:
            summary = await self._connection.leave()
        except Refusal:
            if self.is_here:
                raise
            summary = None  # The server was seating the player elsewhere at that moment.
        if scene.state.tournament or not (summary and isinstance(self.words, TableWords)):
            return Farewell([], "You left before the end. Goodbye!") if resigns else Farewell([])
        lines = self.words.farewell(summary, scene)
        if self.coach.is_at_work:
            lines.insert(-2, self.coach.score())
        return Farewell(lines)

    def _hear_chat(self, shown: Shown, lines: list[Chat]) -> None:
        for line in lines:
            if line.id > self._last_heard:  # After a reconnection the recent lines come again.
                self._last_heard = line.id
                shown.show_chat(line)

"""A room on the screen: the keys that are the same in every game."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from parlour_client.games.scene import Scene
from parlour_client.games.words import Move
from parlour_client.net.dial import CannotConnect
from parlour_client.net.link import LinkLost
from parlour_client.screens.players.moderating import Moderating
from parlour_client.screens.results.replay import show_replay
from parlour_client.screens.rooms.chat import ChatLine
from parlour_client.screens.rooms.event_log import EventLog
from parlour_client.screens.rooms.invitation import InvitationScreen
from parlour_client.screens.rooms.layout import BoardScreen, RoomLayout
from parlour_client.screens.study.analysis import be_at_the_board
from parlour_client.screens.study.lessons import show_lesson
from parlour_client.screens.tournaments.screen import show_tournament
from parlour_client.screens.visit_screen import Seated
from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas, Line
from parlour_client.ui.dialogs import Card, Picker, Question, confirm, inform
from parlour_client.ui.field import Field
from parlour_client.ui.help import Help
from parlour_client.ui.keys import Key, instant, key, unlisted
from parlour_client.ui.shell import Shell
from parlour_client.visit import tournaments
from parlour_client.visit.lobby import next_slow_game
from parlour_client.visit.rooms import MOVED_ON, InRoom, Step
from parlour_client.visit.study import Study
from parlour_client.visit.visit import Visit
from parlour_protocol.numbers import TYPED_IN_NUMBERS
from parlour_protocol.phrases import phrase
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Chat


async def be_alone(shell: Shell, visit: Visit, first: Callable[[], Awaitable[object]]) -> None:
    """On the solo server, where there is no lobby to go back to when a new game is begun."""
    while True:
        try:
            await first()
            return
        except Seated:
            first = partial(be_in_room, shell, visit)


async def be_in_room(shell: Shell, visit: Visit) -> None:
    """Show the room that the connection is in, until the player is done with it."""
    if visit.connection.state is None:
        return
    try:
        room = InRoom(visit, visit.connection.state)
    except Refusal as refusal:
        await inform(shell, "A newer game", refusal.message)
        return
    screen = RoomScreen(shell, visit, room)
    with room.following(screen):
        why = await shell.show(screen)
    if why:
        await inform(shell, "The room has moved on" if why == MOVED_ON else "Closed", why)


class RoomScreen(BoardScreen[str]):
    guards_words = True

    def __init__(self, shell: Shell, visit: Visit, room: InRoom) -> None:
        super().__init__(shell, visit)
        self._room = room
        self._events = EventLog(shell.refresh)
        self._layout = RoomLayout(room.words, room.scene, self, self._events, visit.invitation)
        self._chat = ChatLine(self, self.connection.chat)
        if visit.invitation and room.about.kind == "table" and not room.state.tournament:
            self._events.log.append(
                (theme.DIM, f"To sit here: {visit.invitation} {room.state.room}")
            )
        self._moving: asyncio.Task[bool] | None = None
        self._has_undone = False

    def show_scene(self, before: Scene[Any]) -> None:
        self._layout.update(self._room.scene)
        tournament, state = self._room.tournament, self._room.state
        has_ended = state.status == "over" and before.is_live
        self._has_undone &= not has_ended
        if has_ended and tournament and state.you is not None:
            self._events.log.append((theme.DIM, "b shows the tournament."))
        self.shell.refresh()

    def show_chat(self, line: Chat) -> None:
        self._events.log.append((theme.SPEECH, f"{line.name}: {line.text}"))
        if (top := self.shell.top) and top is not self and line.name != self.connection.name:
            top.notice = theme.SPEECH, phrase("room.chat", name=line.name, text=line.text)
        self.shell.refresh()

    def show_link(self) -> None:
        if self.connection.ended or self._room.has_moved_on:
            self.finish(None if self.connection.ended else self._room.why_gone)
        self.shell.refresh()

    def ring(self) -> None:
        self.shell.bell()

    def title(self) -> Line:
        state, title = self._room.state, [(theme.BOLD, self._room.about.title)]
        where = (theme.DIM, " · private room " if state.private else " · room ")
        return [*title, where, (theme.BOLD, state.room)] if self.visit.label else title

    def corner(self) -> Line:
        is_seated = self._room.state.you is not None
        if (tournament := self._room.tournament) and tournament.champion:
            return [(theme.GOLD, f"★ {tournament.champion} is the champion")]
        if is_seated and (id := self._room.state.tournament):
            known = (
                [tournament.standing, tournaments.countdown(self.connection, id)]
                if tournament
                else []
            )
            return " · ".join(filter(None, known)) or f"tournament {id}"
        if self._room.coach.is_at_work and is_seated:
            return [(theme.GOLD, self._room.coach.score())]
        return self.visit.badge or (self.visit.label if is_seated else "watching")

    def needs(self) -> tuple[int, int]:
        return self._layout.needs()

    def draw(self, canvas: Canvas) -> None:
        alarm = None if self.connection.online else (f"{theme.BAD} reverse", self.connection.outage)
        self._layout.draw(canvas.part(0, 0, None, canvas.height - 1), alarm)
        if not self._room.state.to_act and (tournament := self._room.tournament):
            canvas.put(1, canvas.height - 1, tournament.yours, theme.GOLD)
        if self._chat.is_open:
            self._chat.draw(canvas.part(0, canvas.height - 1), self._room.scene.my_turn)
        if self._layout.is_moving():
            self.shell.redraw_in(0.25 if self._events.done.is_set() else 0.07)

    async def opening(self) -> None:
        if self._room.is_new_to_it:
            self.notice = theme.GOLD, f"{phrase('lesson.offer')} Press z, or just play."
        if self._room.opens_with_rules and self._room.scene.time_left is None:
            await self._show_rules([])

    async def attend(self) -> None:
        if self._playing() and self._events.done.is_set() and self._room.is_spent:
            await asyncio.sleep(2.5)  # Time to see how the last of the money went.
            await self.leave()

    def field(self) -> Field | None:
        if self._chat.is_open:
            return self._chat.field
        pane = self._layout.pane
        return pane.field() if pane and self._playing() else None

    def paste(self, text: str) -> None:
        """What is no number for the game can only be meant for the chat."""
        is_number = self.field() and all(char in TYPED_IN_NUMBERS for char in text.strip())
        if self.visit.label and not is_number:
            self._chat.open()
        super().paste(text)

    def keys(self) -> list[Key]:
        if self._chat.is_open:
            return self._chat.keys()
        pane = self._layout.pane
        keys = pane.keys() if pane and self._playing() else []
        if (field := self.field()) and field.text.strip():
            # Letters now go into the box, so that "25 dollars" neither rolls nor takes a bet down.
            kept = [entry for entry in keys if entry.actions.keys() & {"enter", "up"}]
            return [*kept, key("escape", "clear", field.clear, 4)]
        return [
            *keys,
            *(self._online_keys() if self.connection.online else ()),
            self._layout.scroll_keys(),
            key("?", "help", lambda: self._show_rules(self.keys()), 5),
            key("q", "leave", self.leave, 5),
        ]

    # What a pane may ask of its room.
    async def move(self, move: Move) -> bool:
        """A move outlives a dropped link, but does not hold up the keys meanwhile."""
        if not self._playing() or (self._moving and not self._moving.done()):
            return False
        self._moving = asyncio.create_task(self._send(move))
        offline = asyncio.create_task(
            self.connection.wait_until(lambda: not self.connection.online)
        )
        try:
            await asyncio.wait([self._moving, offline], return_when=asyncio.FIRST_COMPLETED)
        finally:
            offline.cancel()
        return self._moving.done() and self._moving.result()

    async def leave(self) -> None:
        if not await self._is_sure("leave"):
            return
        answer, text = "k", "A friend may have its code. Keep it waiting, among your games?"
        if self._room.can_wait and self.connection.online:
            answer = await self.shell.show(
                Question("Leave", [text], {"c": "close it", "k": "keep it"})
            )
        leaving = partial(self._room.leave, keep=answer == "k")
        if self.connection.online and (farewell := await self.attempt(leaving())):
            self.visit.user.parting_words = farewell.summary
            if farewell.summary:
                await self.shell.show(Card(self._room.about.title, farewell.summary))
        if not (self._room.is_here and self.connection.online):
            self.finish(None)

    async def told_all(self) -> None:
        await self._events.done.wait()

    def skip(self) -> None:
        self._events.skip()

    def _online_keys(self) -> list[Key]:
        room, connection = self._room, self.connection
        offers = {
            "claim": key(
                "w", "claim the win", partial(self._ask_first, "claim", connection.claim), 4
            ),
            "rematch": key("r", "rematch", lambda: self.attempt(connection.rematch()), 4),
            "sit": key("e", "take a seat", lambda: self.attempt(room.sit_down()), 4),
            "invite": key("a", "add an AI", self._invite, 1 if self._layout.pane else 4),
            "hint": key("i", "hint", self._hint),
            "takeback": key(
                "u",
                "allow takeback" if room.is_asked_for_takeback else "undo",
                self._take_back,
                4 if room.is_asked_for_takeback else 0,
            ),
            "resign": key("x", "resign", partial(self._ask_first, "resign", connection.resign)),
        }
        keys = [offer for name, offer in offers.items() if name in room.state.can]
        if (code := next_slow_game(connection)) and (room.state.days or not room.scene.is_live):
            keys.append(key("tab", "next game", partial(self._go_to, code), 4))
        if room.is_new_to_it and not room.state.acted:
            keys.append(key("z", "lesson", partial(show_lesson, self, room.state.game), 4))
        if (level := room.state.next_level) and "rematch" in room.state.can:
            label = room.about.level_label(level).split(" (")[0].lower()
            keys.append(
                key("n", f"play {label}", lambda: self.attempt(connection.rematch(level)), 4)
            )
        if room.has_lost and "analyse" in room.about.study:
            keys.append(key("m", "key moment", self._retry_the_moment, 3))
        if room.reviewable:
            keys.append(key("v", "review", partial(show_replay, self, room.reviewable, True), 3))
        if room.state.tournament:
            keys.append(
                key("b", "tournament", partial(show_tournament, self, room.state.tournament), 4)
            )
        if connection.is_host and self.visit.has_others and room.state.you is None:
            keys.append(
                key("x", "close the room", partial(Moderating(self).close_room, room.state.room), 1)
            )
        if room.words.decisions:
            keys.append(key("c", "coach", self._switch_coach, 2))
        if self._playing() and "hint" not in room.state.can:
            keys.append(unlisted(offers["hint"]))
        if self.visit.label:
            talk = key("t", "talk", self._chat.open, 3)
            keys.append(talk if self.field() else instant(talk))  # There it may begin "ten".
            invitation = InvitationScreen(self.shell, self.visit, room.state.room)
            show = partial(self.shell.show, invitation)
            keys.append(key("g", "invite", show, 1 if self._layout.pane else 4))
        return keys

    async def _retry_the_moment(self) -> None:
        opening = Study(self.visit, self._room.state.game).retry_the_moment(
            self._room.reviewable or 0
        )
        if study := await self.attempt(opening, lambda: "Looking for it…"):
            await be_at_the_board(self.shell, self.visit, study)

    async def _go_to(self, code: str) -> None:
        if await self.attempt(self.connection.join(code)):
            raise Seated

    def _playing(self) -> bool:
        scene = self._room.scene
        return self.connection.online and scene.is_live and scene.you is not None

    async def _send(self, move: Move) -> bool:
        try:
            state, remark = await self._room.coach.move(move, self._room.scene)
        except (Refusal, LinkLost, CannotConnect) as error:
            self.complain(str(error))
            return False
        if remark:
            self.notice = theme.GOLD, remark
        return bool(state.applied)

    async def _is_sure(self, step: Step) -> bool:
        text = self._room.warning(step)
        return not text or await confirm(
            self.shell, step.title(), text, lambda: bool(self._room.warning(step))
        )

    async def _ask_first(self, step: Step, request: Callable[[], Awaitable[object]]) -> None:
        if await self._is_sure(step):
            await self.attempt(request())

    async def _take_back(self) -> None:
        room, text = self._room, "The game will count in no standings. "
        if room.is_asked_for_takeback:
            is_allowed = await confirm(
                self.shell, "Takeback", f"{text}Allow it?", lambda: room.is_asked_for_takeback
            )
            if room.is_asked_for_takeback:
                await self.attempt(self.connection.takeback(is_allowed))
        elif (
            room.scene.others
            or self._has_undone
            or await confirm(self.shell, "Undo", f"{text}Undo?")
        ):
            self._has_undone = True
            await self.attempt(self.connection.takeback())

    def _switch_coach(self) -> None:
        self.notice = theme.GOLD, self._room.coach.switch()

    async def _invite(self) -> None:
        about = self._room.about
        levels = {label: level for level, label in about.ladder().items()}
        if chosen := await self.shell.show(
            Picker(phrase("ai.which_level"), list(levels), about.ladder()[about.usual_level])
        ):
            await self.attempt(self._room.invite(levels[chosen]))

    async def _hint(self) -> None:
        advice = await self.attempt(self._room.hint(), lambda: "Thinking…")
        if advice and self._layout.pane:
            self.notice = theme.GOOD, advice[1]
            self._layout.pane.suggest(advice[0].move)
            self._layout.pane.point_out(advice[0].shows)

    async def _show_rules(self, keys: list[Key]) -> None:
        """They make way when the player's time starts to run, or a bet is typed."""
        room, was_hurried = self._room, self._room.scene.time_left is not None
        rules = Help(
            room.about.title,
            room.scene.rules(),
            keys,
            still=lambda: was_hurried or room.scene.time_left is None,
            hand_on=self.shell.typeahead.put_back if self.field() else None,
        )
        await self.shell.show(rules)

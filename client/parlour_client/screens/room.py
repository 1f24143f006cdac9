"""Being in a room: the keys that are the same in every game, and following the server."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from parlour_client.coach import Coach
from parlour_client.dial import CannotConnect
from parlour_client.games import GAMES, UNKNOWN
from parlour_client.games.setup import LEVELS, ai
from parlour_client.games.words import TableWords
from parlour_client.numbers import TYPED_IN_NUMBERS
from parlour_client.screens.chat import ChatLine
from parlour_client.screens.context import Visit
from parlour_client.screens.replay import show_replay
from parlour_client.screens.stage import Stage, main_part
from parlour_client.screens.teller import Teller
from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas, Line
from parlour_client.ui.dialogs import Card, Question, confirm, inform
from parlour_client.ui.field import Field
from parlour_client.ui.help import Help
from parlour_client.ui.keys import Key, instant, key, unlisted
from parlour_client.ui.screen import Screen
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Chat, Reply, State


async def be_in_room(visit: Visit) -> None:
    """Show the room that the connection is in, until the player is done with it."""
    connection, shell = visit.connection, visit.context.shell
    if connection.state is None:
        return
    if connection.state.game not in GAMES:
        await inform(shell, "A newer game", UNKNOWN)
        return
    screen = RoomScreen(visit, connection.state)
    stop_listening = connection.listen(screen.hear)
    visit.context.player.note_game(connection, playing=True)
    try:
        farewell = await shell.show(screen)
    finally:
        stop_listening()
    if connection.online:
        visit.context.player.note_game(connection, playing=False)
    if farewell:
        await inform(shell, "The room has moved on", farewell)


class RoomScreen(Screen[str | None]):
    guards_words = True

    def __init__(self, visit: Visit, state: State) -> None:
        super().__init__()
        self._visit = visit
        self._connection = visit.connection
        self._shell = visit.context.shell
        self.profile = visit.context.player.profile
        self._teller = Teller(self._shell.refresh)
        self._stage = Stage(state, self, self._teller, visit.invitation)
        self._chat = ChatLine(visit, self, self._teller)
        self._chat.hear(*state.chat)
        if visit.invitation and self._stage.words.kind == "table":
            self._teller.log.append((theme.DIM, f"To sit here: {visit.invitation} {state.room}"))
        self._coach = Coach(visit.connection, self.profile)
        self._moving: asyncio.Task[bool] | None = None
        self._leaving = False

    @property
    def _state(self) -> State:
        return self._stage.scene.state

    def hear(self, reply: Reply | None) -> None:
        connection = self._connection
        if isinstance(reply, State):
            was_my_turn = self._stage.scene.my_turn
            self._stage.update(reply)
            self._chat.hear(*reply.chat)
            if self.profile.memory.bell and self._stage.scene.my_turn and not was_my_turn:
                self._shell.bell()
        elif isinstance(reply, Chat):
            self._chat.hear(reply)
        elif connection.ended:
            self.finish(None)
        elif connection.online and connection.state is None and not self._leaving:
            self.finish("You were away for too long, and your place there was given up.")
        self._shell.refresh()

    def title(self) -> Line:
        title = [(theme.BOLD, self._stage.words.title)]
        if self._visit.label:
            title += [
                (theme.DIM, " · private room " if self._state.private else " · room "),
                (theme.BOLD, self._state.room),
            ]
        return title

    def corner(self) -> Line:
        if self._coach.is_on and self._stage.words.decisions and self._state.you is not None:
            return [(theme.GOLD, self._coach.score())]
        return self._visit.context.badge or (
            "watching" if self._state.you is None else self._visit.label
        )

    def needs(self) -> tuple[int, int]:
        return self._stage.needs()

    def dialog_area(self, canvas: Canvas) -> Canvas:
        return main_part(canvas)

    def draw(self, canvas: Canvas) -> None:
        connection = self._connection
        alarm = None if connection.online else (f"{theme.BAD} reverse", connection.outage)
        self._stage.draw(canvas.part(0, 0, None, canvas.height - 1), alarm)
        if self._chat.is_open:
            self._chat.draw(canvas.part(0, canvas.height - 1), self._stage.scene.my_turn)
        if self._stage.is_moving():
            self._shell.redraw_in(0.25 if self._teller.done.is_set() else 0.07)

    async def opening(self) -> None:
        words, state = self._stage.words, self._state
        is_new_here = state.you is not None and not state.acted
        if words.opens_with_rules and is_new_here and not self._stage.scene.is_hurried:
            await self._show_rules([])

    async def attend(self) -> None:
        pane = self._stage.pane
        if pane and self._playing() and not pane.pending and pane.scene.words.is_spent(pane.scene):
            await asyncio.sleep(2.5)  # Time to see how the last of the money went.
            await self.leave()

    async def told_all(self) -> None:
        await self._teller.done.wait()

    def skip(self) -> None:
        self._teller.skip()

    def field(self) -> Field | None:
        if self._chat.is_open:
            return self._chat.field
        pane = self._stage.pane
        return pane.field() if pane and self._playing() else None

    def paste(self, text: str) -> None:
        """What is no number for the game can only be meant for the chat."""
        if not (self.field() and all(char in TYPED_IN_NUMBERS for char in text.strip())):
            self._chat.open()
        super().paste(text)

    def keys(self) -> list[Key]:
        if self._chat.is_open:
            return self._chat.keys()
        pane = self._stage.pane
        keys = pane.keys() if pane and self._playing() else []
        if (field := self.field()) and field.text.strip():
            # Letters now go into the box, so that "25 dollars" neither rolls nor takes a bet down.
            kept = [entry for entry in keys if entry.actions.keys() & {"enter", "up"}]
            return [*kept, key("escape", "clear", field.clear, 4)]
        if self._connection.online:
            offers = {
                "claim": key("w", "claim the win", self._claim, 4),
                "rematch": key("r", "rematch", self._asking(self._connection.rematch), 4),
                "sit": key("e", "take a seat", self._sit, 4),
                "invite": key("a", "add an AI", self._invite, 1 if pane else 4),
                "hint": key("i", "hint", self._hint),
                "resign": key("x", "resign", self._resign),
            }
            keys += [offer for name, offer in offers.items() if name in self._state.can]
            if self._state.result and self._stage.words.kind == "board":
                review = partial(show_replay, self._visit, self, self._state.result, True)
                keys.append(key("v", "review", review, 3))
            if self._stage.words.decisions:
                keys.append(key("c", "coach", self._switch_coach, 2))
            if self._playing() and "hint" not in self._state.can:
                keys.append(unlisted(key("i", "hint", self._hint)))
            if self._visit.label:
                talk = key("t", "talk", self._chat.open, 3)
                keys.append(talk if self.field() else instant(talk))  # There it may begin "ten".
        return [
            *keys,
            self._stage.scroll_keys(),
            key("?", "help", self._help, 5),
            key("q", "leave", self.leave, 5),
        ]

    def _playing(self) -> bool:
        state = self._state
        return self._connection.online and state.status == "playing" and state.you is not None

    def _asking(self, request: Callable[[], Awaitable[object]]) -> Callable[[], Awaitable[object]]:
        return lambda: self._visit.attempt(self, request())

    async def move(self, move: dict[str, Any]) -> bool:
        """A move outlives a dropped link, but does not hold up the keys meanwhile."""
        if not self._playing() or (self._moving and not self._moving.done()):
            return False
        self._moving = asyncio.create_task(self._send(move))
        await self._visit.until_answered_or_offline(self._moving)
        return self._moving.done() and self._moving.result()

    async def _send(self, move: dict[str, Any]) -> bool:
        try:
            state, remark = await self._coach.move(move, self._stage.scene)
        except (Refusal, CannotConnect) as error:
            self.complain(str(error))
            return False
        if remark:
            self.notice = theme.GOLD, remark
        return bool(state.applied)

    def _switch_coach(self) -> None:
        self.notice = theme.GOLD, self._coach.switch()

    async def _sit(self) -> None:
        await self._visit.attempt(self, self._connection.join(self._state.room))

    async def _invite(self) -> None:
        answers = {level[0]: level for level in LEVELS} | {"escape": "back"}
        answer = await self._shell.show(Question("Add an AI", ["How well shall it play?"], answers))
        if answer != "escape" and None in self._state.seats:
            seat = self._state.seats.index(None)
            await self._asking(partial(self._connection.seat, seat, ai(answers[answer])))()

    async def _hint(self) -> None:
        acted, stage = self._state.acted, self._stage
        hint = await self._visit.attempt(self, self._connection.hint(), lambda: "Thinking…")
        if hint and stage.pane and stage.scene.my_turn and self._state.acted == acted:
            self.notice = theme.GOOD, stage.scene.advice(hint)
            stage.pane.suggest(hint.move)

    async def _resign(self) -> None:
        if await confirm(self._shell, "Resign", "Give up this game?", self._may_resign):
            await self._visit.attempt(self, self._connection.resign())

    async def _claim(self) -> None:
        text = "End the game, as your win? Your opponent may still come back."
        if await confirm(self._shell, "Claim", text, lambda: "claim" in self._state.can):
            await self._visit.attempt(self, self._connection.claim())

    def _may_resign(self) -> bool:
        return "resign" in self._state.can

    async def _help(self) -> None:
        await self._show_rules(self.keys())

    async def _show_rules(self, keys: list[Key]) -> None:
        """They make way when the player's time starts to run, or a bet is typed."""
        stage, was_hurried = self._stage, self._stage.scene.is_hurried
        rules = Help(
            stage.words.title,
            stage.words.rules_for(stage.scene),
            keys,
            still=lambda: was_hurried or not stage.scene.is_hurried,
            hand_on=self._shell.typeahead.put_back if self.field() else None,
        )
        await self._shell.show(rules)

    async def leave(self) -> None:
        connection, scene, words = self._connection, self._stage.scene, self._stage.words
        if connection.online and not await self._is_sure_to_leave():
            return
        if not connection.online:
            self.finish(None)
            return
        self._leaving = True
        if self._stage.scene.is_worth_parking:
            await self._visit.attempt(self, connection.park())
        elif summary := await self._visit.attempt(self, connection.leave()):
            assert isinstance(words, TableWords)
            self._visit.context.player.parting_words = lines = words.farewell(summary, scene)
            if self._coach.is_on and words.decisions:
                lines.insert(-2, self._coach.score())
            await self._shell.show(Card(words.title, lines))
        self._leaving = False
        if connection.state is None:
            self.finish(None)

    async def _is_sure_to_leave(self) -> bool:
        def warning() -> str | None:
            return (
                self._stage.words.leaving_warning(self._stage.scene) if self._stage.pane else None
            )

        text = warning()
        return not text or await confirm(self._shell, "Leave", text, lambda: bool(warning()))

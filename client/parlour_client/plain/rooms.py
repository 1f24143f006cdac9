"""A room in plain mode."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from parlour_client.games.scene import Scene
from parlour_client.plain.console import Console
from parlour_client.plain.inviting import inviting_verbs
from parlour_client.plain.results import PlainRecords
from parlour_client.plain.study import PlainStudy
from parlour_client.plain.verbs import Done, Verb, is_sure, read_unless, run_line
from parlour_client.visit.rooms import InRoom, Step
from parlour_client.visit.study import Study
from parlour_client.visit.visit import Visit
from parlour_protocol.numbers import read_yes
from parlour_protocol.phrases import phrase, time_span
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Chat


async def be_in_room(console: Console, visit: Visit, more: dict[str, Verb] | None = None) -> None:
    """Raises EOFError, after leaving, if the input has ended."""
    if visit.connection.state is None:
        return
    try:
        room = InRoom(visit, visit.connection.state)
    except Refusal as refusal:
        console.say(refusal.message)
    else:
        await PlainRoom(console, visit, room, more or {}).stay()


class PlainRoom:
    def __init__(self, console: Console, visit: Visit, room: InRoom, more: dict[str, Verb]) -> None:
        self._more_verbs = more
        self._console = console
        self._say = console.say
        self._visit = visit
        self._connection = visit.connection
        self._room = room
        self._words = room.words
        self._asked: object = None

    async def stay(self) -> None:
        room = self._room
        self._say(f"{room.about.title}, in room {room.state.room}. Type help for the commands.")
        if room.state.tournament:
            self._say(f"It is a game of tournament {room.state.tournament}.")
        self._say(*room.scene.rules() if room.opens_with_rules else ())
        if room.is_new_to_it and self._console.is_person:
            self._say(f"{phrase('lesson.offer')} Type lesson, or just play.")
        with room.following(self):
            self.show_scene(None)
            try:
                with suppress(Done):
                    await self._play()
            except EOFError:
                if self._console.is_person and room.warning("leave"):  # Ctrl-D may be a stray key.
                    self._say("Your seat is kept. Goodbye!")
                else:
                    await self._leave()
                raise
            await self._leave()

    def show_scene(self, before: Scene[Any] | None) -> None:
        scene, state, say = self._room.scene, self._room.state, self._say
        ended = state.status == "over" and not (before and before.state.status == "over")
        notices = [scene.notice] if scene.notice else []
        say(*self._words.sentences(scene), *([] if ended else notices))
        if scene.notice and self._room.is_asked_for_takeback:
            say("Type takeback to allow it, or takeback no.")
        if state.view is None:
            if before is None or before.state.view is not None:
                say(f"Waiting for a player. The room's code is {state.room}.")
            return
        if (before is None or before.state.status != "playing") and len(scene.names) > 1:
            say(f"Playing: {self._visit.games.players_of(state.game, state.seats)}.")
        own = self._words.own_state(scene)
        if (
            own
            and not ended
            and not (before and before.state.view and self._words.own_state(before))
        ):
            say(f"{own}." + " Type sit in to play again." * (scene.about.kind == "table"))
        news = before is None or (before.state.view, before.my_turn) != (state.view, scene.my_turn)
        if ended or (news and (scene.my_turn or scene.about.kind == "board")):
            say(*self._words.picture(scene))
        if ended:
            say(self._words.result(scene), *notices)
            if sum(state.score) + state.draws > 1:
                say(f"Score: {', '.join(scene.score())}.")
            if self._room.reviewable and not state.tournament:
                say(
                    "Type review to see where it turned."
                    + " Or retry, to play that move again." * self._room.has_lost
                )
            if state.next_level:
                say("Type onward to play that level.")
        if self._console.is_person and state.ref is None:
            self._ask()

    def show_chat(self, line: Chat) -> None:
        self._say(f"{line.name}: {line.text}")

    def show_link(self) -> None:
        if self._room.has_moved_on:
            self._say(self._room.why_gone)
        elif not self._connection.ended:
            self._say("Connected again." if self._connection.online else self._connection.outage)

    def ring(self) -> None:
        self._say("\a")

    async def _play(self) -> None:
        while not self._has_ended():
            if not self._console.is_person:
                await self._connection.wait_until(self._wants_a_line)
            if self._has_ended():
                return
            self._ask()
            if (
                line := await read_unless(self._console, self._connection, self._has_ended)
            ) is None:
                return
            self._asked = None
            await run_line(self._console, line, self._verbs(), self._answer)

    async def _leave(self) -> None:
        if self._room.is_here and self._connection.online:
            summary, line = await self._room.leave()
            self._say(*summary or [line] * (not self._is_decided()))
            if (id := self._room.state.tournament) and self._room.about.kind == "table":
                self._say(f"Type tournament {id} to see how everyone stands.")

    def _is_decided(self) -> bool:
        """A tournament's game has no rematch to stay for."""
        return bool(self._room.state.tournament) and self._room.state.status == "over"

    def _has_ended(self) -> bool:
        return not self._room.is_here or self._room.is_spent or self._is_decided()

    def _wants_a_line(self) -> bool:
        endless = self._room.state.you is None and self._room.about.kind == "table"
        return self._has_ended() or endless or self._question() is not None

    def _question(self) -> str | None:
        scene, state = self._room.scene, self._room.state
        if scene.my_turn:
            return f"{self._words.question(scene)}. {self._words.how_to_answer(scene)}"
        if "claim" in state.can:
            return "Your opponent has been away for long. Type claim to take the win, or wait."
        if state.days and state.status != "over":
            return f"{phrase('room.slow')} Type next, or quit."
        if state.status == "over" and state.you not in state.rematch and not state.tournament:
            return "Another game? (y/n)" if "rematch" in state.can else "Type quit to leave."
        return None

    def _ask(self) -> None:
        """Once for each question, however many other things happen meanwhile."""
        scene, question = self._room.scene, self._question()
        if question and (question, scene.state.acted) != self._asked:
            self._asked = question, scene.state.acted
            text = question.replace("). ", ") ").replace("?. ", "? ").strip()
            left = scene.time_left
            span = left and (time_span(left) if scene.state.days else f"{left:.0f} seconds")
            self._say(text + f" You have {span}." * bool(left))

    def _verbs(self) -> dict[str, Verb]:
        connection, room, say = self._connection, self._room, self._say
        study = PlainStudy(self._console, self._visit)

        async def rules(_: str) -> None:
            say(*room.scene.rules())

        async def coach(_: str) -> None:
            say(room.coach.switch())

        async def hint(_: str) -> None:
            if advice := await room.hint():
                say(advice[1])

        async def review(_: str) -> None:
            if not room.state.result:
                raise ValueError("A game can be reviewed when it is over.")
            await PlainRecords(self._console, self._visit).review(str(room.state.result))

        async def look(_: str) -> None:
            for side, info in zip(room.about.sides, room.state.seats, strict=False):
                say(f"Seat {side}: {info.name if info else 'open'}")
            say(*self._words.picture(room.scene) if room.state.view else ())

        async def invite(level: str) -> None:
            await room.invite(level.lower() or room.about.usual_level)

        def asking(step: Step, request: Callable[[], Awaitable[object]]) -> Verb:
            async def act(_: str) -> None:
                warning = room.warning(step) if self._console.is_person else None
                if not warning or await is_sure(self._console, warning):
                    await request()

            does = {"resign": "give up the game", "claim": "claim the win from someone long away"}
            return Verb(does[step], act)

        async def retry(_: str) -> None:
            if not room.reviewable:
                raise ValueError(
                    "The key moment of a game on a board can be retried when it is over."
                )
            await study.be_at_the_board(
                await Study(self._visit, room.state.game).retry_the_moment(room.reviewable)
            )

        async def wait(_: str) -> None:
            """A script's `wait` may come after its game has begun."""

        return {
            "say": Verb("talk to the room", connection.chat, "TEXT"),
            "hint": Verb("suggest a move", hint),
            "review": Verb("find the move that threw the game away", review),
            "retry": Verb("play the move that lost it again", retry),
            "onward": Verb(
                "play the level that is offered",
                lambda _: connection.rematch(room.state.next_level),
            ),
            "lesson": Verb(
                "learn this game in two minutes", lambda _: study.lesson(room.state.game)
            ),
            "coach": Verb("turn the coach on or off, where a game has one", coach),
            "look": Verb("show the seats and the game again", look),
            "rules": Verb("show the rules", rules),
            "seat": Verb("take an open seat", lambda _: room.sit_down()),
            "ai": Verb("give an open seat to the AI", invite, "[LEVEL]"),
            "takeback": Verb(
                "take a move back, or allow that; or refuse it",
                lambda no: connection.takeback(not no),
                "[no]",
            ),
            "resign": asking("resign", connection.resign),
            "claim": asking("claim", connection.claim),
            **inviting_verbs(self._console, self._visit, room.state.room),
            **self._more_verbs,
            "wait": Verb("do nothing", wait),
            "quit": Verb("leave the room", self._quit),
        }

    async def _quit(self, _: str = "") -> None:
        console, warning = self._console, self._room.warning("leave")
        if warning and (console.is_person or "resign" in self._room.state.can):
            console.say(f"{warning} (y/n)")
            answer = await console.read()
            try:
                if not read_yes(answer):
                    return
            except ValueError:
                if console.is_person:
                    raise ValueError("That was neither y nor n, so you stay.") from None
                console.put_back(answer)  # A script that expects no question has gone on.
        raise Done

    async def _answer(self, line: str) -> None:
        room = self._room
        if room.state.status == "over":
            if not read_yes(line):
                raise Done
            await self._connection.rematch()
        elif not (
            room.scene.my_turn or (room.about.kind == "table" and room.state.you is not None)
        ):
            raise ValueError("It is not your turn. Type help for what you can do meanwhile.")
        else:
            while move := self._words.read(line, room.scene):
                if remark := (await room.coach.move(move, room.scene))[1]:
                    self._say(remark)
                if not self._words.goes_on(line, room.scene):
                    return
            await self._quit()

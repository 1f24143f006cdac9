"""A room in plain mode."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from parlour_client.coach import Coach
from parlour_client.connection import Connection
from parlour_client.games import GAMES, UNKNOWN
from parlour_client.games.scene import Scene
from parlour_client.games.setup import LEVELS, ai
from parlour_client.games.words import TableWords
from parlour_client.numbers import read_yes
from parlour_client.plain.console import Console
from parlour_client.plain.orders import Done, Order, obey
from parlour_client.plain.records import PlainRecords
from parlour_client.profile import Profile
from parlour_protocol.replies import Chat, Reply, State


async def be_in_room(console: Console, connection: Connection, profile: Profile) -> None:
    """Raises EOFError, after leaving, if the input has ended."""
    if connection.state is None:
        return
    if connection.state.game not in GAMES:
        console.say(UNKNOWN)
        return
    room = PlainRoom(console, connection, profile, connection.state)
    stop_listening = connection.listen(room.hear)
    try:
        with suppress(Done):
            await room.play()
    except EOFError:
        if console.is_person and room.warning():  # Ctrl-D is one key, and may be a stray one.
            console.say("Your seat is kept. Goodbye!")
        else:
            await room.leave()
        raise
    else:
        await room.leave()
    finally:
        stop_listening()


class PlainRoom:
    def __init__(self, console: Console, connection: Connection, profile: Profile, state: State):
        self._console = console
        self._connection = connection
        self._profile = profile
        self._words = GAMES[state.game]
        self._scene: Scene[Any] = Scene(self._words, state, profile)
        self._coach = Coach(connection, profile)
        self._asked: object = None
        self._last_said = 0
        console.say(f"{self._words.title}, in room {state.room}. Type help for the commands.")
        if self._words.opens_with_rules and not state.acted:
            console.say(*self._words.rules_for(self._scene))
        self._narrate(None)

    def hear(self, reply: Reply | None) -> None:
        if isinstance(reply, State):
            before = self._scene
            self._scene = Scene(self._words, reply, self._profile, before)
            self._narrate(before)
        elif isinstance(reply, Chat):
            self._repeat(reply)
        elif reply is None and not self._connection.ended:
            self._console.say(
                "Connected again." if self._connection.online else self._connection.outage
            )

    async def play(self) -> None:
        connection = self._connection
        while connection.state and not self._is_spent():
            if not self._console.is_person:
                await connection.wait_until(self._wants_a_line)
            reading = asyncio.create_task(self._console.read())
            ending = asyncio.create_task(connection.wait_until(self._has_ended))
            try:
                self._ask()
                await asyncio.wait([reading, ending], return_when=asyncio.FIRST_COMPLETED)
                if ending.done():
                    return ending.result()
            finally:
                reading.cancel()
                ending.cancel()
            self._asked = None
            await obey(self._console, reading.result(), self._orders(), self._answer)
        return None

    def warning(self) -> str | None:
        has_begun = self._connection.online and self._scene.state.view is not None
        return self._words.leaving_warning(self._scene) if has_begun else None

    async def _quit(self, _: str = "") -> None:
        console, warning = self._console, self.warning()
        if warning and (console.is_person or "resign" in self._scene.state.can):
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

    async def leave(self) -> None:
        if not (self._connection.state and self._connection.online):
            return
        scene = self._scene
        resigns = "resign" in scene.state.can
        if self._coach.is_on and self._words.decisions:
            self._console.say(f"{self._coach.score()}.")
        if scene.is_worth_parking:
            await self._connection.park()
            self._console.say(f"The game is kept, as {scene.state.room}. Goodbye!")
            return
        summary = await self._connection.leave()
        if summary and isinstance(self._words, TableWords):
            self._console.say(*self._words.farewell(summary, scene))
        else:
            self._console.say("You left before the end. Goodbye!" if resigns else "Goodbye!")

    def _is_spent(self) -> bool:
        return self._scene.state.view is not None and self._words.is_spent(self._scene)

    def _has_ended(self) -> bool:
        return self._connection.state is None or self._is_spent()

    def _wants_a_line(self) -> bool:
        state = self._scene.state
        endless = state.you is None and self._words.kind == "table"
        return self._has_ended() or endless or self._question() is not None

    def _question(self) -> str | None:
        state = self._scene.state
        if self._scene.my_turn:
            return f"{self._words.question(self._scene)}. {self._words.how_to_answer(self._scene)}"
        if "claim" in state.can:
            return "Your opponent has been away for long. Type claim to take the win, or wait."
        if state.status == "over" and state.you not in state.rematch:
            return "Another game? (y/n)" if "rematch" in state.can else "Type quit to leave."
        return None

    def _ask(self) -> None:
        """Once for each question, however many other things happen meanwhile."""
        scene, question = self._scene, self._question()
        if question and (question, scene.state.acted) != self._asked:
            self._asked = question, scene.state.acted
            left = (
                dict(enumerate(scene.state.time_left)).get(scene.you or 0) if scene.my_turn else 0
            )
            text = question.replace("). ", ") ").replace("?. ", "? ").strip()
            self._console.say(text + (f" You have {left:.0f} seconds." if left else ""))

    def _narrate(self, before: Scene[Any] | None) -> None:
        scene, state, say = self._scene, self._scene.state, self._console.say
        self._repeat(*state.chat)
        if before and before.state.version == state.version:
            return
        say(*filter(None, [*map(scene.tell, scene.events), scene.notice]))
        if state.view is None:
            if before is None or before.state.view is not None:
                say(f"Waiting for a player. The room's code is {state.room}.")
            return
        news = before is None or (before.state.view, before.my_turn) != (state.view, scene.my_turn)
        ended = state.status == "over" and not (before and before.state.status == "over")
        if ended or (news and (scene.my_turn or self._words.kind == "board")):
            say(*self._words.picture(scene))
        if ended:
            say(self._words.result(scene))
            if sum(state.score) + state.draws > 1:
                say(f"Score: {scene.score()}.")
            if self._words.kind == "board":
                say("Type review to see where it turned.")
        if scene.my_turn and before and not before.my_turn and self._profile.memory.bell:
            say("\a")
        if self._console.is_person and state.ref is None:
            self._ask()

    def _repeat(self, *lines: Chat) -> None:
        for line in lines:
            if line.id > self._last_said:
                self._last_said = line.id
                self._console.say(f"{line.name}: {line.text}")

    def _orders(self) -> dict[str, Order]:
        connection, say = self._connection, self._console.say

        def simply(request: Callable[[], Awaitable[object]]) -> Callable[[str], Awaitable[object]]:
            return lambda _: request()

        async def rules(_: str) -> None:
            say(*self._words.rules_for(self._scene))

        async def coach(_: str) -> None:
            say(self._coach.switch())

        async def hint(_: str) -> None:
            say(self._scene.advice(await connection.hint()))

        async def review(_: str) -> None:
            if not (result := self._scene.state.result):
                raise ValueError("A game can be reviewed when it is over.")
            await PlainRecords(self._console, connection, self._profile).review(str(result))

        async def look(_: str) -> None:
            scene = self._scene
            for seat, info in enumerate(scene.state.seats):
                say(f"Seat {self._words.side(seat)}: {info.name if info else 'open'}")
            say(*self._words.picture(scene) if scene.state.view else ())

        return {
            "say": Order("talk to the room", connection.chat, "TEXT"),
            "hint": Order("suggest a move", hint),
            "review": Order("find the move that threw the game away", review),
            "coach": Order("turn the blackjack coach on or off", coach),
            "look": Order("show the seats and the game again", look),
            "rules": Order("show the rules", rules),
            "seat": Order(
                "take an open seat", simply(lambda: connection.join(self._scene.state.room))
            ),
            "ai": Order("give an open seat to the AI", self._invite, "[LEVEL]"),
            "resign": Order("give up the game", simply(connection.resign)),
            "claim": Order("claim the win from someone who is long away", simply(connection.claim)),
            "quit": Order("leave the room", self._quit),
        }

    async def _invite(self, level: str) -> None:
        seats, level = self._scene.state.seats, level.lower() or "hard"
        if level not in LEVELS or None not in seats:
            raise ValueError(f"That needs an open seat, and one of: {', '.join(LEVELS)}.")
        await self._connection.seat(seats.index(None), ai(level))

    async def _answer(self, line: str) -> None:
        scene = self._scene
        if scene.state.status == "over":
            if not read_yes(line):
                raise Done
            await self._connection.rematch()
        elif not scene.my_turn:
            raise ValueError("It is not your turn. Type help for what you can do meanwhile.")
        else:
            while move := self._words.read(line, self._scene):
                if remark := (await self._coach.move(move, self._scene))[1]:
                    self._console.say(remark)
                if not self._words.goes_on(line, self._scene):
                    return
            await self._quit()

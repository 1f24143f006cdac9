"""Compares a player's decisions with the server's hints, and keeps a score of the right ones."""

from contextlib import suppress
from typing import Any

from parlour_client.games.scene import Scene
from parlour_client.games.words import Move, Words
from parlour_client.net.connection import Connection
from parlour_client.net.link import LinkLost
from parlour_client.profile import Profile
from parlour_protocol import requests
from parlour_protocol.phrases import phrase
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import State


class Coach:
    def __init__(self, connection: Connection, profile: Profile, words: Words[Any]) -> None:
        self._words = words
        self._connection = connection
        self._profile = profile
        self._right = self._decisions = 0

    @property
    def is_on(self) -> bool:
        return self._profile.memory.coach

    @property
    def is_at_work(self) -> bool:
        return self.is_on and bool(self._words.decisions)

    def switch(self) -> str:
        with self._profile.change() as memory:
            memory.coach = not memory.coach
        return phrase("coach.on" if self.is_on else "coach.off")

    def score(self) -> str:
        return phrase("coach.score", right=self._right, of=self._decisions)

    async def move(self, move: Move, scene: Scene[Any]) -> tuple[State, str | None]:
        """Make a move. Returns a remark too, if it was not the best."""
        hint = None
        if self.is_on and "hint" in scene.state.can and move.get("action") in self._words.decisions:
            with suppress(Refusal, LinkLost):
                hint = await self._connection.hint(move)
        now = self._connection.state
        if now and (now.room, now.acted) != (scene.state.room, scene.state.acted):
            return now, None  # The game moved on while the hint was on its way.
        if scene.my_turn:
            state = await self._connection.move(move)
        else:  # It is sent once, since after a dropped link the table may be another.
            request = requests.Move(scene.state.room, move, scene.state.acted)
            state = await self._connection.ask(request, State)
        if hint is None or not state.applied:
            return state, None
        self._decisions += 1
        self._right += hint.fault is None
        return state, hint.fault and self._words.with_names(hint.fault, scene, better=hint.move)

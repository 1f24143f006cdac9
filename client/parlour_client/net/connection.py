"""What a player can do on a server. It has no screen: the terminal, bots and tests all use it."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from parlour_client.net.link import Link, LinkLost
from parlour_protocol import replies, requests
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import State
from parlour_protocol.requests import Who


class Connection(Link):
    """Use it in `async with`. When the link drops it comes back by itself, to the same seat."""

    async def my_turn(self) -> State:
        """Wait until this player may move, or the game is over and they have not asked for more."""

        def ready() -> bool:
            state = self._present_state()
            is_over = state.status == "over" and state.you not in state.rematch
            return is_over or state.you in state.to_act

        await self.wait_until(ready)
        return self._present_state()

    async def catalogue(self) -> replies.Catalogue:
        return await self.ask(requests.Catalogue(), replies.Catalogue)

    async def lobby(self, after: int = 0) -> replies.Lobby:
        return await self.ask(requests.List(after), replies.Lobby)

    async def create(
        self,
        game: str,
        *,
        options: Mapping[str, Any] | None = None,
        seats: Sequence[Who] | None = None,
        private: bool = False,
        clock: float | None = None,
        hints: bool = False,
    ) -> State:
        plan = None if seats is None else list(seats)
        return await self.ask(
            requests.Create(game, dict(options or {}), plan, private, clock, hints), State
        )

    async def match(self, game: str, *, options: Mapping[str, Any] | None = None) -> State:
        """Join someone who is waiting for this game, or else wait for someone."""
        return await self.ask(requests.Match(game, dict(options or {})), State)

    async def join(self, room: str, *, watch: bool = False) -> State:
        return await self.ask(requests.Join(room, watch), State)

    async def seat(self, seat: int, who: Who) -> State:
        return await self.ask(requests.Seat(self._room(), seat, who), State)

    async def move(self, move: Mapping[str, Any]) -> State:
        """Make a move exactly once, however often the link drops meanwhile."""
        async with self._moving:
            request = requests.Move(self._room(), dict(move), self._present_state().acted)
            while True:
                with suppress(LinkLost):
                    return await self.ask(request, State)

    async def resign(self) -> State:
        return await self.ask(requests.Resign(self._room()), State)

    async def rematch(self) -> State:
        return await self.ask(requests.Rematch(self._room()), State)

    async def claim(self) -> State:
        return await self.ask(requests.Claim(self._room()), State)

    async def chat(self, text: str) -> replies.Chat:
        return await self.ask(requests.Chat(self._room(), text), replies.Chat)

    async def hint(self) -> replies.Hint:
        return await self.ask(requests.Hint(self._room()), replies.Hint)

    async def park(self) -> None:
        """Put a solo game aside, to `join` it again later."""
        await self.ask(requests.Park(self._room()), replies.Left)

    async def leave(self) -> replies.Summary | None:
        return (await self.ask(requests.Leave(self._room()), replies.Left)).summary

    @cached_property
    def _moving(self) -> asyncio.Lock:
        return asyncio.Lock()

    def _present_state(self) -> State:
        if self.state is None:
            raise Refusal("no_room", "You are not in a room.")
        return self.state

    def _room(self) -> str:
        return self._present_state().room

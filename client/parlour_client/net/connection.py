"""What a player can do on a server. It has no screen: the terminal, bots and tests all use it."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, Literal, cast

from msgspec import Struct
from msgspec.structs import asdict

from parlour_client.net.link import Link, LinkLost
from parlour_protocol import replies, requests
from parlour_protocol.notation import check_size
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import State
from parlour_protocol.requests import Format, Level, Moderation, Who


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

    async def my_turn_in(self, id: int) -> State | None:
        """Wait until this player may move in a game of that tournament. None when it is over."""

        def may_move() -> bool:
            state = self.state
            return bool(state and state.tournament == id and state.you in state.to_act)

        def has_ended() -> bool:
            known = self.followed.get(id)
            return known is not None and known.status == "over"

        must_ask = id not in self.followed
        while not (may_move() or has_ended()):
            if must_ask:
                with suppress(LinkLost):
                    await self.tournament(id)
            await self.wait_until(lambda: may_move() or has_ended() or not self.online)
            must_ask = True  # It may end while the link is down.
        return None if has_ended() else self.state

    async def catalogue(self) -> replies.Catalogue:
        return await self.ask(requests.Catalogue(), replies.Catalogue)

    async def lobby(self, after: int = 0) -> replies.Lobby:
        return await self.ask(requests.List(after, changes=True), replies.Lobby)

    async def create(
        self,
        game: str,
        *,
        options: Mapping[str, Any] | None = None,
        seats: Sequence[Who] | None = None,
        private: bool = False,
        clock: float | None = None,
        hints: bool = False,
        start: str | None = None,
        fixed: bool = False,
        days: int | None = None,
    ) -> State:
        plan = None if seats is None else list(seats)
        how = private, clock, hints, start, fixed, days
        return await self.ask(requests.Create(game, dict(options or {}), plan, *how), State)

    async def match(
        self, game: str, *, options: Mapping[str, Any] | None = None, clock: float | None = None
    ) -> State:
        """Join someone who is waiting for this game, or else wait for someone."""
        return await self.ask(requests.Match(game, dict(options or {}), clock), State)

    async def join(self, room: str, *, watch: bool = False) -> State:
        return await self.ask(requests.Join(room, watch), State)

    async def seat(self, seat: int, who: Who) -> State:
        return await self.ask(requests.Seat(self._room(), seat, who), State)

    async def move(self, move: Mapping[str, Any] | Struct) -> State:
        """Make a move exactly once, however often the link drops meanwhile."""
        async with self._moving:
            fields = asdict(move) if isinstance(move, Struct) else dict(move)
            request = requests.Move(self._room(), fields, self._present_state().acted)
            while True:
                with suppress(LinkLost):
                    return await self.ask(request, State)

    async def resign(self) -> State:
        return await self.ask(requests.Resign(self._room()), State)

    async def rematch(self, level: str | None = None) -> State:
        """Against the AI, perhaps at another level."""
        return await self.ask(requests.Rematch(self._room(), cast("Level | None", level)), State)

    async def claim(self) -> State:
        return await self.ask(requests.Claim(self._room()), State)

    async def chat(self, text: str) -> replies.Chat:
        return await self.ask(requests.Chat(self._room(), text), replies.Chat)

    async def hint(self, move: dict[str, Any] | None = None) -> replies.Hint:
        return await self.ask(requests.Hint(self._room(), move), replies.Hint)

    async def takeback(self, accept: bool = True) -> State:
        """Ask for one, or answer the opponent who has."""
        return await self.ask(requests.Takeback(self._room(), accept), State)

    async def analyse(
        self, game: str, text: str = "", *, options: Mapping[str, Any] | None = None
    ) -> replies.Analysis:
        return await self.ask(
            requests.Analyse(game, check_size(text), dict(options or {})), replies.Analysis
        )

    async def export(self, id: int) -> str:
        return "\n".join((await self.ask(requests.Exports(id=id), replies.Exports)).lines)

    async def park(self) -> None:
        """Put a solo game aside, to `join` it again later."""
        await self.ask(requests.Park(self._room()), replies.Left)

    async def leave(self) -> replies.Summary | None:
        return (await self.ask(requests.Leave(self._room()), replies.Left)).summary

    async def say(self, text: str) -> replies.Said:
        """In the lobby."""
        return await self.ask(requests.Say(text), replies.Said)

    async def ignore(self, name: str, on: bool = True) -> replies.Ignoring:
        return await self.ask(requests.Ignore(name, on), replies.Ignoring)

    async def challenge(
        self,
        name: str,
        game: str,
        *,
        options: Mapping[str, Any] | None = None,
        clock: float | None = None,
        days: int | None = None,
    ) -> replies.Challenge:
        request = requests.Challenge(name, game, dict(options or {}), clock, days)
        return await self.ask(request, replies.Challenge)

    async def accept(self, id: int) -> State:
        return await self.ask(requests.Answer(id, True), State)

    async def decline(self, id: int) -> replies.Done:
        """Or withdraw one's own."""
        return await self.ask(requests.Answer(id, False), replies.Done)

    async def organise(
        self,
        game: str,
        format: Format,
        *,
        options: Mapping[str, Any] | None = None,
        clock: float | None = None,
        seconds: float | None = None,
        rounds: int | None = None,
        starts_in: float | None = None,
    ) -> replies.Tournament:
        request = requests.Organise(
            game, format, dict(options or {}), clock, seconds, rounds, starts_in
        )
        return await self.ask(request, replies.Tournament)

    async def enter(self, id: int, *, ai: str | None = None) -> replies.Tournament:
        return await self.ask(requests.Enter(id, ai), replies.Tournament)

    async def withdraw(
        self, id: int, *, ai: str | None = None, name: str | None = None
    ) -> replies.Tournament:
        return await self.ask(requests.Withdraw(id, ai, name), replies.Tournament)

    async def start(self, id: int) -> replies.Tournament:
        return await self.ask(requests.Start(id), replies.Tournament)

    async def cancel(self, id: int) -> replies.Tournament:
        return await self.ask(requests.Cancel(id), replies.Tournament)

    async def rest(self, id: int) -> replies.Tournament:
        """One's own pause, which `enter` ends."""
        return await self.ask(requests.Rest(id), replies.Tournament)

    async def pause(self, id: int) -> replies.Tournament:
        return await self.ask(requests.Pause(id), replies.Tournament)

    async def extend(
        self, id: int, *, seconds: float | None = None, rounds: int | None = None
    ) -> replies.Tournament:
        return await self.ask(requests.Extend(id, seconds, rounds), replies.Tournament)

    async def finish(self, id: int) -> replies.Tournament:
        """Now, with the table as it stands."""
        return await self.ask(requests.Finish(id), replies.Tournament)

    async def resume(self, id: int) -> replies.Tournament:
        """After a pause, or without those who have not come back from an outage."""
        return await self.ask(requests.Resume(id), replies.Tournament)

    async def tournament(self, id: int, after: int = 0) -> replies.Tournament:
        return await self.ask(requests.Tournament(id, after), replies.Tournament)

    async def tournaments(self, after: int | None = None) -> replies.Tournaments:
        return await self.ask(requests.Tournaments(after), replies.Tournaments)

    async def tonight(self) -> replies.Tonight:
        return await self.ask(requests.Tonight(), replies.Tonight)

    async def history(self, after: int | None = None) -> replies.History:
        return await self.ask(requests.History(after), replies.History)

    async def replay(self, id: int, after: int | None = None) -> replies.Replay:
        return await self.ask(requests.Replay(id, after), replies.Replay)

    async def standings(
        self,
        game: str | None = None,
        after: int = 0,
        *,
        since: float | None = None,
        until: float | None = None,
        period: Literal["tonight", "week"] | None = None,
        season: int | None = None,
    ) -> replies.Standings:
        request = requests.Standings(game, after, since, until, period, season)
        return await self.ask(request, replies.Standings)

    async def player(self, name: str) -> replies.Player:
        return await self.ask(requests.Player(name), replies.Player)

    async def season(self, name: str | None) -> replies.Done:
        """Close the one that is running, and with a name start the next."""
        return await self.ask(requests.Season(name), replies.Done)

    async def unfinished(self) -> list[replies.Listing]:
        return (await self.ask(requests.Unfinished(), replies.Unfinished)).rooms

    async def set_pin(self, pin: str) -> replies.Done:
        return await self.ask(requests.Pin(pin), replies.Done)

    async def devices(self) -> replies.Devices:
        return await self.ask(requests.Devices(), replies.Devices)

    async def sign_out(self, id: int) -> replies.Done:
        return await self.ask(requests.SignOut(id), replies.Done)

    async def approve(self, id: int, accept: bool = True) -> replies.Done:
        return await self.ask(requests.Approve(id, accept), replies.Done)

    async def roster(self, search: str = "", after: int = 0) -> replies.Roster:
        return await self.ask(requests.Roster(search, after), replies.Roster)

    async def host_code(self) -> str:
        """One that makes a phone a host, for twelve hours."""
        return (await self.ask(requests.HostCode(), replies.HostCode)).code

    async def moderate(
        self,
        action: Moderation,
        subject: str | int,
        *,
        to: str | None = None,
        name_only: bool = False,
    ) -> replies.Done:
        """The subject is a room's code for `close`, a tournament's id for `end`, or else a name."""
        return await self.ask(moderation(action, subject, to, name_only), replies.Done)

    @cached_property
    def _moving(self) -> asyncio.Lock:
        return asyncio.Lock()

    def _present_state(self) -> State:
        if self.state is None:
            raise Refusal("no_room", "You are not in a room.")
        return self.state

    def _room(self) -> str:
        return self._present_state().room


def moderation(
    action: Moderation, subject: str | int, to: str | None, name_only: bool
) -> requests.Moderate:
    if action == "close":
        return requests.Moderate(action, room=str(subject))
    if action == "end":
        return requests.Moderate(action, id=int(subject))
    return requests.Moderate(action, name=str(subject), name_only=name_only, to=to)

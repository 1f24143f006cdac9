"""`parlour bot`: a contest program in a seat on a server, game after game."""

import asyncio
import random
import sys
from contextlib import AsyncExitStack, suppress
from itertools import count
from pathlib import Path

from parlour_client.net.connection import Connection
from parlour_client.net.dial import CannotConnect
from parlour_client.net.link import LinkLost
from parlour_client.profile import OwnProfile
from parlour_client.visit.command import Command
from parlour_protocol import contest
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import State
from parlour_protocol.text import MAX_NAME, clean
from parlour_system.folders import home
from parlour_system.program import CannotStart, Misbehaved, Program, is_file, started
from parlour_system.reaper import Reaper

SECONDS_AFTER_A_FAULT = 1  # Or a broken program would fill the server's history.


async def seat_bot(command: Command) -> None:
    given, words = command.given, command.given["program"]
    script = next((word for word in reversed(words) if is_file(word)), words[0])
    stem = clean(f"{Path(script).stem[: MAX_NAME - 4]} bot")
    try:
        with Reaper() as reaper:
            async with started(words, given["game"], reaper):
                pass
            async with AsyncExitStack() as stack:
                stack.push_async_exit(link := await _connect(command, stem))
                bot = Bot(link, command, reaper)
                await (
                    bot.play_tournament(given["tournament"])
                    if "tournament" in given
                    else bot.play_on()
                )
    except CannotStart as error:
        raise CannotConnect(str(error)) from None


async def _connect(command: Command, stem: str) -> Connection:
    """With no --name, the first of `stem`, `stem 2`… that no other bot has, here or elsewhere."""
    profile, names = (
        OwnProfile(home()),
        [stem, *(f"{stem[: MAX_NAME - 3]} {n}" for n in range(2, 100))],
    )
    for name in [command.name] if command.name else names:
        try:
            connection = Connection(
                command.address or "",
                name if command.name else profile.take_name(name, remember=False),
                keep_name=True,
                password=command.password,
                tls=command.tls,
                server_key=command.server_key,
                profile=profile,
            )
            return await connection.open()
        except Refusal as refusal:
            if command.name or refusal.code != "name_taken":
                raise
    raise CannotConnect("Every usual name for that bot is taken. Give one with --name.")


class Bot:
    def __init__(self, connection: Connection, command: Command, reaper: Reaper) -> None:
        self._connection = connection
        self._given = command.given
        self._game: str = command.given["game"]
        self._reaper = reaper

    async def play_on(self) -> None:
        connection, room = self._connection, self._given.get("room")
        options = {name: self._given[name] for name in ("tiebreak",) if name in self._given}
        for _ in range(self._given["games"]) if "games" in self._given else count():
            while not await self._find_game(room, options):
                pass
            await self._play()
        with suppress(Refusal, LinkLost):
            await connection.leave()

    async def play_tournament(self, id: int) -> None:
        connection = self._connection
        self._check_game((tournament := await connection.tournament(id)).game)
        if "withdraw" not in tournament.can:
            await connection.enter(id)
        print(f"{connection.name} is in tournament {id}.", flush=True)
        while await connection.my_turn_in(id):
            await self._play()
        print(connection.followed[id].progress)

    def _check_game(self, game: str) -> None:
        if game != self._game:
            raise Refusal("bad_options", f"What is played there is {game}, not {self._game}.")

    async def _find_game(self, room: str | None, options: dict[str, str]) -> bool:
        """False if it must be tried again."""
        connection = self._connection
        with suppress(LinkLost):
            state = connection.state
            if room is None and not (
                state and state.status == "playing" and state.game == self._game
            ):
                state = await connection.match(self._game, options=options)
            elif room is not None:
                self._check_game((state := await connection.join(room)).game)
                state = await connection.rematch() if "rematch" in state.can else state
            assert state is not None
            print(f"{connection.name} is in room {state.room}.", flush=True)
            await connection.wait_until(
                lambda: (
                    not connection.state
                    or connection.state.status == "playing"
                    or connection.state.result != state.result
                )
            )
            return connection.state is not None
        return False

    async def _play(self) -> None:
        """One game, to its end or until the server seats the bot elsewhere."""
        connection = self._connection
        assert connection.state is not None
        last, code = connection.state, connection.state.room

        def is_on() -> bool:
            return bool(
                connection.state
                and connection.state.room == code
                and connection.state.status == "playing"
            )

        def hear(reply: object) -> None:
            nonlocal last
            last = reply if isinstance(reply, State) and reply.room == code else last

        async with AsyncExitStack() as stack:
            stack.callback(connection.listen(hear))
            program: Program | None = None
            marks = 0
            while True:
                await connection.wait_until(lambda: not is_on() or last.you in last.to_act)
                if not is_on():
                    break
                try:
                    before, marks = marks, _marks(last)
                    if marks != before + 2 if program else marks > 1:
                        raise Misbehaved("crash", "cannot be told of the moves before the last")
                    program = program or await stack.enter_async_context(
                        started(self._given["program"], self._game, self._reaper)
                    )
                    reply_to, legal = contest.moves_in(last.view)
                    random.shuffle(legal)  # As the contest's referee does.
                    move = await program.ask(
                        reply_to, legal, self._given.get("move_ms", 5000) / 1000
                    )
                except Misbehaved as fault:
                    print(
                        f"The program resigns: it {fault}.",
                        *fault.errors,
                        sep="\n  ",
                        file=sys.stderr,
                    )
                    move = None
                with suppress(Refusal, LinkLost):  # The game may have ended meanwhile.
                    if is_on():
                        await (connection.move(move) if move else connection.resign())
                await asyncio.sleep(0 if move else SECONDS_AFTER_A_FAULT)
        if last.reason:
            result = "Drew" if not last.winners else "Won" if last.you in last.winners else "Lost"
            how = "" if last.reason in ("won", "draw") else f" ({last.reason})"
            print(f"{result} against {last.lineup[1 - (last.you or 0)]}{how}.", flush=True)


def _marks(state: State) -> int:
    cells = "".join(state.view.get("boards") or state.view["board"])
    return len(cells) - cells.count(".")

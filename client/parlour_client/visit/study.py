"""An analysis board and a puzzle, for the screens and plain mode alike."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from parlour_client.games.scene import Scene
from parlour_client.games.words import Move
from parlour_client.visit.setup import ai
from parlour_client.visit.visit import Visit
from parlour_protocol import replies, requests
from parlour_protocol.phrases import phrase
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Analysis, Reply, SeatInfo, State
from parlour_protocol.vocabulary import Reason

MOVES_OF_A_LINE = 6


def scene_of(
    visit: Visit, game: str, view: Any, mover: int, winners: list[int] | None = None
) -> Scene[Any]:
    """As if one person were playing every side."""
    words = visit.games.words(game)
    seats: list[SeatInfo | None] = [SeatInfo("", True)] * (2 if words.about.kind == "board" else 1)
    state = State("", game, 0, "playing", seats, mover, [mover], 0, view, [], None, None)
    if winners is not None:
        reason: Reason = "won" if winners else "draw"
        state = replace(state, status="over", to_act=[], winners=winners, reason=reason)
    return words.scene(state, visit.user.profile, None)


class Study:
    now: Analysis

    def __init__(self, visit: Visit, game: str) -> None:
        self.words = visit.games.words(game)
        self.line: list[Move] = []  # With those that have been stepped back over.
        self.opened: list[Move] = []  # The game as it was opened.
        self.is_trying = False  # The lines are hidden until the player has found a good move.
        self._retried: tuple[int, int] | None = None  # The game's id, and the player's side in it.
        self._visit = visit
        self._game = game

    @property
    def at(self) -> int:
        return len(self.now.moves)

    @property
    def scene(self) -> Scene[Any]:
        return scene_of(self._visit, self._game, self.now.view, self.now.mover, self.now.winners)

    @contextmanager
    def following(self, deepened: Callable[[], None]) -> Iterator[None]:
        def hear(reply: Reply | None) -> None:
            if isinstance(reply, Analysis) and reply.ref is None and reply.moves == self.now.moves:
                self.now = reply
                deepened()

        stop_listening = self._visit.connection.listen(hear)
        try:
            yield
        finally:
            stop_listening()

    async def open(
        self,
        text: str = "",
        options: dict[str, Any] | None = None,
        id: int | None = None,
        at: int | None = None,
    ) -> "Study":
        request = requests.Analyse(self._game, text, options or {}, id, deepen=True)
        self.now = await self._visit.connection.ask(request, Analysis)
        self.line, self.opened = self.now.moves, self.now.moves
        self.is_trying, self._retried = False, None
        return self if at is None else await self.go_to(at)

    async def retry(self, id: int, at: int) -> "Study":
        """A move of a game that has been reviewed."""
        await self.open(id=id, at=at)
        self.is_trying, self._retried = True, (id, self.now.mover)
        return self

    async def retry_the_moment(self, id: int) -> "Study":
        """The move that lost a game."""
        review = await self._visit.connection.ask(requests.Review(id), replies.Review)
        if review.mistake is None:
            raise Refusal("not_allowed", review.verdict)
        return await self.retry(id, review.mistake.at)

    async def go_to(self, at: int) -> "Study":
        self.now, self.is_trying = await self._after(self.line[: max(0, at)]), False
        return self

    async def go_back_to_the_game(self) -> "Study":
        same = next(
            (i for i, (a, b) in enumerate(zip(self.line, self.opened, strict=False)) if a != b),
            len(self.opened),
        )
        self.line = self.opened
        return await self.go_to(min(same, self.at))

    async def play(self, move: Move | None) -> str:
        """In a retry it returns a remark, and None stands for the review's own move."""
        remark = ""
        if self.is_trying and self._retried:
            request = requests.Retry(self._retried[0], self.at, move)
            tried = await self._visit.connection.ask(request, replies.Retried)
            if not tried.good:
                return tried.remark
            move, remark = tried.move, tried.remark
        after, self.is_trying = await self._after(moves := [*self.now.moves, move or {}]), False
        self.now, self.line = after, self.line if self.line[: len(moves)] == moves else moves
        return remark

    async def best_move(self) -> Move:
        if self.is_trying and self._retried:
            request = requests.Retry(self._retried[0], self.at)
            return dict((await self._visit.connection.ask(request, replies.Retried)).move)
        return dict(self.now.lines[0].moves[0])

    async def play_on(self, level: str | None) -> State:
        if self.now.winners is not None:
            raise Refusal("bad_notation", "The game is over. Go back a move first.")
        seats = [ai(level), ai(level)]
        seats[self._retried[1] if self._retried else self.now.mover] = "me"
        return await self._visit.connection.create(
            self._game, options=self.now.options, seats=seats, start=self.now.position
        )

    def verdict(self) -> str:
        if self.is_trying:
            return phrase("analysis.find_better", side=self.words.about.sides[self.now.mover])
        return self.now.verdict or self.words.result(self.scene)

    def lines(self) -> list[str]:
        return [
            f"{line.worth}: {self.written(line.moves[:MOVES_OF_A_LINE])}"
            for line in ([] if self.is_trying else self.now.lines)
        ]

    def written(self, moves: list[Move]) -> str:
        scene = self.scene
        return " ".join(self.words.short_name(move, scene) for move in moves)

    async def _after(self, moves: list[Move]) -> Analysis:
        request = requests.Analyse(self._game, self.now.start, self.now.options, None, moves, True)
        return await self._visit.connection.ask(request, Analysis)


class Puzzling:
    now: replies.Puzzle

    def __init__(self, visit: Visit, game: str) -> None:
        self.words = visit.games.words(game)
        self._visit = visit
        self._game = game
        self._moves: list[Move] = []

    @property
    def scene(self) -> Scene[Any]:
        winners = [self.now.mover] if self.now.status == "solved" else None
        return scene_of(self._visit, self._game, self.now.view, self.now.mover, winners)

    async def open(self, id: int | None = None, daily: bool = False) -> "Puzzling":
        self.now, self._moves = await self._ask(id, [], daily), []
        return self

    async def play(self, move: Move) -> str:
        self.now = await self._ask(self.now.id, [*self._moves, move])
        if self.now.status != "wrong":
            self._moves.append(move)
        return self.remark()

    def remark(self) -> str:
        return self.words.with_names(self.now.remark, self.scene, played=self.now.view["last"])

    def title(self) -> str:
        return f"The puzzle of {self.now.daily}" if self.now.daily else f"Puzzle {self.now.id}"

    def progress(self) -> str:
        return "" if self.now.daily else f"{self.now.solved} of {self.now.total} solved"

    async def _ask(self, id: int | None, moves: list[Move], daily: bool = False) -> replies.Puzzle:
        return await self._visit.connection.ask(
            requests.Puzzle(self._game, id, moves, daily), replies.Puzzle
        )

"""The analysis board."""

from collections.abc import Awaitable
from functools import partial
from typing import Any

from parlour_client.games.words import Move
from parlour_client.net.dial import CannotConnect
from parlour_client.net.link import LinkLost
from parlour_client.screens.study.practice_board import PracticeBoard
from parlour_client.screens.visit_screen import Seated, VisitScreen
from parlour_client.ui import theme
from parlour_client.ui.canvas import Line, Span
from parlour_client.ui.dialogs import Picker, Prompt
from parlour_client.ui.field import Field
from parlour_client.ui.keys import Key, instant, key
from parlour_client.ui.shell import Shell
from parlour_client.visit import files
from parlour_client.visit.study import Study
from parlour_client.visit.visit import Visit
from parlour_protocol.notation import MOST_BYTES
from parlour_protocol.numbers import read_whole
from parlour_protocol.refusal import Refusal

MOVES_SHOWN = 14


async def show_analysis(origin: VisitScreen[Any], opening: Awaitable[Study]) -> None:
    if study := await origin.attempt(opening):
        await be_at_the_board(origin.shell, origin.visit, study)


async def be_at_the_board(shell: Shell, visit: Visit, study: Study) -> None:
    """Raises Seated if the player plays on."""
    screen = AnalysisScreen(shell, visit, study)
    with study.following(shell.refresh):
        await shell.show(screen)


class AnalysisScreen(PracticeBoard[None]):
    def __init__(self, shell: Shell, visit: Visit, study: Study) -> None:
        super().__init__(shell, visit)
        self._study = study
        self.present(study.words, study.scene)

    def title(self) -> Line:
        title = self.games.title_of(self._study.words.about.name, self._study.now.options)
        return f"{title} · analysis"

    def heading(self) -> str:
        study = self._study
        self.pane.marks = [
            (line.moves[0], (theme.GOOD, "!")) for line in study.now.lines[: not study.is_trying]
        ]
        return study.verdict()

    def paragraphs(self) -> list[Span]:
        study, at = self._study, self._study.at
        turn = (
            f"{study.words.about.sides[study.now.mover]} to move"
            if study.now.winners is None
            else "The end"
        )
        earlier = "… " * (at > MOVES_SHOWN) + study.written(study.now.moves[-MOVES_SHOWN:])
        return [
            (theme.BOLD, f"{turn}, after {at} of {len(study.line)}"),
            *((theme.GOOD if index == 0 else "", line) for index, line in enumerate(study.lines())),
            (
                theme.DIM,
                f"Moves: {earlier}"
                if at
                else "Move for either side. Paste a game or a position to open it.",
            ),
        ]

    def own_keys(self) -> list[Key]:
        study = self._study
        steps = [
            key((",", "<", "pageup"), "previous", partial(self._go_to, study.at - 1), 4),
            key((".", ">", "pagedown"), "next", partial(self._go_to, study.at + 1), 4),
            key("home", "the start", partial(self._go_to, 0), 0),
            key("end", "the end", partial(self._go_to, len(study.line)), 0),
        ]
        keys = [
            *map(instant, steps),
            key("p", "play on", self._play_on, 3),
            key("o", "open", self._ask_what_to_open),
        ]
        keys.append(key("t", "as text", self._show_text, 0))
        if study.is_trying:
            keys.append(key("i", "show me", partial(self.move, None), 4))
        if study.opened and study.line != study.opened:
            keys.append(key("g", "the game", lambda: self._change(study.go_back_to_the_game()), 3))
        return keys

    async def move(self, move: Move | None) -> bool:
        if remark := await self._change(self._study.play(move)):
            self.notice = theme.BAD if self._study.is_trying else theme.GOOD, str(remark)
        return remark is not None

    def paste(self, text: str) -> Awaitable[None]:
        return self._open(text)

    async def _change(self, work: Awaitable[object]) -> object:
        done = await self.attempt(work)
        self.present(self._study.words, self._study.scene)
        return done

    async def _go_to(self, at: int) -> None:
        await self._change(self._study.go_to(at))

    def _show_text(self) -> None:
        # The reader takes a position that is wrapped between its boards.
        self.notice = theme.BOLD, self._study.now.position.replace("/", "/ ")

    async def _ask_what_to_open(self) -> None:
        text = "Paste a game or a position" + ", or type a file's name" * self.visit.has_files + "."
        if (
            typed := await self.shell.show(Prompt("Open", text, Field(longest=2 * MOST_BYTES), str))
        ) is not None:
            await self._open(typed)

    async def _open(self, typed: str) -> None:
        async def ask_which(count: int) -> int | None:
            field = Field(placeholder="1")
            return await self.shell.show(
                Prompt(
                    "Which game?", f"There are {count:,}.", field, lambda n: read_whole(n or "1")
                )
            )

        try:
            text = files.text_or_file(typed) if self.visit.has_files and typed != "-" else typed
            name = self._study.words.about.name
            game = await files.pick_game(self.connection, text, name, ask_which)
        except (Refusal, LinkLost, CannotConnect) as error:
            self.complain(str(error))
        else:
            if game is not None:
                await self._change(self._study.open(game))

    async def _play_on(self) -> None:
        about = self._study.words.about
        levels = {label: level for level, label in about.ladder().items()}
        chosen = await self.shell.show(
            Picker("Play on against the AI", list(levels), about.ladder()[about.usual_level])
        )
        state = await self.attempt(self._study.play_on(levels[chosen])) if chosen else None
        if state:
            raise Seated

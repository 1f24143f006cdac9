"""The analysis board, puzzles, the chart, the drill and exporting, in plain mode."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from parlour_client.plain.console import Console
from parlour_client.plain.results import read_id
from parlour_client.plain.verbs import Done, Verb, done, read_unless, run_line, unlisted
from parlour_client.visit import files, results
from parlour_client.visit.lessons import InLesson
from parlour_client.visit.study import Puzzling, Study
from parlour_client.visit.training import Drilling, fetch_chart
from parlour_client.visit.visit import Visit
from parlour_protocol import replies, requests
from parlour_protocol.numbers import read_whole
from parlour_protocol.phrases import phrase


class PlainStudy:
    def __init__(self, console: Console, visit: Visit) -> None:
        self._console = console
        self._say = console.say
        self._visit = visit
        self._games = visit.games

    def verbs(self) -> dict[str, Verb]:
        verbs = {
            "analyse": Verb("open the analysis board", self._analyse, "GAME [TEXT or FILE]"),
            "reopen": Verb("analyse a finished game", self._reopen, "NUMBER [MOVE]"),
            "retry": Verb("try your mistakes in a game again", self._retry, "NUMBER"),
            "puzzle": Verb("solve puzzles", self._puzzle, "[NUMBER|daily]"),
            "lesson": Verb("learn a game in two minutes", self.lesson, "GAME"),
            "progress": Verb("show how far you have come", self._progress),
            "chart": Verb("show blackjack's strategy", self._chart, "[casino]"),
            "drill": Verb("practise it", self._drill, "[casino]"),
            "export": Verb("save your games, or one", self._export, "[NUMBER] [csv|json]"),
        }
        return unlisted(verbs)

    async def be_at_the_board(self, study: Study) -> None:
        def show() -> None:
            scene = study.scene
            self._say(f"After move {study.at} of {len(study.line)}:", *study.words.picture(scene))
            self._say(study.verdict(), *(f"  {line}" for line in study.lines()))
            if scene.my_turn:
                self._say(
                    f"{study.words.question(scene)}. {study.words.how_to_answer(scene)} Or help."
                )

        async def step(way: int, count: str) -> None:
            await study.go_to(study.at + way * read_whole(count or "1"))

        async def play_on(level: str) -> None:
            await study.play_on(level.lower() or None)
            raise Done

        async def reveal(_: str) -> None:
            study.is_trying = False

        async def text(_: str) -> None:
            self._say(study.now.position)

        async def move(line: str) -> None:
            was_trying = study.is_trying
            self._say(*filter(None, [await study.play(study.words.read(line, study.scene) or {})]))
            if was_trying and not study.is_trying:
                raise Done

        async def hint(_: str) -> None:
            if study.now.lines:
                self._say(f"Hint: {study.words.move_name(await study.best_move(), study.scene)}.")

        verbs = {
            "back": Verb("go back", partial(step, -1), "[MOVES]"),
            "on": Verb("go forward", partial(step, 1), "[MOVES]"),
            "game": Verb(
                "go back to the game that was opened", lambda _: study.go_back_to_the_game()
            ),
            "lines": Verb("show the best lines, as deep as they now are", reveal),
            "hint": Verb("show the best move", hint),
            "text": Verb("show the position as text", text),
            "play": Verb("play on from here, against the AI", play_on, "[LEVEL]"),
        }
        with study.following(lambda: None):
            await self._take_lines(show, verbs, move)

    async def _take_lines(
        self,
        show: Callable[[], None],
        verbs: dict[str, Verb],
        otherwise: Callable[[str], Awaitable[None]],
    ) -> None:
        """Until the player quits, or is seated in a game."""
        connection = self._visit.connection
        room = connection.state and connection.state.room

        def is_seated() -> bool:
            return connection.state is not None and connection.state.room != room

        with suppress(Done):
            while not is_seated():
                show()
                if (line := await read_unless(self._console, connection, is_seated)) is not None:
                    await run_line(
                        self._console, line, verbs | {"quit": Verb("leave", done)}, otherwise
                    )

    def _game_with(self, kind: str) -> str:
        return next(name for name, about in self._games.playable.items() if kind in about.study)

    async def _analyse(self, line: str) -> None:
        typed, _, text = line.partition(" ")
        game = self._games.named(typed).name

        async def ask_which(count: int) -> int:
            self._say(f"There are {count:,} games. Which? Type its number.")
            return read_whole(await self._console.read())

        text = text if text == "-" else files.text_or_file(text)
        picked = await files.pick_game(self._visit.connection, text, game, ask_which)
        await self.be_at_the_board(await Study(self._visit, game).open(picked or ""))

    async def _stored(self, id: int, at: int | None) -> Study:
        game = (await self._visit.connection.replay(id)).about.game
        return await Study(self._visit, game).open(id=id, at=at)

    async def _reopen(self, line: str) -> None:
        number, _, move = line.partition(" ")
        await self.be_at_the_board(
            await self._stored(read_id(number), read_whole(move) if move else None)
        )

    async def _retry(self, number: str) -> None:
        id, connection = read_id(number), self._visit.connection
        review = await results.fetch_review(connection, id, lambda _: None)
        first, *_ = await results.fetch_replay(self._visit, id)
        slips = results.slips(review, results.own_seat(first))
        for count, at in enumerate(slips, 1):
            if connection.state and connection.state.status == "playing":
                return
            self._say(f"Slip {count} of {len(slips)}. Type quit to pass it over.")
            await self.be_at_the_board(await Study(self._visit, first.about.name).retry(id, at))
        self._say("That was the last." if slips else "You made no slip in that game.")

    async def _puzzle(self, number: str) -> None:
        daily = number.lower() in ("daily", "today")
        id = read_id(number) if number and not daily else None
        puzzling = await Puzzling(self._visit, self._game_with("puzzle")).open(id, daily)
        words = puzzling.words

        def show() -> None:
            self._say(*words.picture(scene := puzzling.scene))
            how = words.how_to_answer(scene) if scene.my_turn else "Type next, or quit."
            self._say(*filter(None, [puzzling.now.company]))
            self._say(f"{puzzling.title()}: {puzzling.now.task}. {how}")

        async def hint(_: str) -> None:
            if puzzling.now.hint:
                self._say(f"Hint: {words.move_name(puzzling.now.hint, puzzling.scene)}.")

        async def move(line: str) -> None:
            self._say(await puzzling.play(words.read(line, puzzling.scene) or {}))

        skip = Verb("go to the next puzzle", lambda _: puzzling.open(puzzling.now.next))
        await self._take_lines(show, {"hint": Verb("show the move", hint), "next": skip}, move)

    async def lesson(self, game: str) -> None:
        lesson = await InLesson(self._visit, self._games.named(game).name).go_to(0)
        words = lesson.words

        def show() -> None:
            self._say(*words.picture(scene := lesson.scene))
            step = f"Step {lesson.now.step + 1} of {lesson.now.steps}"
            self._say(f"{step}: {lesson.task} {words.how_to_answer(scene)}")

        async def hint(_: str) -> None:
            self._say(f"Try: {words.move_name(lesson.now.hint, lesson.scene)}.")

        async def move(line: str) -> None:
            if (tried := words.read(line, lesson.scene)) is None:
                raise Done
            if (await lesson.play(tried)).now.status != "solved":
                return self._say(lesson.now.text)
            self._say(
                *words.picture(lesson.scene),
                lesson.now.text,
                phrase("lesson.done") * lesson.is_last,
            )
            if lesson.is_last:
                raise Done
            await lesson.go_to(lesson.now.step + 1)
            return None

        await self._take_lines(show, {"hint": Verb("show the move", hint)}, move)

    async def _progress(self, _: str) -> None:
        found = await self._visit.connection.ask(requests.Learning(), replies.Learning)
        self._say(
            *(f"{self._games.title_of(game)}: {rungs}" for game, rungs in found.ladders.items())
        )
        self._say(*found.lines)
        for title, values in found.plots.items():
            self._say(f"{title}: {' '.join(f'{value:g}' for value in values[-20:])}")

    def _table(self, line: str) -> tuple[str, dict[str, Any]]:
        game = self._game_with("drill")
        return self._games.variant_named(f"{game} {line.lower().removeprefix(game)}")

    async def _chart(self, line: str) -> None:
        chart = await fetch_chart(self._visit, *self._table(line))
        for name, cells in {"Dealer": chart.columns, **chart.rows}.items():
            self._say(f"{name:<16}" + "".join(f"{cell:>3}" for cell in cells))
        self._say(chart.caption)

    async def _drill(self, line: str) -> None:
        drilling = await Drilling(self._visit, *self._table(line)).answer()

        def show() -> None:
            self._say(*drilling.words.picture(drilling.scene))
            self._say(f"Type one of: {', '.join(drilling.now.view['can'])}. Or quit.")

        async def move(line: str) -> None:
            await drilling.answer((drilling.words.read(line, drilling.scene) or {})["action"])
            self._say(f"{drilling.now.remark} ({drilling.score()})")

        await self._take_lines(show, {}, move)

    async def _export(self, line: str) -> None:
        words = line.lower().split()
        format = next((each for each in files.FORMATS if each in words), files.FORMATS[0])
        id = next((read_id(word) for word in words if word != format), None)
        if lines := await files.fetch_export(self._visit.connection, format, id):
            path = files.save(f"parlour-{id or 'games'}", format, lines)
            self._say(f"Saved as {path}")
        else:
            self._say("There is no finished game on a board to export.")

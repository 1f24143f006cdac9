"""History, replays, reviews and standings in plain mode."""

from msgspec.structs import replace

from parlour_client.plain.console import Console
from parlour_client.plain.verbs import Verb
from parlour_client.visit import files, results, standings, tournaments
from parlour_client.visit.visit import Visit
from parlour_protocol import replies, requests
from parlour_protocol.numbers import read_whole
from parlour_protocol.phrases import phrase


class PlainRecords:
    def __init__(self, console: Console, visit: Visit) -> None:
        self._say = console.say
        self._visit = visit
        self._connection = visit.connection
        self._games = visit.games

    def verbs(self) -> dict[str, Verb]:
        return {
            "history": Verb("list your finished games, before that one", self._history, "[NUMBER]"),
            "replay": Verb("show a finished game move by move", self._replay, "NUMBER"),
            "review": Verb("judge a game's moves, or price a sitting", self.review, "NUMBER"),
            "standings": Verb("show who is best", self._standings, "[GAME] [PERIOD] [csv]"),
            "tonight": Verb(
                "the same, for tonight", lambda _: self._standings("tonight"), "", False
            ),
            "player": Verb("show someone's record", self._player, "[NAME]", False),
        }

    async def review(self, number: str) -> None:
        def progress(heard: replies.Progress) -> None:
            if heard.done % 10 == 0:
                self._say(f"Reviewed {heard.done} of {heard.total} positions.")

        game = (await self._connection.replay(read_id(number))).about.game
        if game in self._games.playable and "costs" in self._games.playable[game].study:
            return self._say(*await results.fetch_costs(self._visit, read_id(number)))
        review = await results.fetch_review(self._connection, read_id(number), progress)
        scenes = await results.fetch_replay(self._visit, read_id(number))
        scene = scenes[review.mistake.at if review.mistake else -1]
        words = self._games.words(scene.about.name)
        chances = " ".join(f"{chance:.0%}" for chance in review.chances)
        self._say(f"{scene.about.sides[0]}'s chances, move by move: {chances}")
        self._say(*review.summary)
        lesser = [at for at in results.slips(review, None) if at != scenes.index(scene)]
        self._say(*(results.remark(review, at, words, scene) for at in lesser))
        return self._say(*words.picture(scene), results.remark(review, None, words, scene))

    async def _history(self, number: str) -> None:
        page, games = (
            await self._connection.history(read_id(number) if number else None),
            self._games,
        )
        for game in page.games:
            title = games.title_of(game.game, game.options)
            what = f"{title}, {games.players_of(game.game, game.seats)}"
            self._say(f"{game.id}: {results.when(game)}, {what}: {game.ending}")
        if page.next or not page.games:
            self._say(f"For earlier ones: history {page.next}" if page.next else "There are none.")

    async def _replay(self, number: str) -> None:
        scenes = await results.fetch_replay(self._visit, read_id(number))
        words = self._games.words(scenes[0].about.name)
        for scene in scenes:
            self._say(*words.sentences(scene), *words.picture(scene))
        if scenes[-1].state.reason:
            self._say(words.result(scenes[-1]))

    async def _standings(self, typed: str) -> None:
        title, request = await self._read_standings(typed.lower().removesuffix("csv").strip())
        if typed.lower().endswith("csv"):
            lines = await standings.fetch_csv(self._connection, request)
            return self._say(f"Saved as {files.save('standings', 'csv', lines)}")
        page = await self._connection.ask(request, replies.Standings)
        self._say(f"{title}. {page.caption}".strip())
        rows, champions = page.players, page.champions
        while page.next:
            page = await self._connection.ask(replace(request, after=page.next), replies.Standings)
            rows = rows + page.players
        lines = [f"{n}. {row.name}: {standings.in_words(row)}" for n, row in enumerate(rows, 1)]
        won = [f"{each.name} won the {tournaments.title(self._games, each)}." for each in champions]
        return self._say(*lines or [phrase("standings.none")], *won)

    async def _read_standings(self, typed: str) -> tuple[str, requests.Standings]:
        """A game alone is for all time, and nothing at all for the usual period."""
        periods = await standings.fetch_periods(self._connection)
        usual, all_time = next(iter(periods)), phrase("period.all")
        words = {title.lower(): title for title in periods} | {"all": all_time}
        if seasons := [title for title, request in periods.items() if request.season]:
            words["season"] = seasons[0]
        words["week"] = phrase("period.week")
        word = max(
            (each for each in words if f" {typed}".endswith(f" {each}")), key=len, default=""
        )
        try:
            game = self._games.named(rest).name if (rest := typed.removesuffix(word)) else None
        except ValueError as error:
            raise ValueError(f"{error} The periods are: {', '.join(periods)}.") from None
        title = words.get(word, all_time if game else usual)
        return title, replace(periods[title], game=game)

    async def _player(self, name: str) -> None:
        player = await self._connection.player(name[:100] or self._connection.name)
        self._say(f"{player.name}. {player.against_you}".strip(), *player.titles)
        for game, record in player.records.items():
            self._say(f"{self._games.title_of(game)}: {standings.in_words(record)}")
            if course := player.ratings.get(game):
                self._say(f"  Rating over time: {' '.join(map(str, course[-20:]))}")


def read_id(typed: str) -> int:
    return max(0, read_whole(typed.lstrip("#")))

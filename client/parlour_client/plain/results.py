"""History, replays, reviews and standings in plain mode."""

from parlour_client.plain.console import Console
from parlour_client.plain.verbs import Verb
from parlour_client.visit import results
from parlour_client.visit.visit import Visit
from parlour_protocol import replies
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
            "standings": Verb("show who is best at a game", self._standings, "GAME"),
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
            what = f"{games.title_of(game.game)}, {games.players_of(game.game, game.seats)}"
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
        game, place, after = self._games.named(typed).name, 0, 0
        while True:
            page = await self._connection.standings(game, after)
            for row in page.players:
                place, figure = place + 1, results.figure(row)
                best = f", {'rating' if row.rating else 'best'} {figure}" * bool(figure)
                counts = f"won {row.wins}, lost {row.losses}, drawn {row.draws}"
                self._say(f"{place}. {row.name}: {counts}{best}")
            if not (after := page.next or 0):
                break
        if not place:
            self._say(phrase("standings.none"))


def read_id(typed: str) -> int:
    return max(0, read_whole(typed.lstrip("#")))

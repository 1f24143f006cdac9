"""History, replays, reviews and standings in plain mode."""

from typing import Any

from parlour_client import past
from parlour_client.connection import Connection
from parlour_client.games import GAMES, game_named, title_of
from parlour_client.games.scene import Scene
from parlour_client.numbers import read_whole
from parlour_client.plain.console import Console
from parlour_client.plain.orders import Order
from parlour_client.profile import Profile
from parlour_protocol import replies, requests


class PlainRecords:
    def __init__(self, console: Console, connection: Connection, profile: Profile) -> None:
        self._say = console.say
        self._connection = connection
        self._profile = profile

    def orders(self) -> dict[str, Order]:
        return {
            "history": Order(
                "list your finished games, before that one", self._history, "[NUMBER]"
            ),
            "replay": Order("show a finished game move by move", self._replay, "NUMBER"),
            "review": Order("find the move that threw a game away", self.review, "NUMBER"),
            "standings": Order("show who is best at a game", self._standings, "GAME"),
        }

    async def review(self, number: str) -> None:
        def progress(heard: replies.Progress) -> None:
            if heard.done % 10 == 0:
                self._say(f"Reviewed {heard.done} of {heard.total} positions.")

        scenes = await self._scenes(number)
        review = await past.fetch_review(self._connection, _id(number), progress)
        scene = scenes[review.mistake.at if review.mistake else -1]
        chances = " ".join(f"{chance:.0%}" for chance in review.chances)
        self._say(f"{scene.words.side(0)}'s chances, move by move: {chances}")
        self._say(*scene.words.picture(scene), past.verdict(review, scene))

    async def _history(self, number: str) -> None:
        request = requests.History(_id(number) if number else None)
        page = await self._connection.ask(request, replies.History)
        for game in page.games:
            what = f"{title_of(game.game)}, {past.company(game)}"
            self._say(f"{game.id}: {past.when(game)}, {what}: {past.ending(game)}")
        if page.next or not page.games:
            self._say(f"For earlier ones: history {page.next}" if page.next else "There are none.")

    async def _replay(self, number: str) -> None:
        scenes = await self._scenes(number)
        for scene in scenes:
            self._say(*filter(None, map(scene.tell, scene.events)), *scene.words.picture(scene))
        if scenes[-1].state.reason:
            self._say(scenes[-1].words.result(scenes[-1]))

    async def _standings(self, typed: str) -> None:
        game, place, after = game_named(typed), 0, 0
        while True:
            page = await self._connection.ask(requests.Standings(game, after), replies.Standings)
            for row in page.players:
                place += 1
                best = f", {'rating' if row.rating else 'best'} {past.figure(row)}" * bool(
                    past.figure(row)
                )
                self._say(
                    f"{place}. {row.name}: won {row.wins}, lost {row.losses}, "
                    f"drawn {row.draws}{best}"
                )
            if not (after := page.next or 0):
                break
        if not place:
            self._say("No one has finished a game of this yet.")

    async def _scenes(self, number: str) -> list[Scene[Any]]:
        states = await past.fetch_replay(self._connection, _id(number))
        return [Scene(GAMES[state.game], state, self._profile) for state in states]


def _id(typed: str) -> int:
    return max(0, read_whole(typed.lstrip("#")))

"""A table's chart and its drill, for the screens and plain mode alike."""

from typing import Any

from parlour_client.games.scene import Scene
from parlour_client.visit.study import scene_of
from parlour_client.visit.visit import Visit
from parlour_protocol import replies, requests
from parlour_protocol.phrases import phrase


async def fetch_chart(visit: Visit, game: str, options: dict[str, Any]) -> replies.Chart:
    return await visit.connection.ask(requests.Chart(game, options), replies.Chart)


class Drilling:
    now: replies.Drill

    def __init__(self, visit: Visit, game: str, options: dict[str, Any]) -> None:
        self.words = visit.games.words(game)
        self._visit = visit
        self._game, self.options = game, options
        self._right = self._asked = 0

    @property
    def scene(self) -> Scene[Any]:
        return scene_of(self._visit, self._game, self.now.view, 0)

    async def answer(self, action: str | None = None) -> "Drilling":
        """With no action, the first hand is dealt."""
        request = requests.Drill(self._game, self.options, action and self.now.hand, action)
        self.now = await self._visit.connection.ask(request, replies.Drill)
        self._asked, self._right = self._asked + bool(action), self._right + bool(self.now.right)
        return self

    def score(self) -> str:
        return phrase("drill.score", right=self._right, of=self._asked)

"""Going through a lesson, for the screens and plain mode alike."""

from typing import Any

from msgspec.structs import replace

from parlour_client.games.scene import Scene
from parlour_client.games.words import Move
from parlour_client.visit.study import scene_of
from parlour_client.visit.visit import Visit
from parlour_protocol import replies, requests


class InLesson:
    now: replies.Lesson
    task: str

    def __init__(self, visit: Visit, game: str) -> None:
        self.words = visit.games.words(game)
        self._visit = visit
        self._game = game

    @property
    def scene(self) -> Scene[Any]:
        scene = scene_of(self._visit, self._game, self.now.view, self.now.mover)
        if self.now.status == "solved":
            scene.state = replace(scene.state, to_act=[])
        return scene

    @property
    def is_last(self) -> bool:
        return self.now.step + 1 == self.now.steps

    async def go_to(self, step: int) -> "InLesson":
        self.now = await self._visit.connection.ask(
            requests.Lesson(self._game, step), replies.Lesson
        )
        self.task = self.now.text
        return self

    async def play(self, move: Move) -> "InLesson":
        request = requests.Lesson(self._game, self.now.step, move)
        self.now = await self._visit.connection.ask(request, replies.Lesson)
        return self

"""Nim in plain mode, and in the log."""

from parlour_protocol.games.nim import Took, View

from parlour_client.games.scene import Scene
from parlour_client.games.words import BoardWords, Move
from parlour_protocol.events import Event
from parlour_protocol.numbers import read_whole


class Nim(BoardWords[View]):
    event_types = (Took,)
    view_type = View

    def tell(self, event: Event, scene: Scene[View]) -> str:
        assert isinstance(event, Took)
        return f"{scene.who(event.seat)} took {event.sticks}."

    def picture(self, scene: Scene[View]) -> list[str]:
        return [f"Sticks left: {scene.view.sticks}."]

    def how_to_answer(self, scene: Scene[View]) -> str:
        return "Type 1, 2 or 3."

    def read(self, typed: str, scene: Scene[View]) -> Move:
        return {"take": read_whole(typed)}

    def move_name(self, move: Move, scene: Scene[View]) -> str:
        return f"take {move['take']}"


WORDS = Nim

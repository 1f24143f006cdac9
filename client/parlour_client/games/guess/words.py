from parlour_client.games.scene import Scene
from parlour_client.games.words import Move, Words
from parlour_protocol.events import Event
from parlour_protocol.games.guess import Guessed, View
from parlour_protocol.numbers import read_whole
from parlour_protocol.phrases import counted, phrase


def tries(count: int) -> str:
    return counted(count, "try", "tries")


class NumberGuessing(Words[View]):
    event_types = (Guessed,)
    view_type = View

    def tell(self, event: Event, scene: Scene[View]) -> str:
        assert isinstance(event, Guessed)
        if event.seat != scene.you:
            return phrase("guess.tried", who=scene.name(event.seat), count=event.tries)
        guess = scene.view.guesses[event.tries - 1]
        return f"{guess.number:,} is {phrase(f'guess.answer.{guess.answer}')}."

    def picture(self, scene: Scene[View]) -> list[str]:
        low, high = scene.view.between
        return [] if scene.view.secret is not None else [f"It is from {low:,} to {high:,}."]

    def question(self, scene: Scene[View]) -> str:
        return phrase("guess.ask", tries=tries(scene.view.tries_left or 0))

    def own_state(self, scene: Scene[View]) -> str:
        return phrase(f"guess.done.{scene.view.done}")

    def how_to_answer(self, scene: Scene[View]) -> str:
        return "Type a number."

    def read(self, typed: str, scene: Scene[View]) -> Move:
        return {"number": read_whole(typed)}

    def move_name(self, move: Move, scene: Scene[View]) -> str:
        return f"guess {move['number']:,}"

    def result(self, scene: Scene[View]) -> str:
        secret = f"The number was {scene.view.secret:,}."
        if winners := scene.state.winners:
            return f"{scene.victory()} in {tries(scene.view.used[winners[0]])}. {secret}"
        keys = {"out_of_tries": "guess.out_of_tries", "time": "guess.out_of_time"}
        return f"{phrase(keys.get(scene.state.reason or '', ''))} {secret}".strip()


WORDS = NumberGuessing

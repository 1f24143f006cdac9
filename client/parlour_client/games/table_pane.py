"""What the panes of the tables share: typing a bet, repeating it, and stopping."""

from collections.abc import Sequence
from functools import partial

from parlour_client.games.pane import Controls, Pane, number_field
from parlour_client.games.scene import Scene, View
from parlour_client.games.words import TableWords
from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas
from parlour_client.ui.keys import Key, key
from parlour_protocol.money import chips


class TablePane(Pane[View]):
    words: TableWords[View]

    def __init__(self, words: TableWords[View], scene: Scene[View], controls: Controls) -> None:
        super().__init__(words, scene, controls)
        self.amount = number_field()

    def usual_bet(self) -> int:
        return self.words.usual_bet(self.scene)

    def betting_keys(self, verb: str = "bet") -> list[Key]:
        typed, actions = self.amount.text.strip(), dict.fromkeys(("enter", "y"), self.bet)
        does = (
            verb if any(map(str.isalpha, typed)) else f"{verb} {typed or chips(self.usual_bet())}"
        )
        return [
            Key("0-9", "amount", {}),
            Key("Enter" if typed else "Enter/y", does, actions, 4),
            key("n", "stop", self.controls.leave, 3),
        ]

    def sitting_keys(self, can: Sequence[str]) -> list[Key]:
        offers = {"sit_out": "sit out", "ready": "sit out", "sit_in": "play again"}
        return [
            key("s", does, partial(self.controls.move, {"action": action}), 3)
            for action, does in offers.items()
            if action in can
        ]

    async def bet(self) -> None:
        await self.enter(self.amount)

    def draw_record(self, canvas: Canvas, y: int, balance: str, wins: int, losses: int) -> None:
        record = (theme.DIM, f"    won {wins}    lost {losses}")
        canvas.centre(y, [(theme.DIM, "Balance "), (theme.GOLD, balance), record])

"""What the panes of the tables share: typing a bet, repeating it, and stopping."""

from abc import abstractmethod
from typing import Any, ClassVar

from parlour_client.games.words import Scene, View
from parlour_client.numbers import read_money
from parlour_client.screens.games.pane import Controls, Pane, number_field
from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas
from parlour_client.ui.keys import Key, key
from parlour_protocol.money import chips


class TablePane(Pane[View]):
    first_bet: ClassVar[int]

    def __init__(self, scene: Scene[View], controls: Controls) -> None:
        super().__init__(scene, controls)
        self.amount = number_field()
        self.last_bet = self.first_bet

    @abstractmethod
    def bet_move(self, amount: int) -> dict[str, Any]: ...

    @abstractmethod
    def usual_bet(self) -> int:
        """The last bet, or as much of it as can be afforded."""

    def betting_keys(self) -> list[Key]:
        typed = self.amount.text.strip() or chips(self.usual_bet())
        return [
            Key("0-9", "amount", {}),
            key(("enter", "y"), f"bet {typed}", self._bet, 4),
            key("n", "stop", self.controls.leave, 3),
        ]

    def draw_record(self, canvas: Canvas, y: int, balance: str, wins: int, losses: int) -> None:
        record = (theme.DIM, f"    won {wins}    lost {losses}")
        canvas.centre(y, [(theme.DIM, "Balance "), (theme.GOLD, balance), record])

    async def _bet(self) -> None:
        def move(typed: str) -> dict[str, Any]:
            return self.bet_move(read_money(typed) if typed.strip() else self.usual_bet())

        if made := await self.enter(self.amount, move):
            self.last_bet = made["amount"]

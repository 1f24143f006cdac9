import asyncio
import time
from random import Random

from parlour_client.games.craps.dice import draw_dice
from parlour_client.games.craps.words import call_of
from parlour_client.games.pane import draw_entry
from parlour_client.games.scene import Scene
from parlour_client.games.table_pane import TablePane
from parlour_client.ui import theme
from parlour_client.ui.canvas import HEAVY, ROUND, Canvas, Line, Span
from parlour_client.ui.field import Field
from parlour_client.ui.keys import Key, key
from parlour_protocol.events import Event
from parlour_protocol.games.craps import Player, Rolled, Round, Settled, Staked, View
from parlour_protocol.money import dollars
from parlour_protocol.phrases import phrase

POINTS = (4, 5, 6, 8, 9, 10)
SECONDS_TO_READ_A_ROLL = 0.3


class CrapsPane(TablePane[View]):
    _roll: Rolled | None = None
    _net = 0

    def update(self, scene: Scene[View]) -> None:
        super().update(scene)
        for event in scene.events:
            if isinstance(event, Rolled):
                self._roll, self._net = event, 0
            elif isinstance(event, Settled) and event.seat == scene.you:
                self._net += event.net
            elif isinstance(event, Staked) and event.seat == scene.you:
                self._roll = None  # Or it would look like the new bet's result.

    def pause_before(self, event: Event) -> float:
        return 0.35 if isinstance(event, Rolled) else 0

    def suspense(self) -> str:
        return phrase("craps.rolling")

    def seat_figure(self, seat: int) -> str:
        player = self.told.players[seat]
        return dollars(player.balance).removesuffix(".00") if player else ""

    def seat_notes(self, seat: int, most: int) -> list[Line]:
        player, notes = self.told.players[seat], []
        if player and player.bets:
            notes.append(
                f"bet {dollars(sum(bet.amount for bet in player.bets))}".removesuffix(".00")
            )
        if seat == self.told.shooter:
            notes.append("shooter")
        return [[(theme.DIM, ", ".join(notes) or "no bet")]]

    def field(self) -> Field | None:
        return self.amount if self._is_betting() else None

    def keys(self) -> list[Key]:
        return (self.betting_keys() if self._is_betting() else []) + self.dice_keys()

    def dice_keys(self) -> list[Key]:
        keys = []
        if "roll" in self.view.can:
            keys += [key("r", "roll", self._throw, 4), key("o", "roll it out", self._roll_out, 3)]
        return keys + self.sitting_keys(self.view.can)

    def me(self) -> Player | None:
        return None if self.scene.you is None else self.told.players[self.scene.you]

    def draw(self, canvas: Canvas) -> None:
        dice_rows = 9 if canvas.height >= 30 else 5
        log_rows = min(canvas.height - dice_rows - 11, 12)
        page = canvas.middle(min(canvas.width, 72), dice_rows + log_rows + 11)
        self._draw_points(page.part(0, 1, None, 3))
        draw_dice(page.part(0, 4, None, dice_rows), self.dice(), theme.BOLD)
        y = 4 + dice_rows
        page.centre(y, self.call())
        log = page.part(0, y + 2, None, log_rows).middle(min(page.width - 4, 36), log_rows)
        self._draw_log(log)
        y += log_rows + 3
        if self._is_betting() and not self.pending:
            self.amount.placeholder = dollars(self.usual_bet())
            draw_entry(page, y, "Bet", self.amount)
        elif (me := self.me()) and me.bets:
            page.centre(y + 1, f"{dollars(me.bets[0].amount)} on the pass line", theme.BOLD)
        if me := self.me():
            self.draw_record(page, y + 3, dollars(me.balance), me.wins, me.losses)
        page.centre(0, self.practice_note(), theme.DIM)

    def practice_note(self) -> str:
        return "" if self.view.seed is None else phrase("craps.practice", seed=self.view.seed)

    def dice(self) -> tuple[int, int]:
        if not self.pending:
            return self.view.dice or (0, 0)
        tumble = Random(int(time.monotonic() * 14))
        return tumble.randint(1, 6), tumble.randint(1, 6)

    def call(self) -> list[Span]:
        if self.pending or self._roll is None:
            return []
        call = [(theme.BOLD, phrase("craps.rolled", call=call_of(self._roll)))]
        if net := self._net:
            style, did = (theme.GOOD, "win") if net > 0 else (theme.BAD, "lose")
            call.append((style, f" You {did} {dollars(abs(net))}."))
        return call

    def _draw_points(self, canvas: Canvas) -> None:
        point, row = self.told.point, canvas.middle(49, 3)
        for index, number in enumerate((None, *POINTS)):
            here = number == point
            style = theme.GOLD if here else theme.DIM
            inside = row.part(7 * index, 0, 7).frame(style, HEAVY if here else ROUND)
            if here and number:
                inside.fill(f"{style} reverse")
                inside.centre(0, f"ON{number:>3}", f"{style} reverse")
            else:
                inside.centre(0, str(number or "OFF"), style)

    def _draw_log(self, canvas: Canvas) -> None:
        for y, game in enumerate(self.told.log[-canvas.height :]):
            canvas.put(0, y, _logged(game, canvas.width))

    def _is_betting(self) -> bool:
        me = self.view.players[self.scene.you] if self.scene.you is not None else None
        return self.scene.is_live and "bet" in self.view.can and me is not None and not me.bets

    async def _throw(self) -> bool:
        made = await self.controls.move({"action": "roll"})
        await self.controls.told_all()
        return made

    async def _roll_out(self) -> None:
        while await self._throw() and self.view.point and "roll" in self.view.can:
            await asyncio.sleep(SECONDS_TO_READ_A_ROLL)


def _logged(game: Round, width: int) -> list[Span]:
    verdicts = {None: (theme.GOLD, "now "), True: (theme.GOOD, "win "), False: (theme.BAD, "loss")}
    rolls = " ".join(map(str, game.rolls))
    if len(rolls) > width - 6:
        rolls = f"{game.rolls[0]} … {rolls[12 - width :].partition(' ')[2]}"
    return [verdicts[game.passed], ("", f"  {rolls}")]

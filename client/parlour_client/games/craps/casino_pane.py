"""The casino craps layout: a spot for each bet, with the player's chips on it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from parlour_client.games.craps.bets import bet_name, explanation
from parlour_client.games.craps.classic_pane import POINTS, CrapsPane
from parlour_client.games.craps.dice import draw_dice
from parlour_client.games.scene import Scene
from parlour_client.games.words import Move
from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas, Span, wrap
from parlour_client.ui.field import Field
from parlour_client.ui.keys import Key, arrows, key
from parlour_protocol.games.craps import Bet, Offer, Rolled, Settled, Staked, View
from parlour_protocol.money import chips, dollars
from parlour_protocol.numbers import read_money

Place = tuple[str, int | None]  # A bet, and its number.

WIDTH = 50
LABELS = 14
_BY_NUMBER = {
    "place": "Place",
    "hardway": "Hardway",
    "come": "Come",
    "come_odds": "  odds",
    "dont_come": "Don't come",
    "dont_come_odds": "  odds",
}
_ELSEWHERE = (
    (("come", "Come"), ("dont_come", "Don't come"), ("field", "Field")),
    (("pass", "Pass"), ("pass_odds", "Odds"), ("any_seven", "Any seven")),
    (("dont_pass", "Don't pass"), ("dont_pass_odds", "Odds")),
)
# Where the cursor goes when its spot closes.
_USUAL = [(bet, None) for bet in ("pass", "pass_odds", "dont_pass_odds", "come")]


class Spot(NamedTuple):
    x: int
    y: int
    width: int
    label: str = ""


SPOTS: dict[Place, Spot] = {
    (bet, number): Spot(LABELS + 6 * column, row, 5)
    for row, bet in enumerate(_BY_NUMBER, 1)
    for column, number in enumerate(POINTS)
    if bet != "hardway" or number % 2 == 0
} | {
    (bet, None): Spot(18 * column, row, 14, label)
    for row, bets in enumerate(_ELSEWHERE, 8)
    for column, (bet, label) in enumerate(bets)
}


class CasinoCrapsPane(CrapsPane):
    _chosen: Place = ("pass", None)
    _acted = -1
    _explains = False
    _habits: Mapping[str, int] = {}  # The last amount of each kind of bet.
    _settled: tuple[Settled, ...] = ()  # What the last roll did to the player's bets.

    def update(self, scene: Scene[View]) -> None:
        super().update(scene)
        if any(isinstance(event, Rolled) for event in scene.events):
            settled = (event for event in scene.events if isinstance(event, Settled))
            self._settled = tuple(event for event in settled if event.seat == scene.you)
        staked = (e.bet for e in scene.events if isinstance(e, Staked) and e.seat == scene.you)
        self._habits = {**self._habits, **{bet.bet: bet.amount for bet in staked}}
        usable = self._usable()
        # Only the player's own move takes the cursor away, or Enter would bet on something else.
        is_own, self._acted = scene.state.acted != self._acted, scene.state.acted
        if is_own and usable and self._chosen not in usable:
            usual = [place for place in _USUAL if place in map(_place, self.view.offers)]
            self._chosen = usual[0] if usual else min(usable, key=list(SPOTS).index)
            self.amount.clear()

    def suggest(self, move: Move) -> None:
        if "bet" in move:
            self._chosen = move["bet"], move.get("number")
            self._habits = {**self._habits, move["bet"]: move["amount"]}

    def field(self) -> Field | None:
        return self.amount if self._offer() else None

    def keys(self) -> list[Key]:
        keys = [replace(arrows("choose", self._step), importance=4)] if self._usable() else []
        if self._offer():
            keys += self.betting_keys()[1:2]
        if self._explains or self._shows_all_rows():
            keys.append(
                key("w", "all bets" if self._explains else "what is it?", self._switch_explaining)
            )
        if self._chosen in map(_place, self.view.removable):
            keys.append(key("d", "take down", self._take_down, 3))
        return [*keys, *self.dice_keys(), key("n", "stop", self.controls.leave, 0)]

    def usual_bet(self) -> int:
        offer = self._offer()
        return min(self._habits.get(offer.bet, offer.least), offer.most) if offer else 0

    def draw(self, canvas: Canvas) -> None:
        gap = 2 if canvas.height >= 32 else 1
        page = canvas.middle(WIDTH, 11 * gap + 8)
        self._draw_numbers(page)
        rows = len(_BY_NUMBER) if self._shows_all_rows() else 1
        for row, label in enumerate(list(_BY_NUMBER.values())[:rows], 1):
            page.put(0, row * gap, label)
        if rows == 1 and (offer := self._offer()):
            words = f"{bet_name(*self._chosen).capitalize()}: {explanation(offer)}"
            page.lines(0, 2 * gap + 1, wrap(words, WIDTH)[:4])
        for row in (7, 11):
            page.put(0, row * gap - (row == 11) * (gap - 1), "─" * WIDTH, theme.DIM)
        for x in range(LABELS - 1, WIDTH, 6):
            page.lines(x, 0, ["│"] * (rows + 1) * gap, theme.DIM)
        for x in (16, 34):
            page.lines(x, 7 * gap + 1, ["│"] * (3 * gap), theme.DIM)
        for place, spot in SPOTS.items():
            if not rows < spot.y <= len(_BY_NUMBER):
                self._draw_spot(page.part(spot.x, spot.y * gap, spot.width, 1), place, spot.label)
        below = page.part(0, 11 * gap + 1)
        draw_dice(below.part(0, 0, 24, 5), self.dice(), theme.BOLD)
        self._draw_offer(below.part(26, 0, None, 5))
        below.centre(5, self.call())
        note = self.told.note.removeprefix("Your ").capitalize() or self.practice_note()
        page.centre(7 * gap, f" {note} " * bool(note), theme.DIM)
        if me := self.me():
            self.draw_record(below, 6, dollars(me.balance), me.wins, me.losses)

    def _shows_all_rows(self) -> bool:
        """Until they are in use, the rarer rows make way for an explanation of the chosen bet."""
        me = self.me()
        in_use = [self._chosen, *map(_place, me.bets if me else ())]
        return not self._explains and any(number and bet != "place" for bet, number in in_use)

    def _switch_explaining(self) -> None:
        self._explains = not self._explains

    def _draw_numbers(self, page: Canvas) -> None:
        point = self.told.point
        page.put(
            0,
            0,
            f" ON {point} " if point else " OFF ",
            f"{theme.GOLD if point else theme.DIM} reverse",
        )
        for column, number in enumerate(POINTS):
            style = f"{theme.GOLD} reverse" if number == point else theme.BOLD
            page.put(LABELS + 6 * column, 0, f"{number:^5}", style)

    def _draw_spot(self, area: Canvas, place: Place, label: str) -> None:
        usable, (style, text) = place in self._usable(), self._contents(place)
        lit = " reverse" if usable and place == self._chosen else ""
        if lit:
            area.fill(theme.ACCENT + lit)
            style = theme.ACCENT + lit
        area.put(0, 0, label, style if lit else theme.BOLD if usable else theme.DIM)
        (area.right if label else area.centre)(0, text or "·" * usable, style)
        if usable:
            area.on_click(partial(self._click, place))

    def _contents(self, place: Place) -> Span:
        me = self.me()
        staked = next((bet.amount for bet in me.bets if _place(bet) == place), 0) if me else 0
        net = next((e.net for e in self._settled if _place(e.bet) == place), None)
        if net is None or self.pending:
            return theme.GOLD if staked else theme.DIM, f"${_short(staked)}" * bool(staked)
        style = theme.GOOD if net > 0 else theme.BAD if net else theme.DIM
        did = f"{'+' * (net > 0)}{_short(net)}" if net else "back"
        return style, f"${_short(staked)}" if staked else did

    def _draw_offer(self, canvas: Canvas) -> None:
        if self._chosen not in self._usable():
            canvas.put(0, 0, "Arrows choose a bet." * bool(self._usable()), theme.DIM)
            return
        canvas.put(0, 0, bet_name(*self._chosen).capitalize(), theme.ACCENT)
        if offer := self._offer():
            y = canvas.lines(0, 1, wrap(f"Pays {offer.pays}", canvas.width))
            canvas.put(0, y, f"House edge {offer.edge:.2%}")
            self.amount.placeholder = f"{chips(self.usual_bet())} (up to {chips(offer.most)})"
            self.amount.draw(canvas.part(canvas.put(0, 4, "Bet $", theme.ACCENT), 4))

    def _usable(self) -> set[Place]:
        if not self.scene.is_live:
            return set()
        return {*map(_place, self.view.offers), *map(_place, self.view.removable)} & SPOTS.keys()

    def _offer(self) -> Offer | None:
        return next((offer for offer in self.view.offers if _place(offer) == self._chosen), None)

    def _step(self, dx: int, dy: int) -> None:
        here = SPOTS[self._chosen]

        def is_ahead(spot: Spot) -> bool:
            return (
                (spot.y - here.y) * dy > 0
                if dy
                else spot.y == here.y and (spot.x - here.x) * dx > 0
            )

        ahead = [place for place in SPOTS if place in self._usable() and is_ahead(SPOTS[place])]
        self._chosen = min(ahead, key=lambda p: _distance(SPOTS[p], here), default=self._chosen)

    async def _click(self, place: Place) -> None:
        """The first click chooses a spot, and the next bets on it."""
        if place == self._chosen and self._offer():
            await self.bet()
        self._chosen = place if place in self._usable() else self._chosen

    async def bet(self) -> None:
        def read(typed: str) -> Move:
            amount = read_money(typed) if typed.strip() else self.usual_bet()
            return {
                "action": "bet",
                "bet": self._chosen[0],
                "number": self._chosen[1],
                "amount": amount,
            }

        self._settled = tuple(e for e in self._settled if _place(e.bet) != self._chosen)
        await self.enter(self.amount, read)

    async def _take_down(self) -> None:
        await self.controls.move(
            {"action": "take_down", "bet": self._chosen[0], "number": self._chosen[1]}
        )


def _place(bet: Bet | Offer) -> Place:
    return bet.bet, bet.number


def _distance(one: Spot, other: Spot) -> float:
    return 100 * abs(one.y - other.y) + abs(2 * (one.x - other.x) + one.width - other.width)


def _short(amount: int) -> str:
    """At most four characters, to fit a spot with its sign."""
    text = chips(amount).replace(",", "")
    return (
        text
        if len(text.lstrip("-")) <= 4
        else text.partition(".")[0]
        if abs(amount) < 10**6
        else f"{amount // 10**5}k"
    )

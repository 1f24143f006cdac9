from functools import partial

from parlour_client.games.blackjack.cards import draw_cards, small_cards
from parlour_client.games.blackjack.words import (
    CHIPS_ALLOWED,
    PLAYS,
    is_blackjack,
    net_sentence,
    total_name,
)
from parlour_client.games.pane import draw_entry
from parlour_client.games.table_pane import TablePane
from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas, Line, Span, shorten, width_of
from parlour_client.ui.field import Field
from parlour_client.ui.keys import Key, key, unlisted
from parlour_protocol.events import Event
from parlour_protocol.games.blackjack import HIDDEN, Dealt, Hand, Paid, Player, Turned, View
from parlour_protocol.money import chips
from parlour_protocol.phrases import phrase

NOTE_WIDTH = 21
NEIGHBOUR_ROWS = 8
_PAUSES = {Dealt: 0.1, Turned: 0.6, Paid: 0.2}
_RESULT_STYLES = {"blackjack": theme.GOOD, "won": theme.GOOD, "push": theme.BOLD}


class BlackjackPane(TablePane[View]):
    def pause_before(self, event: Event) -> float:
        return _PAUSES.get(type(event), 0)

    def suspense(self) -> str:
        return phrase(
            "blackjack.dealing" if isinstance(self.pending[0], Dealt) else "blackjack.dealer_plays"
        )

    def seat_figure(self, seat: int) -> str:
        player = self._with_money_told(seat)
        return chips(player.balance) if player else ""

    def seat_notes(self, seat: int, most: int) -> list[Line]:
        player = self._player(seat)
        if player and player.next_bet:
            return [[(theme.DIM, f"bet {chips(player.next_bet)}")]]
        if not player or not player.hands:
            return [[(theme.DIM, "no bet")]]
        net: list[Span] = []
        if player.net is not None and not self._revealing():
            net = [(_net_style(player.net), f" {'+' * (player.net >= 0)}{chips(player.net)}")]
        lines = [[*small_cards(h.cards), (theme.DIM, f" {h.total.points}")] for h in player.hands]
        if len(lines) > most or max(map(width_of, lines)) > NOTE_WIDTH:
            lines = [[(theme.DIM, " ".join(str(hand.total.points) for hand in player.hands))]]
        if width_of(lines[-1] + net) <= NOTE_WIDTH:
            lines[-1] += net
        return list(lines)

    def field(self) -> Field | None:
        return (
            self.amount
            if {"buy_in", "bet"} & set(self.view.can) and not self._revealing()
            else None
        )

    def keys(self) -> list[Key]:
        can, move = self.view.can, self.controls.move
        # Or a second `n`, meant for the hand that has just ended, would leave the table.
        if self._revealing():
            return [key("escape", "skip", self.controls.skip)]
        if "buy_in" in can:
            return self.betting_keys("take") + self.sitting_keys(can)
        if "bet" in can:
            return self.betting_keys() + self.sitting_keys(can)
        if "insurance" in can:
            return [
                key("y", "insure", partial(move, {"action": "insurance", "take": True}), 4),
                key("n", "no insurance", partial(move, {"action": "insurance", "take": False}), 4),
            ]
        if "stand" not in can:
            return self.sitting_keys(can)
        plays = {
            play: key(keys, play, partial(move, {"action": play}), 4)
            for play, keys in PLAYS.items()
        }
        return [entry if play in can else unlisted(entry) for play, entry in plays.items()]

    def draw(self, canvas: Canvas) -> None:
        rows = 7 if canvas.height >= 28 else 5
        space = 1 if canvas.height >= 26 else 0
        seat, height = self._featured(), 2 * rows + 9 + 4 * space
        others = [(s, p) for s, p in enumerate(self.view.players) if p and s != seat]
        has_neighbours = canvas.height >= height + NEIGHBOUR_ROWS and any(
            p.hands for _, p in others
        )
        height += NEIGHBOUR_ROWS * has_neighbours
        page = canvas.middle(canvas.width - 2, height + (canvas.height > 19))
        y = max(0, page.height - height)
        player = self._player(seat)
        if self.view.dealer:
            self._draw_dealer(page.part(0, y, None, rows + 1))
        else:
            self._draw_felt(page.part(0, y, None, 2 * rows + 2))
        y += rows + 2 + 2 * space
        if has_neighbours:
            self._draw_neighbours(page.part(0, y - 2, None, NEIGHBOUR_ROWS - 1), others)
            y += NEIGHBOUR_ROWS
        if player and player.hands and seat is not None:
            self._draw_hands(page.part(0, y - 1, None, rows + 2), seat, player)
        y = page.height - 4
        if self.field() and self.scene.is_live:
            buying = "buy_in" in self.view.can
            self.amount.placeholder = chips(self.usual_bet())
            draw_entry(page, y, "Chips" if buying else "Bet", self.amount)
            if buying:
                page.centre(y + 3, CHIPS_ALLOWED, theme.DIM)
        me = None if self.scene.you is None else self._with_money_told(self.scene.you)
        is_drill = not (self.scene.state.room or self.scene.is_replay)
        if me and "buy_in" not in self.view.can and not is_drill:
            self.draw_record(page, y + 3, chips(me.balance), me.wins, me.losses)

    def _draw_felt(self, canvas: Canvas) -> None:
        felt = canvas.middle(44, 7).frame(theme.GOOD)
        felt.centre(1, phrase("blackjack.felt.pays").upper(), theme.GOLD)
        felt.centre(2, phrase("blackjack.felt.dealer"))
        felt.centre(3, phrase("blackjack.felt.insurance"), theme.DIM)

    def _draw_dealer(self, canvas: Canvas) -> None:
        cards, total = list(self.view.dealer), total_name(self.view.dealer_total)
        if unturned := sum(isinstance(event, Turned) for event in self.pending):
            cards = cards[:-unturned]
            turned = [event for event in self.revealed if isinstance(event, Turned)]
            total = total_name(turned[-1].total) if turned else ""
            cards += [HIDDEN] * (len(cards) == 1)
        if is_blackjack(self.view.dealer, self.view.dealer_total):
            total = "Blackjack"
        elif self.view.dealer_total.points > 21 and not unturned:
            total += ", bust"
        canvas.centre(0, [(theme.DIM, "Dealer  "), (theme.BOLD, "" if HIDDEN in cards else total)])
        draw_cards(canvas.part(0, 1), cards)

    def _draw_neighbours(self, canvas: Canvas, others: list[tuple[int, Player]]) -> None:
        hands = [(seat, index, h) for seat, p in others for index, h in enumerate(p.hands)]
        width = min(canvas.width // len(hands), 30)
        row = canvas.middle(width * len(hands), canvas.height)
        for place, (seat, index, hand) in enumerate(hands):
            area = row.part(place * width, 0, width - 1)
            name = f"and hand {index + 1}" if index else self.scene.name(seat)
            style = f"{theme.ACCENT} reverse" if self.view.turn == (seat, index) else theme.DIM
            area.centre(0, shorten(name, area.width), style)
            draw_cards(area.part(0, 1, None, 5), hand.cards)
            told = hand.result and (hand.result == "bust" or not self._revealing())
            result = f" {_result(hand).lower()}" if hand.result and told else ""
            area.centre(6, [(theme.BOLD, str(hand.total.points)), (theme.DIM, result)])

    def _draw_hands(self, canvas: Canvas, seat: int, player: Player) -> None:
        width, split = canvas.width // len(player.hands), len(player.hands) > 1
        for index, hand in enumerate(player.hands):
            area = canvas.part(index * width, 0, width)
            playing = split and self.view.turn == (seat, index)
            total = (f"{theme.ACCENT} reverse" if playing else theme.BOLD, total_name(hand.total))
            area.centre(0, [total] if split else [(theme.DIM, f"{self.scene.who(seat)}  "), total])
            draw_cards(area.part(0, 1, width - split, area.height - 2), hand.cards)
            area.centre(area.height - 1, self._caption(seat, player, hand))

    def _caption(self, seat: int, player: Player, hand: Hand) -> list[Span]:
        if hand.result is None or (self._revealing() and hand.result != "bust"):
            insured = f", insured for {chips(player.insurance)}" if player.insurance else ""
            return [(theme.DIM, f"bet {chips(hand.bet)}{insured * (len(player.hands) == 1)}")]
        style = _RESULT_STYLES.get(hand.result, theme.BAD)
        if player.net is None or len(player.hands) > 1 or self._revealing():
            return [(style, _result(hand))]
        why = "" if hand.result in ("won", "lost") else f"{_result(hand)}  "
        return [(style, why + net_sentence(self.scene.who(seat), player.net))]

    def _player(self, seat: int | None) -> Player | None:
        return None if seat is None else self.view.players[seat]

    def _with_money_told(self, seat: int) -> Player | None:
        return (self.told if self._revealing() else self.view).players[seat]

    def _revealing(self) -> bool:
        return any(isinstance(event, (Turned, Paid)) for event in self.pending)

    def _featured(self) -> int | None:
        """Whose cards are drawn large: one's own, or else those being played."""
        holding = [seat for seat, p in enumerate(self.view.players) if p and p.hands]
        if self.scene.you in holding:
            return self.scene.you
        return self.view.turn[0] if self.view.turn else holding[-1] if holding else None


def _result(hand: Hand) -> str:
    return phrase(f"blackjack.result.{hand.result}")


def _net_style(net: int) -> str:
    return theme.GOOD if net > 0 else theme.BAD if net < 0 else theme.DIM


PANE = BlackjackPane

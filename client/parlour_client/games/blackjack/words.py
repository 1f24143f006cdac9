from parlour_client.games.scene import Scene
from parlour_client.games.words import Move, TableWords
from parlour_protocol.events import Event
from parlour_protocol.games.blackjack import (
    FEWEST_CHIPS,
    MOST_CHIPS,
    Dealt,
    Hand,
    Insured,
    Paid,
    Peeked,
    Played,
    Staked,
    Total,
    Turned,
    View,
)
from parlour_protocol.money import UNIT, chips
from parlour_protocol.numbers import NO, YES, read_yes
from parlour_protocol.phrases import phrase

CHIPS_ALLOWED = f"{chips(FEWEST_CHIPS)} to {chips(MOST_CHIPS)}"
FIRST_BET = 10 * UNIT
PLAYS = {
    "hit": ("y", "h"),
    "stand": ("n", "s"),
    "double": ("d",),
    "split": ("p",),
    "surrender": ("u",),
}
SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


def rank_of(card: str) -> str:
    return card[0].replace("T", "10")


def card_name(card: str) -> str:
    return rank_of(card) + SUITS.get(card[1], "?")


def total_name(total: Total) -> str:
    if total.points >= 21:
        return str(total.points)
    return f"{'soft' if total.soft else 'hard'} {total.points}"


def is_blackjack(cards: tuple[str, ...], total: Total) -> bool:
    return len(cards) == 2 and total.points == 21


def net_sentence(who: str, net: int) -> str:
    way = "won" if net > 0 else "lost" if net else "even"
    return phrase(f"blackjack.net.{way}", who=who, amount=chips(abs(net)))


class Blackjack(TableWords[View]):
    decisions = ("insurance", *PLAYS)
    event_types = (Staked, Dealt, Insured, Peeked, Played, Turned, Paid)
    view_type = View

    def tell(self, event: Event, scene: Scene[View]) -> str | None:
        match event:
            case Staked(seat, amount) | Insured(seat, amount) if amount:
                key = "blackjack.staked" if isinstance(event, Staked) else "blackjack.insured"
                return phrase(key, who=scene.who(seat), amount=chips(amount))
            case Dealt():
                me = None if scene.you is None else scene.view.players[scene.you]
                mine = " ".join(map(card_name, me.hands[0].cards[:2])) if me and me.hands else ""
                shown = phrase("blackjack.shows", card=card_name(scene.view.dealer[0]))
                return f"{phrase('blackjack.you_get', cards=mine)} {shown}" if mine else shown
            case Peeked():
                return phrase("blackjack.peeked")
            case Played(seat, action, str(card), total) if action != "split":
                key = "blackjack.doubled" if action == "double" else "blackjack.drew"
                return phrase(key, who=scene.who(seat), card=card_name(card), total=_points(total))
            case Played(seat, action, _, total):
                return phrase(f"blackjack.played.{action}", who=scene.who(seat), total=total.points)
            case Turned(card, total):
                told = "blackjack" if is_blackjack(scene.view.dealer, total) else _points(total)
                return phrase("blackjack.turned", card=card_name(card), total=told)
            case Paid(seat, net):
                player, sentence = scene.view.players[seat], net_sentence(scene.who(seat), net)
                return f"{sentence[:-1]}: {player.paid}." if player and player.paid else sentence
        return None

    def picture(self, scene: Scene[View]) -> list[str]:
        view = scene.view
        me = None if scene.you is None else view.players[scene.you]
        if me is None or "buy_in" in view.can:
            return []
        if view.phase == "betting":
            return [f"Balance {chips(me.balance)}, won {me.wins}, lost {me.losses}."]
        if not me.hands:
            return []
        hand = me.hands[view.turn[1] if view.turn and view.turn[0] == scene.you else -1]
        return [f"Your hand is {_spelt(hand)}, against {card_name(view.dealer[0])}."]

    def question(self, scene: Scene[View]) -> str:
        me, can = scene.view.players[scene.you or 0], scene.view.can
        assert me is not None
        if "buy_in" in can:
            return phrase("blackjack.buy_in")
        if "insurance" in can:
            return phrase("blackjack.insurance", amount=chips(me.hands[0].bet // 2)) + " (y/n)"
        if "bet" in can:
            may_stop = me.hands and not scene.state.tournament
            return "Another round? (y/n)" if may_stop else phrase("blackjack.bet")
        return phrase("blackjack.card") + " (y/n)"

    def how_to_answer(self, scene: Scene[View]) -> str:
        if {"buy_in", "bet"} & set(scene.view.can):
            amount = CHIPS_ALLOWED if "buy_in" in scene.view.can else "an amount"
            return f"Type {amount}, or Enter for {chips(self.usual_bet(scene))}." + (
                " Or: sit out." * ("sit_out" in scene.view.can)
            )
        more = [play for play in scene.view.can if play not in ("hit", "stand", "insurance")]
        return f"Or: {', '.join(more)}." if more else ""

    def read(self, typed: str, scene: Scene[View]) -> Move | None:
        can, word = scene.view.can, typed.strip(" .!").lower()
        if word in ("sit out", "sit in"):
            return {"action": word.replace(" ", "_")}
        if "insurance" in can:
            return {"action": "insurance", "take": read_yes(typed)}
        if "buy_in" in can or "bet" in can:
            amount = self.read_bet(typed, self.usual_bet(scene))
            return None if amount is None else {"action": can[0], "amount": amount}
        word = "y" if word in YES else "n" if word in NO else word
        for play, letters in PLAYS.items():
            if word == play or word in letters:
                return {"action": play}
        raise ValueError(f"Answer with one of: {', '.join(can)}.")

    def move_name(self, move: Move, scene: Scene[View]) -> str:
        if "amount" in move:
            return f"{'bet' if move['action'] == 'bet' else 'take'} {chips(move['amount'])}"
        return "no insurance" if move["action"] == "insurance" else str(move["action"])

    def has_bet_in_play(self, scene: Scene[View]) -> bool:
        me = None if scene.you is None else scene.view.players[scene.you]
        return bool(me and me.hands) and scene.view.phase != "betting"

    def is_spent(self, scene: Scene[View]) -> bool:
        return scene.view.broke

    def stake_in(self, event: Event, seat: int | None) -> int | None:
        return event.amount if isinstance(event, Staked) and event.seat == seat else None

    def usual_bet(self, scene: Scene[View]) -> int:
        """The last bet, or as much of it as can be afforded."""
        me = scene.view.players[scene.you or 0]
        if me is None or "buy_in" in scene.view.can:
            return FEWEST_CHIPS
        return min(scene.last_bet or FIRST_BET, me.balance - me.balance % UNIT)


def _spelt(hand: Hand) -> str:
    return f"{' '.join(map(card_name, hand.cards))}: {total_name(hand.total)}"


def _points(total: Total) -> str:
    return "bust" if total.points > 21 else str(total.points)


WORDS = Blackjack

from parlour_client.games.craps.bets import EXAMPLES, bet_name, explanation, read_named_bet
from parlour_client.games.scene import Scene
from parlour_client.games.words import Move, TableWords
from parlour_protocol.events import Event
from parlour_protocol.games.craps import (
    Bet,
    Offer,
    Rolled,
    Settled,
    Shooting,
    Staked,
    TakenDown,
    Travelled,
    View,
)
from parlour_protocol.money import dollars
from parlour_protocol.numbers import NO, YES
from parlour_protocol.phrases import phrase

_ROLL = ("", "r", "roll", *YES)
_ROLL_OUT = ("o", "out", "roll out", "roll it out")


def _is_casino(scene: Scene[View]) -> bool:
    return scene.view.rules == "casino"


def _spelt(offer: Offer) -> str:
    limits = f"{dollars(offer.least)} to {dollars(offer.most)}"
    name = bet_name(offer.bet, offer.number)
    return f"{name}: pays {offer.pays}, house edge {offer.edge:.2%}, {limits}"


def call_of(roll: Rolled) -> str:
    """What the stickman would say."""
    total = sum(roll.dice)
    if roll.point_before and not roll.point:
        is_made = total == roll.point_before
        return phrase("craps.call.made" if is_made else "craps.call.seven_out", total=total)
    if roll.point and not roll.point_before:
        return phrase("craps.call.point", total=total)
    return str(total)


class Craps(TableWords[View]):
    opens_with_rules = True
    event_types = (Staked, TakenDown, Travelled, Rolled, Settled, Shooting)
    view_type = View

    def tell(self, event: Event, scene: Scene[View]) -> str | None:
        def on(bet: Bet, amount: int) -> str:
            return dollars(amount) + f" on {bet_name(bet.bet, bet.number)}" * _is_casino(scene)

        match event:
            case Staked(seat, bet):
                return phrase("craps.staked", who=scene.who(seat), bet=on(bet, bet.amount))
            case TakenDown(seat, bet) | Settled(seat, bet, "returned"):
                return phrase("craps.got_back", who=scene.who(seat), bet=on(bet, bet.amount))
            case Travelled(seat, bet) if seat == scene.you:
                return phrase("craps.travelled", bet=bet_name(bet.bet, None), number=bet.number)
            case Rolled():
                return phrase("craps.rolled", call=call_of(event))
            case Settled(seat, bet, result, net):
                who = scene.who(seat)
                return phrase("craps.settled", who=who, result=result, bet=on(bet, abs(net)))
            case Shooting(seat):
                return phrase("craps.shooting", who=scene.who(seat))
        return None

    def picture(self, scene: Scene[View]) -> list[str]:
        me = None if scene.you is None else scene.view.players[scene.you]
        if me is None or (me.bets and not _is_casino(scene)):
            return []
        bets = ", ".join(
            f"{bet_name(bet.bet, bet.number)} {dollars(bet.amount)}" for bet in me.bets
        )
        record = f"Balance {dollars(me.balance)}, won {me.wins}, lost {me.losses}."
        return [record, *[f"Your bets: {bets}. {scene.view.note}".strip()] * bool(bets)]

    def question(self, scene: Scene[View]) -> str:
        view = scene.view
        if "roll" in view.can:
            step = "or_roll" if _is_casino(scene) else "point" if view.point else "come_out"
            return phrase(f"craps.ask.{step}", point=view.point)
        if _is_casino(scene):
            return phrase("craps.ask.line" if scene.you == view.shooter else "craps.ask.or_sit_out")
        return "Another game? (y/n)" if scene.last_bet else phrase("craps.ask.bet")

    def how_to_answer(self, scene: Scene[View]) -> str:
        named = " Or name a bet: bets lists them." * _is_casino(scene)
        if "roll" in scene.view.can:
            return f"Enter rolls once, and o rolls it out.{named}"
        return f"Type an amount, or Enter for {dollars(self.usual_bet(scene))}.{named}"

    def read(self, typed: str, scene: Scene[View]) -> Move | None:
        word = typed.strip().lower()
        if word == "sit in":
            return {"action": "sit_in"}
        if word in ("s", "sit out", "ready"):
            return {"action": "ready"}
        if word in ("r", "roll", *_ROLL_OUT) or (word in _ROLL and "roll" in scene.view.can):
            return {"action": "roll"}
        if word == "bets":
            raise ValueError(
                "\n".join(
                    [*map(_spelt, scene.view.offers), f"Type, say: {EXAMPLES}. Or explain pass."]
                )
            )
        if word.startswith("explain"):
            asked = word.removeprefix("explain").strip()
            offers = {bet_name(each.bet, each.number): each for each in scene.view.offers}
            told = [
                f"{name}: {explanation(each)}" for name, each in offers.items() if asked in name
            ]
            raise ValueError("\n".join(told) or "No such bet is open now. Type bets.")
        if named := read_named_bet(typed, self.usual_bet(scene)):
            return named
        if "roll" in scene.view.can and word not in NO:
            raise ValueError(
                f"Name a bet: {EXAMPLES}." if _is_casino(scene) else "Your bet is down: roll."
            )
        amount = self.read_bet(typed, self.usual_bet(scene))
        return None if amount is None else {"action": "bet", "bet": "pass", "amount": amount}

    def move_name(self, move: Move, scene: Scene[View]) -> str:
        if "amount" not in move:
            return str(move["action"])
        return f"bet {dollars(move['amount'])} on {bet_name(move['bet'], move.get('number'))}"

    def goes_on(self, typed: str, scene: Scene[View]) -> bool:
        return (
            typed.strip().lower() in _ROLL_OUT
            and bool(scene.view.point)
            and "roll" in scene.view.can
        )

    def has_bet_in_play(self, scene: Scene[View]) -> bool:
        me = None if scene.you is None else scene.view.players[scene.you]
        return bool(me and me.bets)

    def fate_of_bets(self, scene: Scene[View]) -> str:
        return "played out or handed back" if _is_casino(scene) else super().fate_of_bets(scene)

    def is_spent(self, scene: Scene[View]) -> bool:
        return scene.view.broke

    def stake_in(self, event: Event, seat: int | None) -> int | None:
        return event.bet.amount if isinstance(event, Staked) and event.seat == seat else None

    def usual_bet(self, scene: Scene[View]) -> int:
        """The last bet, or as much of it as can be afforded."""
        offer = next(iter(scene.view.offers), None)
        return min(scene.last_bet or offer.least, offer.most) if offer else 0


WORDS = Craps

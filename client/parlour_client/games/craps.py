from parlour_client.games.words import Move, Option, Scene, TableWords
from parlour_client.numbers import NO, YES, read_whole
from parlour_protocol.events import Event
from parlour_protocol.games.craps import NAME, Rolled, Settled, Shooting, Staked, View
from parlour_protocol.money import dollars

_ROLL = ("", "r", "roll", *YES)
_ROLL_OUT = ("o", "out", "roll out", "roll it out")


def call_of(roll: Rolled) -> str:
    """What the stickman would say."""
    total = sum(roll.dice)
    if roll.point_before and not roll.point:
        return (
            f"{total}: the point is made" if total == roll.point_before else f"{total}: seven out"
        )
    if roll.point and not roll.point_before:
        return f"{total}: the point is {total}"
    return str(total)


class Craps(TableWords[View]):
    name = NAME
    title = "Craps"
    blurb = "Two dice, and a point to make"
    rules = (
        "The aim is to leave the table with more than the $200.00 that you start with. Bet "
        "$5.00, or a higher multiple of $5.00, and roll two dice.",
        "On the first roll 7 or 11 wins, and 2, 3 or 12 loses. Any other sum is the point: roll "
        "on until the point comes again, which wins, or a 7, which loses.",
        "A win adds your bet to your balance, and a loss takes it. At a shared table all bet on "
        "the same dice, which pass on after a losing 7.",
    )
    opens_with_rules = True
    options = (Option("seed", "Practice seed", "none", read_whole),)
    event_types = (Staked, Rolled, Settled, Shooting)
    view_type = View

    def money(self, amount: int) -> str:
        return dollars(amount)

    def tell(self, event: Event, scene: Scene[View]) -> str | None:
        match event:
            case Staked(seat, bet):
                return f"{scene.who(seat)} bet {dollars(bet.amount)}."
            case Rolled():
                return f"Rolled {call_of(event)}."
            case Settled(seat, _, result, net):
                return f"{scene.who(seat)} {result} {dollars(abs(net))}."
            case Shooting(seat):
                return f"{scene.who(seat)} took the dice."
        return None

    def picture(self, scene: Scene[View]) -> list[str]:
        me = None if scene.you is None else scene.view.players[scene.you]
        if me is None or me.bets:
            return []
        return [f"Balance {dollars(me.balance)}, won {me.wins}, lost {me.losses}."]

    def question(self, scene: Scene[View]) -> str:
        view = scene.view
        if "roll" in view.can:
            return (
                f"Roll: {view.point} wins, 7 loses"
                if view.point
                else "Roll: 7 or 11 wins, 2, 3 or 12 loses"
            )
        return "Another game? (y/n)" if scene.last_bet else "Place your bet"

    def how_to_answer(self, scene: Scene[View]) -> str:
        if "roll" in scene.view.can:
            return "Enter rolls once, and o rolls it out."
        return f"Type an amount, or Enter for {dollars(self.usual_bet(scene))}."

    def read(self, typed: str, scene: Scene[View]) -> Move | None:
        word = typed.strip().lower()
        if word in ("s", "sit out", "ready"):
            return {"action": "ready"}
        if word in ("r", "roll", *_ROLL_OUT) or (word in _ROLL and "roll" in scene.view.can):
            return {"action": "roll"}
        if "roll" in scene.view.can and word not in NO:
            raise ValueError("Your bet is down, and the dice are yours.")
        amount = self.read_bet(typed, self.usual_bet(scene))
        return None if amount is None else {"action": "bet", "bet": "pass", "amount": amount}

    def move_name(self, move: Move, scene: Scene[View]) -> str:
        return f"bet {dollars(move['amount'])}" if "amount" in move else str(move["action"])

    def goes_on(self, typed: str, scene: Scene[View]) -> bool:
        return (
            typed.strip().lower() in _ROLL_OUT
            and bool(scene.view.point)
            and "roll" in scene.view.can
        )

    def has_bet_in_play(self, scene: Scene[View]) -> bool:
        me = None if scene.you is None else scene.view.players[scene.you]
        return bool(me and me.bets)

    def is_spent(self, scene: Scene[View]) -> bool:
        return scene.view.broke

    def stake_in(self, event: Event, seat: int | None) -> int | None:
        return event.bet.amount if isinstance(event, Staked) and event.seat == seat else None

    def usual_bet(self, scene: Scene[View]) -> int:
        """The last bet, or as much of it as can be afforded."""
        offer = next(iter(scene.view.offers), None)
        return min(scene.last_bet or offer.least, offer.most) if offer else 0

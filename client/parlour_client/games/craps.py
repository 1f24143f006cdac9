from parlour_client.games.words import Option, Scene, TableWords
from parlour_client.numbers import read_whole
from parlour_protocol.events import Event
from parlour_protocol.games.craps import NAME, Rolled, Settled, Shooting, Staked, View
from parlour_protocol.money import dollars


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
    options = (Option("seed", "Seed", "none: fair dice", read_whole),)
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

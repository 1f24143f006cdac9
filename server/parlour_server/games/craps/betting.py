"""Putting a bet on the layout."""

from msgspec.structs import replace

from parlour_protocol.games.craps import Bet, Offer
from parlour_protocol.money import dollars
from parlour_protocol.refusal import illegal
from parlour_server.games.craps.bets import HOUSES, KINDS, MINIMUM
from parlour_server.games.craps.state import Layout


def objection(layout: Layout, seat: int, name: str, number: int | None) -> str | None:
    """The rule that forbids this bet now, whatever its amount."""
    house = HOUSES[layout.rules]
    if name not in house.bets:
        return f"The bets at this table are: {', '.join(house.bets)}."
    if number is not None:
        return "That bet takes no number."
    if KINDS[name].line and layout.point:
        return "A line bet is made before the first roll. Wait for the next game."
    return None


def offers(layout: Layout, seat: int) -> tuple[Offer, ...]:
    house, balance = HOUSES[layout.rules], layout.player(seat).balance
    most = balance - balance % house.step
    allowed = (name for name in house.bets if not objection(layout, seat, name, None))
    return tuple(Offer(name, None, MINIMUM, most) for name in allowed if most >= MINIMUM)


def stake(layout: Layout, seat: int, bet: Bet) -> Layout:
    house, player = HOUSES[layout.rules], layout.player(seat)
    if rule := objection(layout, seat, bet.bet, bet.number):
        raise illegal(rule)
    if bet.amount < MINIMUM or bet.amount % house.step:
        raise illegal(f"A bet is {dollars(MINIMUM)} or a higher multiple of {dollars(house.step)}.")
    if bet.amount > player.balance:
        raise illegal(f"You cannot bet more than your balance of {dollars(player.balance)}.")
    same = [old for old in player.bets if (old.bet, old.number) == (bet.bet, bet.number)]
    total = replace(bet, amount=bet.amount + sum(old.amount for old in same))
    bets = (*(old for old in player.bets if old not in same), total)
    return layout.changing(seat, balance=player.balance - bet.amount, bets=bets, ready=True)

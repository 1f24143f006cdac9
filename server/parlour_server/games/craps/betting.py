"""Putting a bet on the layout, and taking one down."""

from collections.abc import Iterable

from msgspec.structs import replace

from parlour_protocol.games.craps import Bet, Offer
from parlour_protocol.money import dollars
from parlour_protocol.refusal import illegal
from parlour_server.games.craps.bets import HOUSES, KINDS, MINIMUM, at, number_for
from parlour_server.games.craps.state import Layout, Player
from parlour_server.games.table import FINISHED


def offers(layout: Layout, seat: int) -> tuple[Offer, ...]:
    house, player, found = HOUSES[layout.rules], layout.player(seat), []
    for name in house.bets:
        kind = KINDS[name]
        for number in kind.numbers or (None,):
            if _why_not(layout, player, name, number):
                continue
            room = _room_for_odds(layout, player, name, number)
            most = player.balance if room is None else min(player.balance, room)
            if most >= MINIMUM:
                on = number_for(name, number, layout.point)
                pays = "{}:{}".format(*at(kind.pays, on).as_integer_ratio())
                if kind.doubled_on:
                    pays += ", double on {} and {}".format(*kind.doubled_on)
                edge = float(at(kind.edge, on))
                found.append(Offer(name, number, MINIMUM, most - most % house.step, pays, edge))
    return tuple(found)


def stake(layout: Layout, seat: int, bet: Bet) -> Layout:
    house, player = HOUSES[layout.rules], layout.player(seat)
    if rule := _why_not(layout, player, bet.bet, bet.number):
        raise illegal(rule)
    if bet.amount < MINIMUM or bet.amount % house.step:
        raise illegal(f"A bet is {dollars(MINIMUM)} or a higher multiple of {dollars(house.step)}.")
    if bet.amount > player.balance:
        raise illegal(f"You cannot bet more than your balance of {dollars(player.balance)}.")
    room = _room_for_odds(layout, player, bet.bet, bet.number)
    if room is not None and bet.amount > room:
        times = KINDS[bet.bet].times[number_for(bet.bet, bet.number, layout.point)]
        raise illegal(f"These odds are at most {times} times their bet: {dollars(room)} more.")
    total = replace(bet, amount=bet.amount + _staked(player, bet.bet, bet.number))
    bets = (*(old for old in player.bets if (old.bet, old.number) != (bet.bet, bet.number)), total)
    # The shooter keeps the dice while making other bets, ahead of the one on the line.
    ready = player.ready or KINDS[bet.bet].line or not (seat == layout.shooter or layout.is_event)
    return layout.changing(
        seat, balance=player.balance - bet.amount, bets=bets, ready=ready, sits_out=False
    )


def removable(layout: Layout, seat: int) -> tuple[Bet, ...]:
    def is_locked(bet: Bet) -> bool:
        return KINDS[bet.bet].locked and bool(number_for(bet.bet, bet.number, layout.point))

    bets = (
        layout.player(seat).bets
        if HOUSES[layout.rules].take_down and not layout.is_finished
        else ()
    )
    return tuple(bet for bet in bets if not is_locked(bet))


def to_take_down(layout: Layout, seat: int, name: str, number: int | None) -> list[Bet]:
    """That bet, and any odds on it."""
    if not HOUSES[layout.rules].take_down:
        raise illegal("At a classic table a bet stays until the dice decide it.")
    player = layout.player(seat)
    if not _staked(player, name, number):
        raise illegal("You have no such bet to take down. Check its number.")
    going = [b for b in player.bets if b.number == number and name in (b.bet, KINDS[b.bet].behind)]
    if not set(going) <= set(removable(layout, seat)):
        raise illegal(f"A {name} bet cannot be taken down once its point is set.")
    return going


def hand_back(layout: Layout, seat: int, going: Iterable[Bet]) -> Layout:
    player, going = layout.player(seat), set(going)
    balance = player.balance + sum(bet.amount for bet in going)
    player = replace(player, balance=balance, bets=tuple(b for b in player.bets if b not in going))
    if seat == layout.shooter or layout.is_event:
        player = replace(player, ready=player.may_shoot)
    return layout.with_player(seat, player)


def _why_not(layout: Layout, player: Player, name: str, number: int | None) -> str | None:
    """The rule that forbids this bet now, whatever its amount."""
    house = HOUSES[layout.rules]
    if layout.is_finished:
        return FINISHED
    if name not in house.bets:
        return f"The bets at this table are: {', '.join(house.bets)}."
    kind = KINDS[name]
    if number not in (kind.numbers or (None,)):
        allowed = ", ".join(map(str, kind.numbers))
        return (
            f"That bet needs one of the numbers {allowed}."
            if allowed
            else "That bet takes no number."
        )
    if kind.line and layout.point:
        return "A line bet is made before the first roll. Wait for the next game."
    if kind.made == "with a point" and not layout.point:
        return "That bet is made once the point is set."
    if kind.behind and not _staked(player, kind.behind, number):
        where = f" on the {number}" if number else ""
        base = kind.behind.replace("dont_", "don't ")
        return f"Those odds go behind a {base} bet{where}."
    return None


def _room_for_odds(layout: Layout, player: Player, name: str, number: int | None) -> int | None:
    """How much more may go on these odds. None for any other bet."""
    kind = KINDS[name]
    if kind.behind is None:
        return None
    times = kind.times[number_for(name, number, layout.point)]
    return int(times * _staked(player, kind.behind, number)) - _staked(player, name, number)


def _staked(player: Player, name: str, number: int | None) -> int:
    return sum(bet.amount for bet in player.bets if (bet.bet, bet.number) == (name, number))

"""One throw of the dice, and all that it settles."""

from math import floor

from msgspec.structs import replace

from parlour_protocol.events import Event
from parlour_protocol.games.craps import Rolled, Round, Settled, Travelled
from parlour_server.games.chance import Chance
from parlour_server.games.craps.bets import KINDS, Roll, at, number_for, pass_line
from parlour_server.games.craps.state import Layout, Player

FACES = range(1, 7)
GAMES_LOGGED = 12
ROLLS_LOGGED = 30


def throw(layout: Layout, chance: Chance) -> tuple[Layout, list[Event]]:
    layout, first = _die(layout, chance)
    layout, second = _die(layout, chance)
    roll = Roll(first + second, first == second, layout.point)
    passed = pass_line(roll)
    point = (layout.point or roll.total) if passed is None else None
    events: list[Event] = [Rolled((first, second), layout.point, point)]
    for seat, player in layout.seated():
        if passed is not None and player.bets:
            player = replace(player, rounds=player.rounds + 1)
        layout = layout.with_player(seat, _settle(seat, player, roll, events))
    layout = replace(layout, point=point, dice=(first, second), log=_logged(layout, roll, passed))
    if passed is not None:
        layout = replace(layout.unready(), played=layout.played + 1)
    seven_out = passed is False and roll.point is not None
    return layout.with_shooter(pass_on=seven_out), events


def _die(layout: Layout, chance: Chance) -> tuple[Layout, int]:
    if layout.generator is None:
        return layout, chance.pick(FACES)
    # C's rand() in Microsoft's runtime, so that a seed gives the same games anywhere.
    x = (layout.generator * 214013 + 2531011) % 2**32
    return replace(layout, generator=x), ((x >> 16) & 0x7FFF) % 6 + 1


def _settle(seat: int, player: Player, roll: Roll, events: list[Event]) -> Player:
    standing, balance = [], player.balance
    for bet in player.bets:
        kind, number = KINDS[bet.bet], number_for(bet.bet, bet.number, roll.point)
        result = kind.decide(number, roll)
        if kind.off_on_come_out and roll.point is None:
            # Odds cannot stay when their bet has gone.
            result = "returned" if result and kind.behind else None
        if result is None:
            if kind.travels and not number:
                bet = replace(bet, number=roll.total)
                events.append(Travelled(seat, bet))
            standing.append(bet)
            continue
        net = -bet.amount if result == "lost" else 0
        if result == "won":
            net = floor(bet.amount * at(kind.pays, number) * (1 + (roll.total in kind.doubled_on)))
        if result == "won" and kind.stays_up:
            standing.append(bet)
        else:
            balance += bet.amount
        balance += net
        events.append(Settled(seat, bet, result, net))
        if kind.line:
            player = player.after(net)
    return replace(player, bets=tuple(standing), balance=balance)


def _logged(layout: Layout, roll: Roll, passed: bool | None) -> tuple[Round, ...]:
    log, rolls = (layout.log[:-1], layout.log[-1].rolls) if roll.point else (layout.log, ())
    if len(rolls) == ROLLS_LOGGED:
        rolls = (rolls[0], *rolls[2:])  # The first roll is the point.
    return (*log, Round((*rolls, roll.total), passed))[-GAMES_LOGGED:]

"""Craps: up to six players on the same dice."""

from collections.abc import Hashable

from msgspec.structs import asdict, replace

from parlour_protocol.events import Event
from parlour_protocol.games import craps as wire
from parlour_protocol.games.craps import (
    ABOUT,
    Bet,
    Move,
    Options,
    Shooting,
    Staked,
    TakenDown,
    View,
)
from parlour_protocol.money import UNIT
from parlour_protocol.refusal import Refusal, illegal
from parlour_server.games.chance import Chance
from parlour_server.games.craps import betting
from parlour_server.games.craps.bets import KINDS, MINIMUM
from parlour_server.games.craps.state import Layout, Player
from parlour_server.games.craps.throw import throw
from parlour_server.games.interface import Purse, Turn
from parlour_server.games.table import FINISHED, SECONDS_TO_BET, TableGame, required

STARTING_MONEY = 200 * UNIT


class Craps(TableGame[Options, Layout, Move, View]):
    about = ABOUT
    options_type, state_type, move_type = Options, Layout, Move
    minimum, stack = MINIMUM, STARTING_MONEY

    def objection(self, options: Options) -> str | None:
        if options.seed is not None and not 0 <= options.seed < 2**32:
            return f"A seed is a whole number from 0 to {2**32 - 1:,}."
        return None

    def is_practice(self, options: Options) -> bool:
        return options.seed is not None

    def start(self, options: Options, seats: int, chance: Chance) -> Layout:
        return Layout(
            options.rules,
            options.seed,
            options.seed,
            players=(None,) * seats,
            remembers_idlers=True,
        )

    def newcomer(self, purse: Purse | None) -> Player:
        return Player(**asdict(purse or Purse(STARTING_MONEY, stake=STARTING_MONEY)))

    def sit(self, state: Layout, seat: int, purse: Purse | None) -> Layout:
        return super().sit(state, seat, purse).with_shooter()

    def apply(self, state: Layout, seat: int, move: Move, chance: Chance) -> Turn[Layout]:
        events: list[Event] = []
        if state.is_finished:
            raise Refusal("not_your_turn", FINISHED)
        if state.is_event and move.action in ("ready", "sit_in"):
            raise illegal("In an event, everyone bets on pass or don't pass in each round.")
        match move.action:
            case "bet":
                bet = Bet(required(move.bet, "bet"), required(move.amount, "amount"), move.number)
                after, events = betting.stake(state, seat, bet), [Staked(seat, bet)]
            case "take_down":
                going = betting.to_take_down(state, seat, required(move.bet, "bet"), move.number)
                after = betting.hand_back(state, seat, going)
                events += (TakenDown(seat, bet) for bet in going)
            case "ready":
                after = state.changing(seat, ready=True)
            case "sit_in":
                after = state.changing(seat, sits_out=False, ready=False)
            case "roll":
                if refusal := _why_not_roll(state, seat):
                    raise refusal
                after, events = throw(state, chance)
        return _noting_shooter(state, after.with_shooter(), events)

    def time_out(self, state: Layout, seat: int, chance: Chance) -> Turn[Layout]:
        if state.is_event and not state.point and state.player(seat).undecided:
            return self.apply(state, seat, Move("bet", "pass", MINIMUM), chance)
        if _why_not_roll(state, seat):
            idle = state.changing(seat, sits_out=state.remembers_idlers)
            return self.apply(idle, seat, Move("ready"), chance)
        after, events = throw(state, chance)
        return _noting_shooter(state, after.with_shooter(pass_on=after.shooter == seat), events)

    def stand_up(self, state: Layout, seat: int, chance: Chance) -> Turn[Layout]:
        # What is on the line or has come plays out. All else is handed back.
        going = [
            b for b in state.player(seat).bets if not (KINDS[b.bet].line or KINDS[b.bet].travels)
        ]
        after = betting.hand_back(state, seat, going).changing(seat, gone=True)
        events: list[Event] = [TakenDown(seat, bet) for bet in going]
        # With no one left to shoot, the house rolls out what is riding.
        while all(p.gone for _, p in after.seated()) and any(p.bets for _, p in after.seated()):
            if after.is_finished:
                after = _with_all_handed_back(after)
                break
            after, rolled = throw(after, chance)
            events += rolled
        return _noting_shooter(state, after.with_shooter(), events)

    def is_mid_round(self, state: Layout) -> bool:
        return state.point is not None

    def finish(self, state: Layout) -> Layout:
        return replace(_with_all_handed_back(state), last_round=0)

    def riding(self, state: Layout, seat: int) -> int:
        return sum(bet.amount for bet in state.player(seat).bets)

    def to_act(self, state: Layout) -> list[int]:
        return state.to_act()

    def patience(self, state: Layout) -> float | None:
        has_begun = state.is_event or state.point or any(p.bets for _, p in state.seated())
        return SECONDS_TO_BET if has_begun else None

    def shared_wait(self, state: Layout) -> Hashable:
        betting = state.point is None and any(player.undecided for _, player in state.seated())
        return "bets" if betting else ("roll", state.shooter, state.log)

    def view(self, state: Layout, seat: int | None) -> View:
        me = None if seat is None else state.players[seat]
        can: dict[str, object] = {}
        offers: tuple[wire.Offer, ...] = ()
        removable: tuple[Bet, ...] = ()
        if me and seat is not None:
            offers, removable = betting.offers(state, seat), betting.removable(state, seat)
            can = {
                "bet": offers,
                "take_down": removable,
                "ready": me.undecided
                and not (state.point or state.is_event)
                and len(list(state.seated())) > 1,
                "roll": not _why_not_roll(state, seat),
                "sit_in": me.sits_out,
            }
        return View(
            rules=state.rules,
            seed=state.seed,
            point=state.point,
            dice=state.dice,
            shooter=state.shooter,
            players=tuple(
                None if p is None else wire.Player(p.balance, p.wins, p.losses, p.bets)
                for p in state.players
            ),
            log=state.log,
            can=tuple(action for action, open in can.items() if open),
            offers=offers,
            removable=removable,
            broke=me is not None and me.balance < MINIMUM and not me.bets,
            note=_bets_off(me.bets) if me and not state.point else "",
        )


def _with_all_handed_back(layout: Layout) -> Layout:
    for seat, player in layout.seated():
        layout = betting.hand_back(layout, seat, player.bets)
    return layout


def _bets_off(bets: tuple[Bet, ...]) -> str:
    off = {bet.bet for bet in bets if KINDS[bet.bet].off_on_come_out}
    names = " and ".join(name.replace("_", " ") for name in sorted(off))
    return f"Your {names} bets are off until a point is set." if off else ""


def _why_not_roll(layout: Layout, seat: int) -> Refusal | None:
    if layout.is_finished:
        return Refusal("not_your_turn", FINISHED)
    if seat != layout.shooter:
        return Refusal("not_your_turn", "Only the shooter rolls the dice.")
    if layout.point is None and not layout.player(seat).may_shoot:
        return illegal("The shooter needs a line bet. Bet first.")
    if layout.to_act() != [seat]:
        return Refusal(
            "not_your_turn", "Wait until the others have bet or said that they are ready."
        )
    return None


def _noting_shooter(before: Layout, after: Layout, events: list[Event]) -> Turn[Layout]:
    if after.shooter is not None and after.shooter != before.shooter:
        events = [*events, Shooting(after.shooter)]
    return after, events

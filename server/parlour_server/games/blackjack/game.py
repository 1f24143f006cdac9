"""Blackjack: what a player may do, and may see."""

from msgspec.structs import asdict, replace

from parlour_protocol.games import blackjack as wire
from parlour_protocol.games.blackjack import (
    ABOUT,
    FEWEST_CHIPS,
    HIDDEN,
    MOST_CHIPS,
    Action,
    Insured,
    Move,
    Options,
    Staked,
    View,
)
from parlour_protocol.money import UNIT, chips
from parlour_protocol.refusal import Refusal, illegal
from parlour_server.games.blackjack.cards import VALUE, total
from parlour_server.games.blackjack.dealer import PAYS, Dealer, insurance_net
from parlour_server.games.blackjack.state import HOUSES, Felt, Hand, Player
from parlour_server.games.chance import Chance
from parlour_server.games.interface import Purse, Turn
from parlour_server.games.table import FINISHED, SECONDS_TO_BET, TableGame, required

MOST_HANDS = 4
SECONDS_TO_PLAY = 30


class Blackjack(TableGame[Options, Felt, Move, View]):
    about = ABOUT
    options_type, state_type, move_type = Options, Felt, Move
    minimum, stack = UNIT, FEWEST_CHIPS

    def start(self, options: Options, seats: int, chance: Chance) -> Felt:
        return Felt(options.rules, players=(None,) * seats, remembers_idlers=True)

    def newcomer(self, purse: Purse | None) -> Player:
        return Player() if purse is None else Player(bought_in=True, **asdict(purse))

    def purse(self, state: Felt, seat: int) -> Purse | None:
        return super().purse(state, seat) if state.player(seat).bought_in else None

    def apply(self, state: Felt, seat: int, move: Move, chance: Chance) -> Turn[Felt]:
        if refusal := _why_not(state, seat, move.action):
            raise refusal
        dealer, player = Dealer(state, chance), state.player(seat)
        match move.action:
            case "buy_in":
                stake = _buy_in(required(move.amount, "amount"))
                dealer.change(seat, bought_in=True, balance=stake, stake=stake, **_back(state))
            case "bet":
                bet = _bet(required(move.amount, "amount"), player.balance)
                dealer.change(seat, next_bet=bet, balance=player.balance - bet, **_back(state))
                dealer.events.append(Staked(seat, bet))
            case "insurance":
                premium = player.hands[0].bet // 2 if required(move.take, "take") else 0
                dealer.change(seat, insurance=premium, balance=player.balance - premium)
                dealer.events.append(Insured(seat, premium))
            case "sit_out" | "sit_in":
                dealer.change(seat, sits_out=move.action == "sit_out")
            case _:
                turn = state.turn()
                assert turn is not None
                dealer.play(*turn, move.action)
        return dealer.carry_on()

    def time_out(self, state: Felt, seat: int, chance: Chance) -> Turn[Felt]:
        if state.phase == "betting" and state.is_event:
            return self.apply(state, seat, Move("bet", self.minimum), chance)
        if state.phase == "betting":
            return Dealer(state.changing(seat, sits_out=True), chance).carry_on()
        harmless = Move("insurance", take=False) if state.phase == "insurance" else Move("stand")
        return self.apply(state, seat, harmless, chance)

    def stand_up(self, state: Felt, seat: int, chance: Chance) -> Turn[Felt]:
        dealer, player = Dealer(state, chance), state.player(seat)
        balance = player.balance + (player.next_bet or 0)  # A bet with no cards yet comes back.
        dealer.change(
            seat, gone=True, balance=balance, next_bet=None, insurance=player.insurance or 0
        )
        return dealer.carry_on()

    def is_mid_round(self, state: Felt) -> bool:
        return state.phase != "betting"

    def finish(self, state: Felt) -> Felt:
        after = replace(state, phase="betting", last_round=0)
        for seat, player in state.seated():
            balance = player.balance + self.riding(state, seat)
            after = after.changing(seat, balance=balance, next_bet=None)
            if self.is_mid_round(state):
                after = replace(after.changing(seat, hands=(), insurance=0), dealer=())
        return after

    def riding(self, state: Felt, seat: int) -> int:
        player = state.player(seat)
        if state.phase == "betting":
            return player.next_bet or 0
        return sum(hand.bet for hand in player.hands) + (player.insurance or 0)

    def to_act(self, state: Felt) -> list[int]:
        return state.to_act()

    def patience(self, state: Felt) -> float | None:
        has_bets = any(player.next_bet for _, player in state.seated())
        if state.phase == "betting" and not (has_bets or state.is_event):
            return None
        return SECONDS_TO_PLAY if state.phase == "playing" else SECONDS_TO_BET

    def shared_wait(self, state: Felt) -> tuple[str, int] | None:
        return None if state.phase == "playing" else (state.phase, state.played)

    def view(self, state: Felt, seat: int | None) -> View:
        face_up = state.dealer if state.phase == "betting" else state.dealer[:1]
        can: tuple[Action, ...] = ()
        broke = False
        if seat is not None and (me := state.players[seat]):
            actions: tuple[Action, ...] = (
                "buy_in",
                "bet",
                "insurance",
                *HOUSES[state.rules].plays,
                "sit_out",
                "sit_in",
            )
            can = tuple(action for action in actions if not _why_not(state, seat, action))
            broke = me.broke and not self.riding(state, seat)
        return View(
            rules=state.rules,
            phase=state.phase,
            dealer=face_up if state.phase == "betting" else (*face_up, HIDDEN),
            dealer_total=total(face_up),
            players=tuple(
                None if player is None else _shown(player, state) for player in state.players
            ),
            turn=state.turn(),
            can=can,
            broke=broke,
        )


def _back(felt: Felt) -> dict[str, bool]:
    return {"sits_out": False} if felt.remembers_idlers else {}


def _paid(player: Player, dealer: tuple[str, ...]) -> str:
    if player.net is None or not (player.insurance or len(player.hands) > 1):
        return ""
    nets = {
        f"hand {number}" if len(player.hands) > 1 else "hand": int(hand.bet * PAYS[hand.result])
        for number, hand in enumerate(player.hands, 1)
        if hand.result
    }
    if player.insurance:
        nets["insurance"] = insurance_net(player.insurance, dealer)
    return ", ".join(f"{what} {'+' * (net > 0)}{chips(net)}" for what, net in nets.items())


def _shown(p: Player, felt: Felt) -> wire.Player:
    hands = tuple(
        wire.Hand(hand.cards, hand.bet, total(hand.cards), hand.result) for hand in p.hands
    )
    return wire.Player(
        p.balance,
        p.wins,
        p.losses,
        p.next_bet,
        p.insurance or 0,
        hands,
        p.net,
        _paid(p, felt.dealer),
    )


def _why_not(felt: Felt, seat: int, action: Action) -> Refusal | None:
    player = felt.player(seat)
    if felt.is_finished:
        return Refusal("not_your_turn", FINISHED)
    if action == "sit_out" and felt.is_event:
        return illegal("In an event, everyone bets in each round.")
    if action == "sit_in":
        return None if player.sits_out else illegal("You are not sitting out.")
    if action == "sit_out":
        may = felt.phase == "betting" and player.undecided and len(list(felt.seated())) > 1
        return None if may else illegal("You can sit out in place of a bet, when others play.")
    if action == "buy_in":
        return illegal("You have your chips already.") if player.bought_in else None
    if not player.bought_in:
        return illegal("Choose your chips first.")
    if action == "bet":
        if felt.phase != "betting":
            return Refusal("not_your_turn", "A round is being played. Bet when it is over.")
        if player.next_bet:
            return illegal("Your bet is down. Wait for the deal.")
        return illegal("With less than one chip, your game is over.") if player.broke else None
    if action == "insurance":
        asked = player.insurance is None
        return (
            None if asked else illegal("Insurance is offered once, when the dealer shows an ace.")
        )
    if action not in HOUSES[felt.rules].plays:
        return illegal(f"A {felt.rules} table has no {action}. Hit or stand.")
    turn = felt.turn()
    if turn is None or turn[0] != seat:
        return Refusal("not_your_turn", "It is not your turn to play a hand.")
    rule = (
        None if action in ("hit", "stand") else _rule_against(player, player.hands[turn[1]], action)
    )
    return illegal(rule) if rule else None


def _rule_against(player: Player, hand: Hand, action: Action) -> str | None:
    if len(hand.cards) > 2:
        return f"You may {action} only on your first two cards."
    if action == "surrender":
        return "You may not surrender after a split." if len(player.hands) > 1 else None
    if action == "split" and VALUE[hand.cards[0]] != VALUE[hand.cards[1]]:
        return "You may split only two cards of equal value."
    if action == "split" and len(player.hands) == MOST_HANDS:
        return f"You may split to {MOST_HANDS} hands at most."
    if hand.bet > player.balance:
        balance = chips(player.balance)
        return f"To {action} takes another {chips(hand.bet)}; your balance is {balance}."
    return None


def _buy_in(amount: int) -> int:
    if amount % UNIT or not FEWEST_CHIPS <= amount <= MOST_CHIPS:
        raise illegal(f"Take whole chips, from {chips(FEWEST_CHIPS)} to {chips(MOST_CHIPS)}.")
    return amount


def _bet(amount: int, balance: int) -> int:
    if amount < UNIT or amount % UNIT:
        raise illegal("A bet is a whole number of chips, from 1 up.")
    if amount > balance:
        raise illegal(f"You cannot bet more than your balance of {chips(balance)}.")
    return amount

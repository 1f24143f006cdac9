import random
from fractions import Fraction as F
from itertools import product

import crapssim
import pytest
from crapssim import bet as their
from crapssim.strategy.tools import NullStrategy

from parlour_protocol.games.craps import Move, Options
from parlour_protocol.refusal import Refusal
from parlour_server.games import GAMES
from parlour_server.games.chance import Scripted
from parlour_server.games.interface import Purse

GAME = GAMES["craps"]
DICE = list(product(range(1, 7), repeat=2))
STAKE, RICH = 3000, 10**9


def table(script="", balance=RICH):
    """Each word is a roll's total, or a bet such as place:6, or one taken down such as -field."""
    state = GAME.sit(GAME.start(Options("casino"), 6, None), 0, Purse(balance))
    for word in script.split():
        name, _, number = word.lstrip("-").partition(":")
        if word.isdigit():
            state, _ = roll(state, (int(word) // 2, int(word) - int(word) // 2))
        else:
            move = Move(
                "take_down" if word[0] == "-" else "bet", name, STAKE, int(number or 0) or None
            )
            state, _ = GAME.apply(state, 0, move, None)
    return state


def roll(state, dice):
    return GAME.apply(state, 0, Move("roll"), Scripted(dice))


def expectation(state, name, number):
    """Of one bet, through the real rules. A roll that leaves it as it was is rolled again."""
    total, counted = F(0), 0
    if not state.point and not state.player(0).may_shoot:
        state, _ = GAME.apply(state, 0, Move("bet", "pass", STAKE), None)
    for dice in DICE:
        after, events = roll(state, dice)
        mine = [e for e in events if getattr(e, "bet", None) and e.bet.bet == name]
        if mine and hasattr(mine[0], "net"):
            total += F(mine[0].net, STAKE)
        elif mine or (name.endswith("pass") and after.point != state.point):
            total += expectation(after, name, mine[0].bet.number if mine else number)
        else:
            continue
        counted += 1
    return total / counted


EDGES = {
    "pass": F(7, 495),
    "dont_pass": F(3, 220),
    "pass 4 come": F(7, 495),
    "pass 4 dont_come": F(3, 220),
    "pass 4 field": F(1, 18),
    "pass 4 any_seven": F(1, 6),
}
for point, place in {4: F(1, 15), 5: F(1, 25), 6: F(1, 66)}.items():
    for n in (point, 14 - point):
        other = 9 if n == 5 else 5
        EDGES |= {f"pass {other} place:{n}": place}
        EDGES |= {f"{line} {n} {line}_odds": 0 for line in ("pass", "dont_pass")}
        EDGES |= {f"pass {other} {come} {n} {come}_odds:{n}": 0 for come in ("come", "dont_come")}
        if point != 5:
            EDGES[f"pass 5 hardway:{n}"] = F(1, 9 if point == 4 else 11)


@pytest.mark.parametrize("script", EDGES)
def test_each_edge_is_exact_and_is_the_one_shown(script):
    before, _, last = script.rpartition(" ")
    name, _, number = last.partition(":")
    number = int(number) if number else None
    assert -expectation(table(script), name, number) == EDGES[script]
    offers = GAME.view(table(before), 0).offers
    assert [o.edge for o in offers if (o.bet, o.number) == (name, number)] == [float(EDGES[script])]


def net(script):
    state = table(script)
    return (state.player(0).balance + GAME.riding(state, 0) - RICH) / STAKE


def test_come_odds_are_returned_on_a_come_out_seven():
    made = "pass 4 come 6 come_odds:6 4 pass"
    assert net(f"{made} 7") - net(made) == 1 - 1  # The pass bet wins, and the come bet is lost.
    assert table(f"{made} 7").player(0).bets == ()


def test_a_place_bet_rests_on_the_come_out_stays_up_and_rounds_down():
    assert net("pass place:6 7") == 1 and net("pass place:6 4 6 6") == 2 * 7 / 6
    state, _ = GAME.apply(table("pass 4"), 0, Move("bet", "place", 500, 6), None)
    assert roll(state, (3, 3))[1][1].net == 583


def test_taking_down_a_don_t_bet_takes_its_odds_too():
    state = table("dont_pass 4 dont_pass_odds -dont_pass")
    assert (state.player(0).balance, GAME.to_act(state)) == (RICH, [0])


@pytest.mark.parametrize(
    ("script", "rule"),
    [
        ("come", "once the point is set"),
        ("pass 4 dont_pass", "before the first roll"),
        ("pass 4 dont_pass_odds", "behind a don't pass bet"),
        ("pass 4 come 6 come_odds:8", "behind a come bet on the 8"),
        ("pass 4 pass_odds pass_odds pass_odds pass_odds", "at most 3 times"),
        ("place:7", "4, 5, 6, 8, 9, 10"),
        ("hardway:5", "4, 6, 8, 10"),
        ("field:4", "takes no number"),
        ("horn", "The bets at this table"),
        ("field 7", "needs a line bet"),
        ("pass 4 -pass", "once its point is set"),
        ("pass 4 come 6 -come:6", "once its point is set"),
        ("-field", "no such bet"),
    ],
)
def test_an_illegal_bet_is_refused_with_its_rule_and_not_offered(script, rule):
    with pytest.raises(Refusal, match=rule):
        table(script)
    before, _, last = script.rpartition(" ")
    view = GAME.view(table(before), 0)
    shown = view.removable if last[0] == "-" else view.offers
    assert last.lstrip("-") not in [f"{bet.bet}:{bet.number or ''}".rstrip(":") for bet in shown]


def test_leaving_hands_back_all_but_the_line_and_come_bets():
    state, _ = GAME.stand_up(table("pass 4 pass_odds place:6 come 5"), 0, Scripted([3, 4]))
    assert state.player(0).balance == RICH - 2 * STAKE


def their_bet(name, number, dollars, point):
    simple = {"pass": their.PassLine, "dont_pass": their.DontPass, "come": their.Come}
    simple |= {"dont_come": their.DontCome, "field": their.Field, "any_seven": their.Any7}
    if name.endswith("_odds"):
        return their.Odds(
            simple[name.removesuffix("_odds")], number or point, dollars, name.startswith("dont")
        )
    numbered = {"place": their.Place, "hardway": their.HardWay}
    return numbered[name](number, dollars) if name in numbered else simple[name](dollars)


@pytest.mark.parametrize("seed", range(2))
def test_random_betting_agrees_with_crapssim_after_every_roll(seed):
    dice, state, referee = random.Random(seed), table(), crapssim.Table()
    referee.add_player(bankroll=RICH / 100, strategy=NullStrategy())
    (player,), made = referee.players, set()
    for _ in range(2000):
        while dice.random() < 0.6 or "roll" not in GAME.view(state, 0).can:
            offer = dice.choice([o for o in GAME.view(state, 0).offers if o.most >= STAKE])
            state, _ = GAME.apply(state, 0, Move("bet", offer.bet, STAKE, offer.number), None)
            player.add_bet(their_bet(offer.bet, offer.number, STAKE / 100, state.point))
            made.add(offer.bet)
        thrown = dice.choice(DICE)
        state, _ = roll(state, thrown)
        referee.fixed_run([thrown], verbose=False)
        assert state.player(0).balance == round(player.bankroll * 100)
        assert GAME.riding(state, 0) == round(player.total_bet_amount * 100)
    assert len(made) == 12

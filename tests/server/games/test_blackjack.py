import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from parlour_protocol.games.blackjack import Move, Options
from parlour_protocol.refusal import Refusal
from parlour_server.games import GAMES
from parlour_server.games.blackjack.cards import DECK
from parlour_server.games.chance import Scripted
from parlour_server.games.interface import Purse
from support.blackjack import chips_of, dealt, play_out, stack

ROUNDS = {
    "three aces and a six beat seventeen": ("A T A 7 A 6", "hit hit stand", 100),
    "blackjack pays three to two": ("A 9 K 7", "", 150),
    "two blackjacks tie": ("A A K Q", "decline", 0),
    "an insured blackjack is even money": ("A A K Q", "insure", 100),
    "insurance makes a dealer's blackjack even": ("T A 9 K", "insure", 0),
    "uninsured, a dealer's blackjack wins": ("T A 9 K", "decline", -100),
    "lost insurance, and play goes on": ("T A K 8", "insure stand", 50),
    "the dealer looks under a ten": ("5 K 6 A", "", -100),
    "a bust loses and the dealer draws nothing": ("T 6 6 T K", "hit", -100),
    "twenty-one stands by itself and is no blackjack": ("5 T 6 9 K", "hit", 100),
    "the dealer stands on soft seventeen": ("T 6 8 A", "stand", 100),
    "the dealer draws to sixteen": ("T 6 8 T 3", "stand", -100),
    "the dealer's ace turns hard": ("T 2 8 A T 4", "stand", 100),
    "any standing hand wins on a dealer's bust": ("2 6 3 T K", "stand", 100),
    "a tie returns the bet": ("T T 8 8", "stand", 0),
}


@pytest.mark.parametrize("case", ROUNDS)
def test_a_round(house, case):
    ranks, plays, net = ROUNDS[case]
    ann = dealt(house, ranks)
    play_out(ann, plays)
    assert (ann.view["phase"], chips_of(ann), house.chance.script) == ("betting", 1000 + net, [])
    assert "??" not in ann.view["dealer"] and ann.view["players"][0]["hands"][0]["bet"] == 10_000


def test_half_chips_are_paid(house):
    assert chips_of(dealt(house, "A 9 K 7", bet=1)) == 1001.5


def test_losing_everything_ends_the_game(house):
    ann = dealt(house, "T A 7 9", bet=1000)
    assert ann.view["phase"] == "playing"  # She cannot afford insurance, so is not asked.
    ann.move(action="stand")
    assert ann.view["broke"]
    assert ann.refused("move", move={"action": "buy_in", "amount": 100_000}) == "illegal_move"
    assert ann.ask("leave")["summary"] == {"name": "Ann", "wins": 0, "losses": 1, "balance": 0}


def test_refusals_name_their_rule(house):
    ann = house.guest("Ann")
    ann.ask("create", game="blackjack")

    def refused(rule, **move):
        with pytest.raises(Refusal, match=rule):
            ann.move(**move)

    refused("Choose your chips", action="bet", amount=100)
    for amount in (99_900, 100_050, 100_000_100):
        refused("1,000 to 1,000,000", action="buy_in", amount=amount)
    ann.move(action="buy_in", amount=100_000)
    for amount in (0, -100, 150):
        refused("whole number", action="bet", amount=amount)
    refused("balance of 1,000", action="bet", amount=100_100)
    refused("not your turn", action="hit")
    stack(house, "8 5 8 9")
    ann.move(action="bet", amount=100)
    for action in ("double", "split", "surrender"):
        refused(f"has no {action}", action=action)
    refused("shows an ace", action="insurance", take=True)


def shared(house):
    ann, bob = house.pair("blackjack")
    for guest in (ann, bob):
        guest.move(action="buy_in", amount=100_000)
    return ann, bob


def test_seats_play_in_order_and_an_idle_one_stands(house):
    ann, bob = shared(house)
    stack(house, "T 9 T K 9 7")
    ann.move(action="bet", amount=10_000), bob.move(action="bet", amount=10_000)
    assert bob.refused("move", move={"action": "hit"}) == "not_your_turn"
    house.wait(30)
    bob.move(action="stand")
    assert (chips_of(bob, 0), chips_of(bob, 1)) == (1100, 1100)


def test_the_deal_comes_fifteen_seconds_after_the_first_bet(house):
    ann, bob = shared(house)
    house.wait(3600)
    stack(house, "T 9 T 9")
    ann.move(action="bet", amount=100)
    house.wait(10)
    cat = house.guest("Cat")
    cat.ask("join", room=ann.state["room"]), cat.move(action="buy_in", amount=100_000)
    house.wait(4.9)
    assert bob.view["phase"] == "betting"
    house.wait(0.2)
    assert [len(player["hands"]) for player in bob.view["players"][:2]] == [1, 0]


def test_quitting_at_the_insurance_question_declines_and_the_table_goes_on(house):
    ann, bob = shared(house)
    stack(house, "T T A K 9 7")
    ann.move(action="bet", amount=10_000), bob.move(action="bet", amount=10_000)
    ann.ask("leave")
    play_out(bob, "decline stand")
    ann.ask("join", room=bob.state["room"])
    assert (chips_of(ann, 0), chips_of(ann, 1)) == (1100, 1100)


def test_a_bet_with_no_cards_yet_comes_back_to_a_leaver(house):
    ann, _ = shared(house)
    ann.move(action="bet", amount=10_000)
    assert ann.ask("leave")["summary"]["balance"] == 100_000


def test_no_frame_to_a_newcomer_or_a_watcher_holds_the_hidden_card(house):
    code = dealt(house, "T 9 6 4").state["room"]
    for name, watch in (("Bob", False), ("Cat", True)):
        guest = house.guest(name)
        assert guest.ask("join", room=code, watch=watch)["view"]["dealer"] == ["9S", "??"]
        assert "'4S'" not in str(guest.inbox)


@given(st.lists(st.sampled_from(DECK), min_size=6, max_size=6, unique=True))
def test_nothing_seen_depends_on_the_hidden_card(cards):
    game = GAMES["blackjack"]
    first, up, second, draw, *hidden = cards

    def seen(hole):
        chance = Scripted([first, up, second, hole, draw, *(c for c in DECK if c not in cards)])
        state = game.sit(game.start(Options(), 6, chance), 0, Purse(100_000))
        for move in [
            Move("bet", 100),
            *[Move("insurance", take=True)] * (up[0] == "A"),
            Move("hit"),
        ]:
            state, events = game.apply(state, 0, move, chance)
            if state.phase == "betting":
                return
            yield events, game.view(state, 0), game.view(state, None)

    one, other = (list(seen(hole)) for hole in hidden)
    assume(one and other)
    assert one[: len(other)] == other[: len(one)]

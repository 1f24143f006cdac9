import pytest

from parlour_protocol.refusal import Refusal
from support.blackjack import chips_of, dealt, play_out

ROUNDS = {
    "a double gets one card": ("5 6 6 T 2 K", "double", 200),
    "a double can bust": ("T 6 2 T K", "double", -200),
    "surrender loses half and the dealer draws nothing": ("T T 6 5", "surrender", -50),
    "there is no surrender to a blackjack": ("T T 6 A", "", -100),
    "split hands are settled one by one": ("8 7 8 T K 2 4", "split stand hit stand", 0),
    "a double after a split": ("8 7 8 T 3 K 9", "split double stand", 300),
    "a ten and a king are a pair": ("T 7 K T 9 9", "split stand stand", 200),
    "split aces get one card, and 21 is no blackjack": ("A 7 A T K A", "split", 0),
    "four hands": ("9 7 9 T 9 9 T T T T", "split split stand stand split stand stand", 400),
    "six decks hold more than four of a kind": ("2 T 2 7 2 2 2", "hit hit hit stand", -100),
}


@pytest.mark.parametrize("case", ROUNDS)
def test_a_round(house, case):
    ranks, plays, net = ROUNDS[case]
    ann = dealt(house, ranks, rules="casino")
    play_out(ann, plays)
    assert (ann.view["phase"], chips_of(ann), house.chance.script) == ("betting", 1000 + net, [])


@pytest.mark.parametrize(
    ("ranks", "bet", "plays", "refused", "rule"),
    [
        ("8 7 8 T", 600, "", "split", "balance is 400"),
        ("8 7 8 T", 600, "", "double", "balance is 400"),
        ("8 7 9 T", 100, "", "split", "equal value"),
        ("2 7 3 T 4", 100, "hit", "double", "first two cards"),
        ("2 7 3 T 4", 100, "hit", "surrender", "first two cards"),
        ("8 7 8 T 2 2", 100, "split", "surrender", "after a split"),
        ("8 7 8 T 8 2 8 2 8 2", 100, "split split split", "split", "4 hands"),
    ],
)
def test_an_illegal_action_is_refused_with_its_rule_and_not_offered(
    house, ranks, bet, plays, refused, rule
):
    ann = dealt(house, ranks, bet, rules="casino")
    play_out(ann, plays)
    assert refused not in ann.view["can"]
    with pytest.raises(Refusal, match=rule):
        ann.move(action=refused)


# Six decks, the dealer stands on soft 17, double after a split, late surrender. Dealer 2 to ace.
CHART = {
    "5 3": "HHHHHHHHHH",
    "5 4": "HDDDDHHHHH",
    "5 5": "DDDDDDDDHH",
    "6 5": "DDDDDDDDDH",
    "9 3": "HHSSSHHHHH",
    "T 2": "HHHSSHHHHH",  # The ten in the hand is one fewer to bust on.
    "T 3": "SSSSSHHHHH",
    "T 5": "SSSSSHHHUH",
    "T 6": "SSSSSHHUUU",
    "T 7": "SSSSSSSSSS",
    "A 2": "HHHDDHHHHH",
    "A 4": "HHDDDHHHHH",
    "A 6": "HDDDDHHHHH",
    "A 7": "DDDDDSSHHH",
    "A 8": "SSSSSSSSSS",
    "2 2": "PPPPPPHHHH",
    "4 4": "HHHPPHHHHH",
    "6 6": "PPPPPHHHHH",
    "7 7": "PPPPPPHHHH",
    "8 8": "PPPPPPPPPP",
    "9 9": "PPPPPSPPSS",
    "T T": "SSSSSSSSSS",
    "A A": "PPPPPPPPPP",
}
LETTERS = {"hit": "H", "stand": "S", "double": "D", "split": "P", "surrender": "U"}


def test_the_hints_are_basic_strategy(build_house):
    house = build_house(sign_ins_a_minute=0)

    def hinted(hand, up):
        ann = dealt(house, f"{hand[0]} {up} {hand[2]} 7", rules="casino")
        play_out(ann, "decline" * (up == "A"))
        return LETTERS[ann.ask("hint")["move"]["action"]]

    assert {hand: "".join(hinted(hand, up) for up in "23456789TA") for hand in CHART} == CHART

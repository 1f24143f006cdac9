"""At both tables: a player's money changes only by what the events say was won or lost."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour_protocol.refusal import Refusal
from support.moves import candidate
from support.random_play import over_the_wire, set_up

TABLES = [(name, rules) for name in ("craps", "blackjack") for rules in ("classic", "casino")]


@pytest.mark.parametrize(("name", "rules"), TABLES)
@settings(max_examples=30)
@given(seed=st.integers(0, 2**32))
def test_money_is_conserved_as_people_play_idle_and_leave(name, rules, seed):
    book, seats, chance = set_up(name, {"rules": rules}, seed)
    game, dice = book.game, random.Random(seed)

    def worth(seat):
        return book.state.player(seat).balance + game.riding(book.state, seat)

    expected = [worth(seat) for seat in range(seats)]
    for _ in range(300):
        seat, fate, move = dice.randrange(seats), dice.random(), None
        if book.state.player(seat).gone:
            act = "sit"
        elif fate < 0.1:
            act = "time_out" if seat in game.to_act(book.state) and fate < 0.07 else "stand_up"
        else:
            act, move = "move", candidate(name, over_the_wire(game.view(book.state, seat)), dice)
        try:
            _, events = book.write(act, seat, move, chance)
        except Refusal:
            continue
        if move and move["action"] == "buy_in":
            expected[seat] += move["amount"]
        for event in events:
            if hasattr(event, "net"):
                expected[event.seat] += event.net
        assert [worth(seat) for seat in range(seats)] == expected
        assert all(player.balance >= 0 for _, player in book.state.seated())
        assert not any(book.state.player(seat).gone for seat in game.to_act(book.state))

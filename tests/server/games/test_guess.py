import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from parlour_protocol.games.guess import Move, Options
from parlour_server.games import GAMES
from parlour_server.games.chance import Scripted


def solo(house, secret, **options):
    house.chance.script = [secret]
    ann = house.guest("Ann")
    ann.ask("create", game="guess", options=options)
    return ann


def race(house, secret, seats=("me", "open")):
    house.chance.script = [secret]
    return house.pair("guess", seats=list(seats))


def test_the_range_shrinks_to_the_number(house):
    ann = solo(house, 37)
    assert (ann.view["tries_left"], ann.view["secret"]) == (7, None)
    assert [ann.move(number=n)["view"]["between"] for n in (50, 25)] == [[1, 49], [26, 49]]
    state = ann.move(number=37)
    assert [guess["answer"] for guess in ann.view["guesses"]] == ["high", "low", "correct"]
    assert (state["winners"], state["reason"], ann.view["secret"]) == ([0], "won", 37)


def test_a_repeated_or_outside_guess_costs_no_try(house):
    ann = solo(house, 100, tries=2)
    ann.move(number=1)
    assert {ann.refused("move", move={"number": n}) for n in (1, 0, 101)} == {"illegal_move"}
    assert ann.refused("move", move={"number": 1.5}) == "bad_message"
    state = ann.move(number=2)
    assert (state["winners"], state["reason"], ann.view["secret"]) == ([], "out_of_tries", 100)


@pytest.mark.parametrize(
    ("low", "high", "tries"), [(5, 5, 1), (1, 7, 3), (1, 8, 4), (-(10**9), 10**9, 31)]
)
def test_the_default_tries_are_just_enough_for_halving(house, low, high, tries):
    assert solo(house, high, low=low, high=high).view["tries"] == tries


@pytest.mark.parametrize(
    "options", [{"low": 101}, {"high": 10**9 + 1}, {"tries": 0}, {"tries": 101}, {"low": "1"}]
)
def test_bad_options(house, options):
    assert house.guest("Ann").refused("create", game="guess", options=options) == "bad_options"


def test_the_fewest_tries_win_whoever_is_first_and_a_tie_is_shared(house):
    ann, bob = race(house, 10)
    ann.move(number=50)
    assert ann.move(number=10)["view"]["secret"] is None
    assert (bob.view["used"], bob.view["guesses"], bob.view["between"]) == ([2, 0], [], [1, 100])
    assert bob.move(number=10)["winners"] == [1]
    house.chance.script = [3]
    ann.ask("rematch"), bob.ask("rematch"), ann.move(number=3)
    assert bob.move(number=3)["winners"] == [0, 1]


def test_no_one_is_hurried_until_another_person_has_finished(house):
    ann, bob = race(house, 10, ["me", "open", "ai:hard"])
    house.wait(3600)
    assert ann.state["to_act"] == [0, 1]
    assert ann.move(number=10)["time_left"] == [None, 30, None]
    house.wait(30)
    assert 0 in bob.state["winners"]


def test_a_race_goes_on_without_someone_who_leaves(house):
    ann, bob = race(house, 10)
    bob.ask("leave")
    state = ann.move(number=10)
    assert (state["winners"], state["seats"][1], state["lineup"]) == ([0], None, ["Ann", "Bob"])


@given(
    st.integers(1, 100), st.integers(1, 100), st.lists(st.integers(1, 100), unique=True, max_size=6)
)
def test_nothing_seen_depends_on_the_secret_but_one_s_own_answers(one, other, numbers):
    assume(one not in numbers and other not in numbers)
    same_answers = all((n > one) == (n > other) for n in numbers)
    game = GAMES["guess"]

    def seen(secret):
        state = game.start(Options(), 2, Scripted([secret]))
        for number in numbers:
            state, events = game.apply(state, 0, Move(number), None)
            yield events, [game.view(state, seat) for seat in (None, 1, *[0] * same_answers)]

    assert list(seen(one)) == list(seen(other))

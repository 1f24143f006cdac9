"""What every game must do, checked by seeded random play."""

import random

import msgspec
import pytest
from msgspec import defstruct

from parlour_protocol.refusal import Refusal
from parlour_server.ai import OPPONENTS
from parlour_server.ai.opponent import Mind
from parlour_server.games import GAMES
from parlour_server.games.interface import Contest, Table
from parlour_server.rooms.model.options import read_options
from parlour_server.rooms.model.step_log import Step, StepLog
from support.random_play import VARIANTS, over_the_wire, play, set_up

every_game = pytest.mark.parametrize(("name", "options"), VARIANTS, ids=str)


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_the_description_agrees_with_the_rules(game):
    about, defaults = game.about, msgspec.structs.asdict(game.options_type())
    assert (about.kind == "table") == isinstance(game, Table)
    assert len(about.sides) == about.seats[1] and about.rules
    assert [option.name for option in about.options] == list(defaults)
    for option in about.options:
        assert defaults[option.name] is None or str(defaults[option.name]) == option.default
        assert option.choices[:1] in ((), (option.default,))


@every_game
def test_a_game_waits_for_someone_until_it_has_an_outcome(name, options):
    for seed in range(25):
        for book, seats in play(name, options, seed):
            to_act, outcome = book.game.to_act(book.state), book.game.outcome(book.state)
            assert set(to_act) <= set(range(seats))
            if isinstance(book.game, Contest):
                assert bool(to_act) != bool(outcome)
                assert outcome is None or set(outcome.winners) <= set(range(seats))
            else:
                assert outcome is None


@every_game
def test_states_are_immutable_and_survive_storage_and_views_the_wire(name, options):
    for seed in range(5):
        for book, seats in play(name, options, seed):
            game, state = book.game, book.state
            stored = msgspec.msgpack.decode(msgspec.msgpack.encode(state))
            assert hash(msgspec.convert(stored, game.state_type)) == hash(state)
            for seat in (None, *range(seats)):
                view = game.view(state, seat)
                assert msgspec.convert(over_the_wire(view), type(view)) == view


@every_game
def test_the_stored_steps_replay_to_the_same_state(name, options):
    for seed in range(10):
        *_, (book, _) = play(name, options, seed)
        copy = StepLog(book.checkpoint, book.checkpoint, 0)
        for step in book.steps:
            stored = msgspec.msgpack.decode(msgspec.msgpack.encode(step), type=Step)
            copy, _ = copy.replayed(book.game, stored)
        assert copy.state == book.state


@every_game
@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_the_ai_always_has_a_legal_move(name, options, level):
    if name not in OPPONENTS:
        pytest.skip("it has no AI")
    for seed in range(4):
        book, _, chance = set_up(name, options, seed)
        mind = Mind(level, random.Random(seed), seconds=0.002)
        while len(book.steps) < 200 and (to_act := book.game.to_act(book.state)):
            seat = mind.random.choice(to_act)
            move = OPPONENTS[name].choose(book.game.view(book.state, seat), seat, mind)
            book.write("move", seat, move, chance)
        assert book.game.outcome(book.state) or isinstance(book.game, Table)


def test_an_option_that_is_any_string_to_its_type_is_held_to_its_choices(monkeypatch):
    monkeypatch.setattr(GAMES["craps"], "options_type", defstruct("Options", [("rules", str)]))
    with pytest.raises(Refusal, match="one of: classic, casino"):
        read_options(GAMES["craps"], {"rules": "posh"})

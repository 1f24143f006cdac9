"""Seeded random play of any game, through its rules alone."""

import random

import msgpack
import msgspec

from parlour_protocol.refusal import Refusal
from parlour_server.games import GAMES
from parlour_server.games.interface import Table
from parlour_server.rooms.model.step_log import StepLog
from support.house import Seeded
from support.moves import candidate

VARIANTS = [(name, {}) for name in GAMES]
VARIANTS += [
    (name, {option.name: choice})
    for name, game in GAMES.items()
    for option in game.about.options
    for choice in option.choices[1:]
]


class Book:
    """A game, and its log so far."""

    def __init__(self, game, state):
        self.game, self.log = game, StepLog(state, state, 0)

    def __getattr__(self, name):
        return getattr(self.log, name)

    def write(self, act, seat, detail, chance):
        self.log, events = self.log.after(self.game, act, seat, detail, chance)
        return self.log.state, events


def over_the_wire(value):
    return msgpack.unpackb(msgpack.packb(msgspec.to_builtins(value)))


def set_up(name, options, seed):
    game, chance = GAMES[name], Seeded(seed)
    seats = chance.random.choice(game.seats)
    options = msgspec.convert(options, game.options_type)
    book = Book(game, game.start(options, 6 if isinstance(game, Table) else seats, chance))
    if isinstance(game, Table):
        for seat in range(seats):
            book.write("sit", seat, None, chance)
    return book, seats, chance


def play(name, options, seed, steps=120):
    """Yields the book after each step. Refused moves are checked on the way."""
    book, seats, chance = set_up(name, options, seed)
    game, dice = book.game, random.Random(seed)
    while len(book.steps) < steps and (to_act := game.to_act(book.state)):
        before = book.state
        if dice.random() < 0.002 or (isinstance(game, Table) and dice.random() < 0.01):
            book.write("time_out", dice.choice(to_act), None, chance)
        else:
            seat = dice.choice([*to_act, *to_act, dice.randrange(seats)])
            move = candidate(name, over_the_wire(game.view(before, seat)), dice)
            try:
                _, events = book.write("move", seat, move, chance)
            except Refusal as refusal:
                assert refusal.code in ("illegal_move", "not_your_turn")
                assert refusal.message.endswith(".") and book.state is before
                continue
            assert all("type" in event for event in over_the_wire(events))
        yield book, seats

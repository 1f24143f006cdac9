"""The forms that set up a game: a short one for solo play, and a full one for a room."""

from collections.abc import Callable
from typing import Any

from parlour_client.games import GAMES
from parlour_client.games.setup import LEVELS, Setup, ai, solo_seats
from parlour_client.games.words import Words
from parlour_client.numbers import read_whole
from parlour_client.screens.context import Visit
from parlour_client.ui.field import Field
from parlour_client.ui.form import Choice, Entry, Form, FormLine
from parlour_protocol.requests import Who

_SIDES = {
    "x": "X, who begins",
    "o": "O",
    "both": "Both: two people, one keyboard",
    "watch": "Neither: watch AI against AI",
}
_SITTERS: dict[Who | None, str] = {"me": "Me", "open": "Open, for a friend"}
_SITTERS |= {ai(level): f"{level.title()} AI" for level in LEVELS}


class _Options:
    """A game's own options, as lines of a form."""

    def __init__(self, words: Words[Any]) -> None:
        self._options = words.options
        self.lines: list[FormLine] = [
            Choice(
                option.label, {choice: choice.title() for choice in option.choices}, option.blank
            )
            if option.choices
            else Entry(option.label, Field(placeholder=option.blank, longest=30))
            for option in words.options
        ]

    def read(self) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for option, line in zip(self._options, self.lines, strict=True):
            typed = line.field.text.strip() if isinstance(line, Entry) else line.value
            try:
                values |= {option.name: option.read(typed)} if typed else {}
            except ValueError as error:
                raise ValueError(f"{option.label}: {error}") from None
        return values


class SoloForm(Form):
    def __init__(self, words: Words[Any]) -> None:
        super().__init__(words.title, "start", self._form_lines)
        self._words = words
        self._options = _Options(words)
        self._side = Choice("Play as", _SIDES, "x")
        self._company = Choice("AI players", {n: str(n or "None") for n in range(6)}, 0)
        self._level = Choice("AI level", {level: level.title() for level in LEVELS}, "hard")

    def setup(self) -> Setup:
        seats = solo_seats(self._words, self._side.value, self._level.value, self._company.value)
        return Setup(self._words.name, seats, self._options.read())

    def _form_lines(self) -> list[FormLine]:
        if self._words.kind == "board":
            return [self._side] if self._side.value == "both" else [self._side, self._level]
        return [self._company, *[self._level] * bool(self._company.value), *self._options.lines]


class RoomForm(Form):
    def __init__(self, games: list[str]) -> None:
        super().__init__("New room", "make the room", self._form_lines)
        self._game = Choice("Game", {name: GAMES[name].title for name in games}, games[0])
        self._options = {name: _Options(GAMES[name]) for name in games}
        self._seats = {name: _seat_lines(GAMES[name]) for name in games}
        self._clock = Entry("Seconds a move", Field(placeholder="no clock", longest=10))
        self._hints = Choice("Hints", {False: "Only when playing alone", True: "Allowed"}, False)
        self._private = Choice("Private", {False: "No", True: "Yes: only with its code"}, False)

    def setup(self) -> Setup:
        game = self._game.value
        seats = [line.value for line in self._seat_lines() if line.value]
        clock = read_whole(self._clock.field.text) if self._clock.field.text.strip() else None
        return Setup(
            game, seats, self._options[game].read(), self._private.value, clock, self._hints.value
        )

    def _seat_lines(self) -> list[Choice[Who | None]]:
        """Up to the first seat that is left out."""
        lines = self._seats[self._game.value]
        return lines[: next((i + 1 for i, line in enumerate(lines) if not line.value), None)]

    def _form_lines(self) -> list[FormLine]:
        options = self._options[self._game.value].lines
        return [self._game, *options, *self._seat_lines(), self._private, self._clock, self._hints]


def _seat_lines(words: Words[Any]) -> list[Choice[Who | None]]:
    def line(seat: int, who: Who | None, sitters: dict[Who | None, str]) -> Choice[Who | None]:
        return Choice(f"Seat {words.side(seat)}", sitters, who)

    if words.kind == "board":
        return [line(0, "me", _SITTERS), line(1, "open", _SITTERS)]
    table = words.kind == "table"
    others: dict[Who | None, str] = {None: "Open, as are the rest" if table else "None"}
    others |= {who: text for who, text in _SITTERS.items() if who != "me"}
    if table:
        del others["open"]
    rest = [line(seat, "open" if seat == 1 and not table else None, others) for seat in range(1, 6)]
    return [line(0, "me", _SITTERS), *rest]


async def fill_in(visit: Visit, form: Form, setup: Callable[[], Setup]) -> bool:
    """Show a form until the server has made its room, or the player backs out."""
    while await visit.context.shell.show(form):
        try:
            wanted = setup()
        except ValueError as error:
            form.complain(str(error))
            continue
        if await visit.attempt(form, wanted.create(visit.connection)):
            return True
    return False

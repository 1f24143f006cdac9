"""The forms that set up a game: a short one for solo play, and a full one for a room."""

from collections.abc import Mapping
from typing import Any

from parlour_client.games.numbers import read_whole
from parlour_client.screens.visit_screen import attempt
from parlour_client.ui.field import Field
from parlour_client.ui.form import Choice, Entry, Form, FormLine
from parlour_client.ui.shell import Shell
from parlour_client.visit.setup import Setup, ai, read_option, solo_seats, solo_sides, usual_level
from parlour_client.visit.visit import Visit
from parlour_protocol.description import Description
from parlour_protocol.requests import Who

Sitters = dict[Who | None, str]


class OptionLines:
    """A game's own options, as lines of a form."""

    def __init__(self, about: Description) -> None:
        self._options = about.options
        self.lines: list[FormLine] = [
            Choice(option.label, {c: c.capitalize() for c in option.choices}, option.choices[0])
            if option.choices
            else Entry(option.label, Field(placeholder=option.default, longest=30))
            for option in about.options
        ]

    def read(self) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for option, line in zip(self._options, self.lines, strict=True):
            typed = line.field.text.strip() if isinstance(line, Entry) else line.value
            try:
                if typed and typed != option.default:
                    values[option.name] = read_option(option, typed)
            except ValueError as error:
                raise ValueError(f"{option.label}: {error}") from None
        return values


class SoloForm(Form):
    def __init__(self, about: Description) -> None:
        super().__init__(about.title, "start", self._form_lines)
        self._about = about
        self._options = OptionLines(about)
        sides = solo_sides(about) if about.kind == "board" else {"": ""}
        self._side = Choice("Play as", sides, next(iter(sides)))
        counts = range(about.seats[1] if about.levels else 1)
        self._company = Choice("AI players", {n: str(n or "None") for n in counts}, 0)
        levels = {level: level.title() for level in about.levels}
        self._level = Choice("AI level", levels, usual_level(about))

    def setup(self) -> Setup:
        seats = solo_seats(self._about, self._side.value, self._level.value, self._company.value)
        return Setup(self._about.name, seats, self._options.read())

    def _form_lines(self) -> list[FormLine]:
        if self._about.kind == "board":
            return [self._side, *[self._level] * (self._side.value != "both"), *self._options.lines]
        return [self._company, *[self._level] * bool(self._company.value), *self._options.lines]


class RoomForm(Form):
    def __init__(self, games: Mapping[str, Description]) -> None:
        super().__init__("New room", "make the room", self._form_lines)
        self._game = Choice("Game", {name: games[name].title for name in games}, next(iter(games)))
        self._options = {name: OptionLines(about) for name, about in games.items()}
        self._seats = {name: _seat_lines(about) for name, about in games.items()}
        self._clock = Entry("Seconds a move", Field(placeholder="no clock", longest=10))
        self._hints = Choice("Hints", {False: "Only when playing alone", True: "Allowed"}, False)
        self._private = Choice("Private", {False: "No", True: "Yes: only with its code"}, False)

    def setup(self) -> Setup:
        game = self._game.value
        seats = [line.value for line in self._seat_lines() if line.value]
        clock = read_whole(self._clock.field.text) if self._clock.field.text.strip() else None
        options = self._options[game].read()
        return Setup(game, seats, options, self._private.value, clock, self._hints.value)

    def _seat_lines(self) -> list[Choice[Who | None]]:
        """Up to the first seat that is left out."""
        lines = self._seats[self._game.value]
        return lines[: next((i + 1 for i, line in enumerate(lines) if not line.value), None)]

    def _form_lines(self) -> list[FormLine]:
        options = self._options[self._game.value].lines
        return [self._game, *options, *self._seat_lines(), self._private, self._clock, self._hints]


def _seat_lines(about: Description) -> list[Choice[Who | None]]:
    anyone: Sitters = {"me": "Me", "open": "Open, for a friend"}
    anyone |= {ai(level): f"{level.title()} AI" for level in about.levels}
    others = anyone
    if about.kind != "board":
        others = {None: "Open, as are the rest" if about.kind == "table" else "None"}
        left_out = ("me", "open") if about.kind == "table" else ("me",)
        others |= {who: text for who, text in anyone.items() if who not in left_out}
    plan: list[Who | None] = ["me", None if about.kind == "table" else "open"]
    return [
        Choice(f"Seat {side}", others if seat else anyone, plan[seat] if seat < 2 else None)
        for seat, side in enumerate(about.sides)
    ]


async def fill_in(shell: Shell, visit: Visit, form: SoloForm | RoomForm) -> bool:
    """Show a form until the server has made its room, or the player backs out."""
    while await shell.show(form):
        try:
            wanted = form.setup()
        except ValueError as error:
            form.complain(str(error))
            continue
        if await attempt(shell, visit, form, wanted.create(visit.connection)):
            return True
    return False

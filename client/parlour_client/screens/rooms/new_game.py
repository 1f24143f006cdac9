"""The forms that set up a game: solo, in a room, by a challenge, or as a tournament."""

from collections.abc import Awaitable, Mapping
from contextlib import suppress
from typing import Any, cast

from parlour_client.net.connection import Connection
from parlour_client.screens.visit_screen import attempt
from parlour_client.ui.field import Field
from parlour_client.ui.form import Choice, Entry, Form, FormLine
from parlour_client.ui.shell import Shell
from parlour_client.visit.setup import (
    Setup,
    ai,
    read_option,
    solo_seats,
    solo_sides,
)
from parlour_client.visit.visit import Visit
from parlour_protocol.description import Description, ai_name
from parlour_protocol.numbers import read_whole
from parlour_protocol.phrases import counted, phrase
from parlour_protocol.replies import Challenge, State, Tournament
from parlour_protocol.requests import Format, Who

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
        self._level = Choice("AI level", about.ladder(), about.usual_level)

    def request(self, connection: Connection) -> Awaitable[State]:
        seats = solo_seats(self._about, self._side.value, self._level.value, self._company.value)
        return Setup(self._about.name, seats, self._options.read()).create(connection)

    def _form_lines(self) -> list[FormLine]:
        if self._about.kind == "board":
            return [self._side, *[self._level] * (self._side.value != "both"), *self._options.lines]
        return [self._company, *[self._level] * bool(self._company.value), *self._options.lines]


class TermsForm(Form):
    """A game, its options and its clock."""

    def __init__(
        self, title: str, send: str, games: Mapping[str, Description], usual_clock: str = "no clock"
    ) -> None:
        super().__init__(title, send, self._form_lines)
        self._game = Choice("Game", {name: games[name].title for name in games}, next(iter(games)))
        self._options = {name: OptionLines(about) for name, about in games.items()}
        self._clock = Entry("Seconds a move", Field(placeholder=usual_clock, longest=10))
        self._games = games
        slow = {days: f"Slow: {counted(days, 'day')} a move" for days in (1, 2, 3, 7, 14)}
        self._days = Choice[int | None]("Pace", {None: "Live"} | slow, None)

    def _pace_lines(self) -> list[FormLine]:
        if self._games[self._game.value].kind != "board":
            return [self._clock]
        return [self._days] if self._days.value else [self._clock, self._days]

    def _paced_terms(self) -> dict[str, Any]:
        is_live = self._clock in self._pace_lines()
        return self._terms() | ({} if is_live else {"clock": None, "days": self._days.value})

    def _terms(self) -> dict[str, Any]:
        return {"options": self._options[self._game.value].read(), "clock": _number(self._clock)}

    def _form_lines(self) -> list[FormLine]:
        return [self._game, *self._options[self._game.value].lines, *self._pace_lines()]


class ChallengeForm(TermsForm):
    def __init__(self, games: Mapping[str, Description], name: str, is_here: bool = True) -> None:
        super().__init__(f"Challenge {name}", "send the challenge", games)
        self._name = name
        self._days.value = None if is_here else 7

    def request(self, connection: Connection) -> Awaitable[Challenge]:
        return connection.challenge(self._name, self._game.value, **self._paced_terms())


class TournamentForm(TermsForm):
    def __init__(self, games: Mapping[str, Description]) -> None:
        games = {name: about for name, about in games.items() if about.formats}
        super().__init__("New tournament", "open it for entries", games, "30")
        self._formats = {
            name: Choice(
                "Format",
                {f: phrase(f"tournament.format.{f}") for f in about.formats},
                next(iter(about.formats)),
            )
            for name, about in games.items()
        }
        self._lengths = {
            "timed": Entry("Minutes", Field(placeholder="30", longest=10)),
            "rounds": Entry("Rounds", Field(placeholder="30", longest=10)),
        }
        self._start = Entry("Start in (min)", Field(placeholder="when I say", longest=10))

    def remark(self) -> str:
        about, format = self._games[self._game.value], self._formats[self._game.value].value
        if format == "timed":
            return ""
        minutes = about.formats[format]
        with suppress(ValueError):
            if format in self._lengths and (length := _number(self._lengths[format])):
                minutes = length * about.minutes
        return phrase("tournament.length", minutes=round(minutes))

    def request(self, connection: Connection) -> Awaitable[Tournament]:
        format, start = self._formats[self._game.value].value, _number(self._start)
        length = _number(self._lengths[format]) if format in self._lengths else None
        terms: dict[str, Any] = self._terms() | {"starts_in": start and 60 * start}
        terms |= {"seconds": length and 60 * length} if format == "timed" else {"rounds": length}
        return connection.organise(self._game.value, cast(Format, format), **terms)

    def _form_lines(self) -> list[FormLine]:
        format, options = self._formats[self._game.value], self._options[self._game.value].lines
        length = [self._lengths[format.value]] if format.value in self._lengths else []
        rules = [line for line in options if line.label != "Practice seed"]
        return [self._game, format, *length, *rules, self._clock, self._start]


def _number(entry: Entry) -> int | None:
    return read_whole(entry.field.text) if entry.field.text.strip() else None


class RoomForm(TermsForm):
    def __init__(self, games: Mapping[str, Description]) -> None:
        super().__init__("New room", "make the room", games)
        self._seats = {name: _seat_lines(about) for name, about in games.items()}
        self._hints = Choice("Hints", {False: "Only when playing alone", True: "Allowed"}, False)
        self._private = Choice("Private", {False: "No", True: "Yes: only with its code"}, False)

    def request(self, connection: Connection) -> Awaitable[State]:
        return connection.create(
            self._game.value,
            seats=[line.value for line in self._seat_lines() if line.value],
            private=self._private.value,
            hints=self._hints.value,
            **self._paced_terms(),
        )

    def _seat_lines(self) -> list[Choice[Who | None]]:
        """Up to the first seat that is left out."""
        lines = self._seats[self._game.value]
        return lines[: next((i + 1 for i, line in enumerate(lines) if not line.value), None)]

    def _form_lines(self) -> list[FormLine]:
        options = self._options[self._game.value].lines
        seats, pace = self._seat_lines(), self._pace_lines()
        return [self._game, *options, *seats, self._private, *pace, self._hints]


def _seat_lines(about: Description) -> list[Choice[Who | None]]:
    anyone: Sitters = {"me": "Me", "open": "Open, for a friend"}
    anyone |= {ai(level): ai_name(level) for level in about.levels}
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


async def fill_in(
    shell: Shell, visit: Visit, form: SoloForm | RoomForm | ChallengeForm | TournamentForm
) -> object:
    """Show a form until the server agrees to it, and give the answer. None for backing out."""
    while await shell.show(form):
        try:
            request = form.request(visit.connection)
        except ValueError as error:
            form.complain(str(error))
            continue
        if answer := await attempt(shell, visit, form, request):
            return answer
    return None

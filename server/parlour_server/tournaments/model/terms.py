"""What an organiser can ask for: a format, its length, its start, and more of it."""

from typing import Any

from parlour_protocol import requests as ask
from parlour_protocol.phrases import counted
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Extension
from parlour_server.games.interface import AnyGame, Hunt, Table
from parlour_server.tournaments.model import round_robin, timed
from parlour_server.tournaments.model.record import Record, Tournament

USUAL_CLOCK, LONGEST_CLOCK = 30, 24 * 60 * 60
USUAL_SECONDS, FEWEST_SECONDS, MOST_SECONDS = 30 * 60, 10, 12 * 60 * 60
USUAL_ROUNDS, MOST_ROUNDS = 30, 200
LATEST_START = 7 * 24 * 60 * 60
# Of a dozen people, in a row: four ties of two or three games, or two games against each other.
_GAMES_FOR_A_DOZEN = {"knockout": 10, "round_robin": 22}


def formats(game: AnyGame) -> dict[str, float]:
    """The usual one first. See `Description.formats`."""
    minutes = game.about.minutes
    if not game.two_sided:
        return {"rounds": USUAL_ROUNDS * minutes} if isinstance(game, Table | Hunt) else {}
    return {"timed": USUAL_SECONDS / 60} | {f: n * minutes for f, n in _GAMES_FOR_A_DOZEN.items()}


def read_terms(game: AnyGame, request: ask.Organise, date: float) -> dict[str, Any]:
    """The fields of a record."""
    format, terms = request.format, dict[str, Any](clock=request.clock or USUAL_CLOCK)
    if format not in (offered := formats(game)):
        raise _bad(f"The formats for {game.name} are: {', '.join(offered) or 'none'}.")
    if request.seconds is not None and format != "timed":
        raise _bad("Only a timed tournament has a set time.")
    if request.rounds is not None and format != "rounds":
        raise _bad("Only an event of rounds has a set number of them.")
    if format == "timed":
        terms["seconds"] = _seconds(USUAL_SECONDS if request.seconds is None else request.seconds)
    if format == "rounds":
        terms["rounds"] = _rounds(USUAL_ROUNDS if request.rounds is None else request.rounds)
    if request.starts_in is not None:
        if not 0 <= request.starts_in <= LATEST_START:
            raise _bad("A start can be announced up to seven days ahead.")
        terms["starts_at"] = date + request.starts_in
    return terms


def extensions(record: Record) -> list[Extension]:
    if record.format == "timed":
        return [Extension(f"Add {minutes} minutes", seconds=60 * minutes) for minutes in (5, 15)]
    if record.format == "rounds":
        return [Extension(f"Add {counted(count, 'round')}", rounds=count) for count in (1, 5)]
    again = [Extension("Add two games for each pair", rounds=1)] * (record.format == "round_robin")
    return [*again, Extension("Add 15 s a move, for later games", seconds=15)]


def extend(tournament: Tournament, seconds: float | None, rounds: int | None) -> Tournament:
    record = tournament.record
    if (seconds is None) == (rounds is None) or not (seconds or rounds or 0) > 0:
        raise _bad("Give how many seconds to add, or how many rounds.")
    if seconds and record.format == "timed":
        return tournament.with_record(seconds=_seconds(record.seconds + seconds))
    if seconds:
        if record.clock + seconds > LONGEST_CLOCK:
            raise _bad("A clock gives at most a day.")
        return tournament.with_record(clock=record.clock + seconds)
    if rounds and record.format == "rounds":
        return tournament.with_record(rounds=_rounds(record.rounds + rounds))
    if record.format != "round_robin" or rounds != 1 or record.status != "playing":
        raise _bad("Rounds can be added to an event of rounds, and one to a running round robin.")
    if len((longer := round_robin.with_another_cycle(tournament)).pairings) > timed.MOST_GAMES:
        raise _bad(f"A tournament has at most {timed.MOST_GAMES:,} games.")
    return longer


def _seconds(seconds: float) -> float:
    if not FEWEST_SECONDS <= seconds <= MOST_SECONDS:
        raise _bad(f"A timed tournament lasts from {FEWEST_SECONDS} seconds to twelve hours.")
    return seconds


def _rounds(rounds: int) -> int:
    if not 1 <= rounds <= MOST_ROUNDS:
        raise _bad(f"An event has 1 to {MOST_ROUNDS} rounds.")
    return rounds


def _bad(why: str) -> Refusal:
    return Refusal("bad_options", why)

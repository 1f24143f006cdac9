"""PARLOUR_SEEDS chooses the seeds, as 17 or 0-499, and PARLOUR_STEPS the steps for each."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from msgspec.structs import replace

from parlour_server.core.outbox import Outbox
from parlour_server.games.blackjack.game import Blackjack
from parlour_server.games.guess import NumberGuessing
from parlour_server.results.model import elo
from parlour_server.rooms.ai_turns import AiTurns
from parlour_server.rooms.model import play
from parlour_server.rooms.saving import RoomStorage
from parlour_server.tournaments.formats.pairs import Pairs
from parlour_server.tournaments.model.record import Tournament
from simulation.person import FOCUSES
from simulation.world import simulate

SEEDS = os.environ.get("PARLOUR_SEEDS", "0-2")
ENDS = [int(end) for end in SEEDS.split("-")]
STEPS = int(os.environ.get("PARLOUR_STEPS", "2000"))


@pytest.mark.timeout(120 + STEPS / 100)
@pytest.mark.parametrize("seed", range(ENDS[0], ENDS[-1] + 1))
def test_nothing_goes_wrong(tmp_path, seed):
    simulate(tmp_path / "db", seed, STEPS)


def test_it_reaches_every_kind_of_request_and_of_trouble(tmp_path):
    wanted = {
        "restart",
        "power cut",
        "drop",
        "jump",
        "not_saved",
        "tournament game",
        "champion",
        "timed won",
        "rounds won",
        "outage",
        "both absent",
        "takeback",
        "answer",
    }
    wanted |= {"moderate", "banned", "rematch", "park", "hint", "analyse", "replay", "puzzle"}
    wanted |= {f"result of {game}" for game in ("ultimate", "guess", "craps", "blackjack")}
    seen, seeds = Counter(), iter(range(1, 12))
    while wanted - seen.keys() and (seed := next(seeds, None)) is not None:
        seen += simulate(tmp_path / f"{seed}.db", seed, 4000).seen
    assert wanted <= seen.keys()


def test_a_seed_gives_the_same_frames_in_any_process(tmp_path):
    code = "import pathlib, sys, simulation.world as w\n"
    code += "print(w.simulate(pathlib.Path(sys.argv[1]), 5, 2500).digest)"
    digests = {
        subprocess.check_output(
            [sys.executable, "-c", code, tmp_path / salt],
            cwd=Path(__file__).parents[1],
            env=os.environ | {"PYTHONHASHSEED": salt},
        )
        for salt in "12"
    }
    assert len(digests) == 1


def a_move_is_not_stored(real):
    return lambda self, room, change: room


def a_resent_move_is_made_again(real):
    return lambda room, player, move, n: real(room, player, move, None)


def answers_go_out_though_the_commit_failed(real):
    return lambda self, error: self.send()


def answers_do_not_wait_for_the_disk(real):
    return lambda self: self.send()


def a_bet_is_forgotten_on_standing_up(real):
    return lambda self, state, seat, chance: real(
        self, state.changing(seat, next_bet=None), seat, chance
    )


def the_number_shows_once_anyone_has_guessed(real):
    def view(self, state, seat):
        is_begun = any(guesser.numbers for guesser in state.guessers)
        return replace(real(self, state, seat), secret=state.secret if is_begun else None)

    return view


def the_hole_card_shows(real):
    return lambda self, state, seat: replace(real(self, state, seat), dealer=state.dealer)


def the_ai_stops_thinking(real):
    return lambda self, code, turn, move: None


def a_tournament_misses_a_result(real):
    return lambda *_: None


def anyone_can_be_champion(real):
    return lambda self: set(range(len(self.record.entrants)))


def ratings_are_swapped(real):
    return lambda rating, against, score: real(against, rating, score)


FOCUS_FOR = {Blackjack: "tables", Pairs: "tournaments", Tournament: "tournaments"}


@pytest.mark.parametrize(
    ("owner", "name", "fault", "finding"),
    [
        (RoomStorage, "save_move", a_move_is_not_stored, "lost"),
        (play, "move", a_resent_move_is_made_again, "doubled"),
        (Outbox, "refuse_all", answers_go_out_though_the_commit_failed, "lost|changed|sees"),
        (Outbox, "send_pongs", answers_do_not_wait_for_the_disk, "lost|changed|doubled|leaked"),
        (Blackjack, "stand_up", a_bet_is_forgotten_on_standing_up, "money"),
        (NumberGuessing, "view", the_number_shows_once_anyone_has_guessed, "leaked"),
        (Blackjack, "view", the_hole_card_shows, "leaked"),
        (AiTurns, "_found", the_ai_stops_thinking, "stuck"),
        (Pairs, "room_changed", a_tournament_misses_a_result, "stuck"),
        (Tournament, "contenders", anyone_can_be_champion, "table"),
        (elo, "rating_gain", ratings_are_swapped, "ratings"),
    ],
)
def test_it_finds_a_planted_fault(tmp_path, monkeypatch, owner, name, fault, finding):
    monkeypatch.setattr(owner, name, fault(getattr(owner, name)))
    focus = FOCUSES.index(FOCUS_FOR.get(owner, "everything"))
    with pytest.raises(AssertionError, match=rf"(?s)^Seed \d+, step \d+: .*({finding})"):
        for seed in range(focus, 40, len(FOCUSES)):
            simulate(tmp_path / f"{seed}.db", seed, 5000)

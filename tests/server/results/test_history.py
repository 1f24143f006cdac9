"""Standings, history, replays and reviews."""

import random
from contextlib import suppress

import pytest

from parlour_protocol.refusal import Refusal
from parlour_server.games import GAMES
from parlour_server.results.model.elo import rating_gain
from parlour_server.rooms.model.step_log import StepLog
from support.blackjack import dealt, stack
from support.moves import candidate
from support.random_play import VARIANTS


def play(x, o, cells):
    for turn, cell in enumerate(str(cells)):
        (x, o)[turn % 2].move(cell=int(cell))


def table(guest, game="tictactoe"):
    return {row.pop("name"): row for row in guest.ask("standings", game=game)["players"]}


def all_views(guest, id):
    page = guest.ask("replay", id=id)
    views = page["views"]
    while "next" in page:
        assert len(page["views"]) == 100
        views += (page := guest.ask("replay", id=id, after=page["next"]))["views"]
    return views


@pytest.mark.parametrize(
    ("rating", "against", "score", "gain"),
    [
        (1500, 1500, 1, 16),
        (1900, 1500, 1, 32 / 11),
        (1500, 1900, 1, 320 / 11),
        (1613, 1477, 0.5, -5.96),
    ],
)
def test_elo_against_worked_values(rating, against, score, gain):
    assert rating_gain(rating, against, score) == pytest.approx(gain, abs=0.01)


def test_results_count_once_and_the_room_keeps_the_score(house):
    ann, bob = house.pair()
    play(ann, bob, 14253)
    house.crash()
    ann, bob = house.guest("Ann"), house.guest("Bob")
    assert ann.ask("move", move={"cell": 3}, n=2)["applied"] is False
    assert [row["rating"] for row in table(bob).values()] == [1516, 1484]
    ann.ask("rematch"), bob.ask("rematch")
    play(bob, ann, 123546879)
    assert (ann.state["score"], ann.state["draws"]) == ([0, 1], 1)
    assert table(ann) == {
        "Ann": {"wins": 1, "losses": 0, "draws": 1, "rating": 1515},
        "Bob": {"wins": 0, "losses": 1, "draws": 1, "rating": 1485},
    }
    games = bob.ask("history")["games"]
    assert [(game["winners"], game["you"]) for game in games] == [([], 0), ([0], 1)]
    assert games[0]["id"] == bob.state["result"]


def test_hints_the_ai_and_one_keyboard_change_no_rating(house):
    ann, bob = house.pair(hints=True)
    ann.ask("hint"), play(ann, bob, 12), bob.ask("resign")
    ann.ask("create", game="tictactoe", seats=["me", "ai:easy"])
    ann.move(cell=5), house.wait(1), ann.ask("resign")
    ann.ask("create", game="tictactoe", seats=["me", "me"])
    play(ann, ann, 12), ann.ask("resign")
    assert table(ann)["Ann"] == {"wins": 1, "losses": 1, "draws": 0}
    assert len(ann.ask("history")["games"]) == 3


@pytest.mark.parametrize("moves", ["", "5"])
@pytest.mark.parametrize("ending", ["resign", "leave", "time"])
def test_a_game_in_which_a_side_never_moved_counts_for_nothing(house, moves, ending):
    ann, bob = house.pair(clock=5)
    play(ann, bob, moves)
    house.wait(5) if ending == "time" else bob.ask(ending)
    assert ann.state["status"] == "over" and "score" not in ann.state
    assert table(ann) == {} and len(ann.ask("history")["games"]) == 1


def test_in_a_race_only_those_who_guessed_are_counted(house):
    house.chance.script = [7]
    ann, bob = house.pair("guess", seats=["me", "open", "open"])
    cat = house.guest("Cat")
    cat.ask("join", room=ann.state["room"]), cat.ask("leave")
    ann.move(number=7), bob.move(number=1), bob.move(number=7)
    assert list(table(ann, "guess")) == ["Ann", "Bob"]


def shoot(house, guest, rounds, bets=("pass",), **options):
    """Each round is won by the pass line, at once."""
    guest.ask("create", game="craps", options=options)
    for _ in range(rounds):
        house.chance.script = [3, 4]
        for bet in bets:
            guest.move(action="bet", bet=bet, amount=500)
        guest.move(action="roll")
    guest.ask("leave")


def test_a_sitting_counts_from_ten_rounds_as_a_multiple_of_the_starting_money(house):
    ann = dealt(house, "A 9 K 7", bet=1000, chips=2000)
    ann.ask("leave")
    shoot(house, ann, 9)
    shoot(house, ann, 9, ("pass", "dont_pass"), rules="casino")
    assert table(ann, "blackjack") == table(ann, "craps") == {}
    assert len(ann.ask("history")["games"]) == 3
    shoot(house, ann, 10)
    assert table(ann, "craps") == {"Ann": {"wins": 10, "losses": 0, "draws": 0, "best": 1.25}}


def test_ties_are_rounds_too(house):
    ann = dealt(house, "A K K A")
    for _ in range(9):
        stack(house, "A K K A"), ann.move(action="bet", amount=100)
    ann.ask("leave")
    assert table(ann, "blackjack")["Ann"]["best"] == 1


def test_seeded_dice_count_for_nothing(house):
    ann = house.guest("Ann")
    ann.ask("create", game="craps", options={"seed": 123})
    while sum(map(ann.view["players"][0].get, ("wins", "losses"))) < 12:
        ann.move(action="roll" if "roll" in ann.view["can"] else "bet", bet="pass", amount=500)
    ann.ask("leave")
    assert table(ann, "craps") == {}


def test_history_names_those_who_left_first_and_no_one_from_before(house):
    ann, bob = house.pair("craps")
    code, cat, dan = ann.state["room"], house.guest("Cat"), house.guest("Dan")
    bob.ask("leave"), cat.ask("join", room=code), dan.ask("join", room=code), dan.ask("leave")
    ann.ask("leave"), house.guest("Eve").ask("join", room=code)
    cat.move(action="bet", bet="pass", amount=500)
    house.guest("Eve").ask("leave", room=code), cat.ask("leave")
    seats = cat.ask("history")["games"][0]["seats"]
    assert {seat["name"] for seat in seats if seat} == {"Ann", "Cat", "Dan", "Eve"}


def test_a_replay_ends_on_the_balance_in_history_when_a_bet_came_back(house):
    ann = dealt(house, "A 9 K 7")
    house.guest("Bob").ask("join", room=ann.state["room"])
    ann.move(action="bet", amount=5000), ann.ask("leave")
    (game,) = ann.ask("history")["games"]
    assert all_views(ann, game["id"])[-1]["players"][0]["balance"] == game["balance"] == 115_000


@pytest.mark.parametrize("kind", ["review", "replay"])
def test_what_a_request_replays_does_not_grow_with_the_sitting(house, monkeypatch, kind):
    ann, bob = dealt(house, "A 9 K 7"), house.guest("Bob")
    for _ in range(400):
        bob.ask("join", room=ann.state["room"]), bob.ask("leave")
    ann.ask("leave")
    id, steps = ann.ask("history")["games"][0]["id"], []
    rewrite = StepLog.replayed
    monkeypatch.setattr(StepLog, "replayed", lambda *given: steps.append(1) or rewrite(*given))
    with suppress(Refusal):
        ann.ask(kind, id=id)
    assert len(steps) <= (600 if kind == "replay" else 0)


def test_history_comes_in_pages(house):
    ann = house.guest("Ann")
    ann.ask("create", game="guess")
    for _ in range(60):
        ann.ask("resign"), ann.ask("rematch")
    first = ann.ask("history")
    rest = ann.ask("history", after=first["next"])
    assert [game["id"] for game in first["games"] + rest["games"]] == list(range(60, 0, -1))


@pytest.mark.parametrize(("game", "options"), VARIANTS, ids=str)
@pytest.mark.parametrize("seed", range(3))
def test_a_replay_gives_the_very_views_that_were_seen(house, game, options, seed):
    guests, dice = house.pair(game, options=options, seats=["me", "open"]), random.Random(seed)
    seen = {guest: [guest.view] for guest in guests}
    while guests[0].state["to_act"] and len(seen[guests[0]]) < 230:
        with suppress(Refusal):
            mover = dice.choice(guests)
            mover.ask("move", move=candidate(game, mover.view, dice))
            for guest in guests:
                seen[guest].append(guest.view)
    for guest in guests:
        guest.ask("leave")
    house.crash()
    for name, live in zip(("Ann", "Bob"), seen.values(), strict=True):
        guest = house.guest(name)
        views = all_views(guest, guest.ask("history")["games"][0]["id"])
        assert views[1 : len(live)] == live[1:]
        if name == "Bob":  # At a table, Ann's first view is from before Bob sat down.
            assert views[0] == live[0]
        assert len(views) == len(live) or game in ("craps", "blackjack")  # Leaving plays a bet out.


def test_a_replay_shows_only_what_its_viewer_saw(house):
    ann = dealt(house, "A 9 K 7")
    bob = house.guest("Bob")
    bob.ask("join", room=ann.state["room"]), bob.move(action="buy_in", amount=100_000)
    house.chance.script = ["KS", "9H", "QS", "8H", "2C", "3C", "4C", "5C"]
    bob.move(action="bet", amount=100), house.wait(15), bob.move(action="stand")
    ann.move(action="bet", amount=100), bob.ask("leave")
    id = bob.ask("history")["games"][0]["id"]
    assert ann.view["dealer"] == ["3C", "??"]
    replay = bob.ask("replay", id=id)
    assert (
        "'5C'" not in str(replay)
        and bob.ask("replay", id=id, after=0)["views"] == replay["views"][1:]
    )
    assert ann.refused("replay", id=id) == bob.refused("replay", id=99) == "no_game"


def test_a_replay_names_someone_who_had_left_by_the_end(house):
    ann, bob = house.pair("craps")
    for guest in (ann, bob):
        guest.move(action="bet", bet="pass", amount=500)
    ann.ask("leave"), bob.ask("leave")
    frames = bob.ask("replay", id=bob.ask("history")["games"][0]["id"])["frames"]
    assert frames[1]["names"][:2] == ["Ann", "Bob"]


def test_a_mended_rule_cuts_a_replay_short_but_leaves_the_result(house, monkeypatch):
    ann, bob = house.pair()
    play(ann, bob, 14253)

    def refuse(*_):
        raise Refusal("illegal_move", "Not any more.")

    monkeypatch.setattr(GAMES["tictactoe"], "play", refuse)
    house.crash()
    ann = house.guest("Ann")
    replay = ann.ask("replay", id=ann.state["result"])
    assert (len(replay["views"]), replay["about"]["winners"]) == (1, [0])


@pytest.mark.parametrize(
    ("cells", "at", "better"),
    [
        (14253, 1, {5}),  # Against a corner only the centre holds.
        (1593748, 3, {2, 4, 6, 8}),  # Between opposite corners, a third corner loses.
        (123546879, 6, {7}),  # Drawn, but X had a win in hand.
    ],
)
def test_the_review_finds_the_move_that_threw_it_away(house, cells, at, better):
    ann, bob = house.pair()
    play(ann, bob, cells)
    mistake = bob.ask("review", id=bob.state["result"])["mistake"]
    assert (mistake["at"], mistake["seat"]) == (at, at % 2) and mistake["better"]["cell"] in better


def test_a_perfect_game_has_no_mistake(house):
    ann, bob = house.pair()
    play(ann, bob, 519328746)
    review = ann.ask("review", id=ann.state["result"])
    assert (review["chances"], review["mistake"]) == ([0.5] * 10, None)

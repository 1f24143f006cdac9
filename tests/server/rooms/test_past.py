"""Standings, history, replays and reviews."""

import random
from contextlib import suppress

import pytest

from parlour_protocol.refusal import Refusal
from parlour_server.games import GAMES
from parlour_server.rooms.past.scorekeeper import rating_gain
from support.blackjack import dealt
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
    ann.ask("hint"), bob.ask("resign")
    for other in ("ai:easy", "me"):
        ann.ask("create", game="tictactoe", seats=["me", other]), ann.ask("resign")
    assert table(ann)["Ann"] == {"wins": 1, "losses": 1, "draws": 0}
    assert len(ann.ask("history")["games"]) == 3


def test_the_best_sitting_is_a_multiple_of_the_starting_money(house):
    dealt(house, "A 9 K 7", bet=1000, chips=2000).ask("leave")
    ann = dealt(house, "5 K 6 A")
    ann.ask("leave")
    assert table(ann, "blackjack") == {"Ann": {"wins": 1, "losses": 1, "draws": 0, "best": 1.75}}
    ann.ask("create", game="craps", options={"seed": 123})
    ann.move(action="bet", bet="pass", amount=20_000), ann.ask("leave")
    assert table(ann, "craps") == {} and ann.ask("history")["games"][0]["balance"] == 40_000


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

"""Events of rounds: at the tables, and in a hunt for one number."""

from contextlib import closing

import pytest

from support.house import House
from support.tournaments import is_to_move, organise, points, usual_move


def play(house, guests, moves=10**6):
    while moves and (guest := next(filter(is_to_move, guests.values()), None)):
        guest.move(**usual_move(guest.view))
        moves -= 1


@pytest.mark.parametrize(("game", "stack"), [("craps", 20_000), ("blackjack", 100_000)])
@pytest.mark.parametrize("rules", ["classic", "casino"])
def test_nine_play_the_same_rounds_through_a_restart(house, game, stack, rules):
    how = {"game": game, "options": {"rules": rules}, "rounds": 4}
    id, guests = organise(house, "rounds", "ABCDEFGHI", **how)
    table = guests["A"].ask("tournament", id=id)
    assert sorted(len(each["players"]) for each in table["pairings"]) == [4, 5]
    assert {stack} == set(dict(points(table)).values())
    play(house, guests, 23)
    house.crash(down_for=600)
    guests = {name: house.guest(name) for name in guests}
    play(house, guests)
    assert (
        guests["A"].refused("move", move={"action": "bet", "bet": "pass", "amount": 1000})
        == "not_your_turn"
    )
    house.wait(10)
    final, own = guests["A"].ask("tournament", id=id), {}
    for name, guest in guests.items():
        assert guest.state["status"] == "over"
        own[name] = guest.ask("leave")["summary"]["balance"]
        assert [each["balance"] for each in guest.ask("history")["games"]] == [own[name]]
    assert dict(points(final)) == own and own[final["champion"]] == max(own.values())
    assert guests["A"].ask("standings", game=game, since=0)["players"] == []
    assert sum(row["wins"] for row in guests["A"].ask("tonight")["players"]) == 5
    assert not house.rooms


def test_the_idle_bet_the_minimum_and_the_late_or_paused_lose_it(house):
    house.chance.script = [3, 4] * 3 + [1, 1] * 2
    id, guests = organise(house, "rounds", "AB", game="craps", rounds=4, clock=10)
    ann, bob = guests.values()
    assert bob.refused("move", move={"action": "ready"}) == "illegal_move"
    for _ in range(2):
        ann.move(action="bet", bet="pass", amount=2000)
        house.wait(10)
        ann.move(action="roll")
    guests["C"] = cat = house.guest("C")
    assert dict(points(cat.ask("enter", id=id))) == {"A": 24_000, "B": 21_000, "C": 19_000}
    assert cat.view["players"][2]["balance"] == 19_000
    bob.ask("leave")
    play(house, guests, 3)
    bob.ask("enter", id=id)
    assert bob.view["players"][1]["balance"] == 20_500
    house.guest("Org").ask("extend", id=id, rounds=1)
    play(house, guests)
    house.wait(10)
    assert points(ann.ask("tournament", id=id)) == [("A", 23_000), ("B", 18_500), ("C", 18_000)]


def test_bets_that_ride_at_the_end_are_handed_back_and_the_broke_watch_on(house):
    house.chance.script = [1, 1, 2, 2, 1, 3]
    id, guests = organise(
        house, "rounds", "AB", game="craps", rounds=2, options={"rules": "casino"}
    )
    ann, bob = guests.values()
    (
        ann.move(action="bet", bet="pass", amount=500),
        bob.move(action="bet", bet="pass", amount=20_000),
    )
    ann.move(action="roll"), ann.move(action="bet", bet="pass", amount=500), ann.move(action="roll")
    assert bob.ask("tournament", id=id)["yours"] == "You are out of money, and can watch."
    ann.move(action="bet", bet="place", number=6, amount=3000), ann.move(action="roll")
    house.wait(10)
    assert points(bob.ask("tournament", id=id)) == [("A", 20_000), ("B", 0)]
    assert bob.view["players"][0] == {"balance": 20_000, "wins": 1, "losses": 1, "bets": []}


def test_ending_early_hands_back_a_hand_and_shows_no_hidden_card(house):
    house.chance.script = ["2S", "3S", "9D", "4S", "5S", "KD"]
    id, guests = organise(house, "rounds", "AB", game="blackjack")
    play(house, guests, 2)
    assert points(house.guest("Org").ask("finish", id=id))[0][1] == 100_000
    assert "KD" not in str(guests["A"].inbox) and guests["A"].state["status"] == "over"


def test_all_hunt_one_number_which_no_one_sees_before_the_round_ends(house):
    secret, house.chance.script = 123_456_789, [123_456_789, 5]
    options = {"high": 10**9, "tries": 3}
    id, guests = organise(house, "rounds", "ABCDEFG", game="guess", rounds=2, options=options)
    spy, last = house.guest("Spy"), guests.pop("G")
    spy.ask("screen")
    watched = guests["B"].state["room"]
    assert watched != last.state["room"] and spy.ask("join", room=watched, watch=True)
    for name in "FEDCBA":
        house.wait(1)
        for number in (1, 2, 3) if name == "D" else (1, secret) if name == "F" else (secret,):
            guests[name].move(number=number)
    house.wait(1)
    assert spy.refused("replay", id=1) == "no_game"
    assert all(str(secret) not in str(each.inbox) for each in (spy, guests["D"], last))
    last.move(number=secret)
    assert guests["D"].view["secret"] == spy.view["secret"] == secret
    table = spy.ask("tournament", id=id)
    assert points(table) == [*zip("ECBAG", [3] * 5, strict=True), ("F", 2), ("D", 0)]
    house.wait(8)
    guests["F"].move(number=5)
    house.wait(30)
    assert spy.ask("tournament", id=id)["champion"] == "F"


@pytest.mark.parametrize("game", ["craps", "blackjack", "guess"])
def test_a_rename_in_the_middle_changes_no_one_s_points(tmp_path, game):
    def result(is_renamed):
        with closing(House(tmp_path / f"{is_renamed}.db")) as house:
            id, guests = organise(house, "rounds", "AB", game=game, rounds=3)
            if is_renamed:
                guests["A"].ask("moderate", action="rename", name="A", to="Anna")
                guests["A"] = house.guest("A")
            for _ in range(4):
                play(house, guests)
                house.wait(11)
            return [each[1] for each in points(guests["B"].ask("tournament", id=id))]

    assert result(True) == result(False)


def test_a_title_counts_for_a_season_only_if_two_people_played(house):
    host, ann = house.host(), house.guest("Ann")
    host.ask("season", name="Spring")
    id = ann.ask("organise", game="craps", format="rounds", rounds=4)["id"]
    for request, more in ("enter", {}), ("enter", {"ai": "easy"}), ("start", {}):
        ann.ask(request, id=id, **more)
    ann.move(action="bet", bet="pass", amount=1000)
    ann.ask("withdraw", id=id, ai="easy")
    assert ann.ask("finish", id=id)["champion"] == "Ann"
    assert host.ask("standings", season=1)["players"] == []

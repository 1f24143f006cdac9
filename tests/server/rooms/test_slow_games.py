"""Games with days for a move."""

import pytest

DAY = 24 * 60 * 60


def test_someone_who_is_not_here_is_challenged_and_the_game_lasts_for_weeks(house):
    house.guest("Bob").drop()
    house.guest("Ann").ask("challenge", name="Bob", game="tictactoe", days=3)
    house.crash()
    bob = house.guest("Bob")
    code = bob.ask("answer", id=bob.heard("challenge")[0]["id"], accept=True)["room"]
    bob.drop()
    for name, cell in zip(["Ann", "Bob"] * 3, [1, 4, 2, 5, 3], strict=False):
        house.wait(2 * DAY)
        house.crash(down_for=7 * DAY)
        guest = house.guest(name)
        (own,) = guest.heard("slow_games")[0]["rooms"]
        assert own["your_turn"] and DAY <= own["time_left"] <= DAY + 1800
        assert [room["your_turn"] for room in guest.ask("unfinished")["rooms"]] == [True]
        assert "claim" not in guest.ask("join", room=code)["can"]
        guest.move(cell=cell)
        guest.drop()
    assert house.guest("Bob").ask("history")["games"][0]["ending"] == "lost"


def test_a_challenger_who_is_here_is_told_of_the_answer_and_stays_where_they_are(house):
    ann, bob = house.guest("Ann"), house.guest("Bob")
    id = ann.ask("challenge", name="Bob", game="tictactoe", days=3)["id"]
    bob.ask("answer", id=id, accept=True)
    (notice,) = ann.heard("notice")
    assert notice["text"] == "Bob has accepted, so it is your turn in a slow game."
    assert ann.state is None


def test_it_is_lost_on_time_and_its_winner_is_told(house):
    ann, bob = house.pair(days=1)
    ann.move(cell=5)
    ann.ask("create", game="guess")
    bob.drop()
    house.wait(DAY - 1)
    assert not ann.heard("notice")
    house.wait(2)
    assert ann.heard("notice")[0]["text"] == "You won your slow game against Bob."


def test_twenty_run_beside_a_live_game_and_no_more(house):
    ann, bob = house.guest("Ann"), house.guest("Bob")
    for _ in range(20):
        bob.ask("join", room=ann.ask("create", game="ultimate", days=14)["room"])
    assert ann.refused("create", game="ultimate", days=1) == "not_allowed"
    assert ann.refused("challenge", name="Bob", game="ultimate", days=1) == "not_allowed"
    bob.ask("join", room=ann.ask("create", game="tictactoe")["room"])
    assert [room["status"] for room in ann.ask("unfinished")["rooms"]] == ["playing"] * 21


@pytest.mark.parametrize(
    "asked", [{"days": 0}, {"days": 15}, {"days": 1, "clock": 30}, {"days": 1, "game": "craps"}]
)
def test_bad_terms_are_refused(house, asked):
    assert house.guest("Ann").refused("create", **{"game": "ultimate"} | asked) == "bad_options"


def test_analysis_is_closed_for_its_position_and_no_other(house):
    ann, bob = house.pair(days=1)
    ann.move(cell=5), bob.move(cell=2)
    assert ann.refused("hint") == "not_allowed"
    ann.ask("park")
    assert ann.refused("analyse", game="tictactoe", text="5 2") == "not_allowed"
    assert ann.ask("analyse", game="tictactoe", text="1 9")["lines"]
    ann.ask("create", game="tictactoe", seats=["me", "ai:easy"], start="5 2")
    assert ann.refused("hint") == "not_allowed"


def test_a_slow_game_that_no_one_joins_is_closed_after_two_weeks(house):
    (ann := house.guest("Ann")).ask("create", game="tictactoe", days=1)
    ann.drop()
    house.wait(13 * 24 * 60 * 60)
    assert len(house.rooms) == 1
    house.wait(2 * 24 * 60 * 60)
    assert not house.rooms

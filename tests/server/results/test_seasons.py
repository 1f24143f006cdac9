"""Standings for a period, seasons, and a player's page."""

from support.tournaments import game_between

DAY = 24 * 60 * 60


def points(guest, **period):
    return {row["name"]: row["points"] for row in guest.ask("standings", **period)["players"]}


def test_only_games_that_ended_in_the_period_count(house):
    game_between(house, "Ann", "Bob")
    house.wait(8 * DAY)
    between = house.clock.date() - 1
    game_between(house, "Cat", "Bob")
    bob = house.guest("Bob")
    assert points(bob, game="tictactoe", until=between) == {"Ann": 1, "Bob": 0}
    for period in {"since": between}, {"period": "week"}, {"period": "tonight"}:
        assert points(bob, **period) == {"Cat": 1, "Bob": 0}
    assert points(bob, game="ultimate", since=0) == {}


def test_a_season_crowns_its_best_and_stays(house):
    game_between(house, "Bob", "Ann")
    house.wait(1)
    assert house.guest("Ann").refused("season", name="Mine") == "not_allowed"
    house.host().ask("season", name="Spring")
    for winner, loser in ("=Cat", "Bob"), ("Ann", "Bob"), ("Ann", "=Cat"):
        game_between(house, winner, loser)
    house.wait(1)
    assert house.host().refused("season", name=" spring") == "name_taken"
    house.host().ask("season", name="Summer")
    game_between(house, "Bob", "Ann")
    house.crash()
    bob = house.guest("Bob")
    spring = bob.ask("standings", season=1, csv=True)
    assert spring["caption"] == "★ Ann won this season."
    assert spring["lines"][1:] == ["1,Ann,2,2,0,0,0", "2,'=Cat,1,1,0,1,0", "3,Bob,0,0,0,2,0"]
    assert [season["name"] for season in spring["seasons"]] == ["Summer", "Spring"]
    assert points(bob, season=2) == {"Bob": 1, "Ann": 0}
    page = bob.ask("player", name="ann")
    assert page["titles"] == ["Champion of Spring"]
    assert page["against_you"] == "Against you: won 1, drawn 0, lost 2."
    course = page["ratings"]["tictactoe"]
    assert course[:2] == [1500, 1484] and course[-1] == page["records"]["tictactoe"]["rating"]


def test_beating_the_ai_wins_no_season(house):
    house.host().ask("season", name="Spring")
    ann = house.guest("Ann")
    ann.ask("create", game="tictactoe", seats=["me", "ai:easy"])
    while ann.state["status"] != "over":
        ann.move(cell=ann.view["board"].index(".") + 1)
        house.wait(2)
    assert points(ann, season=1) == {} and list(points(ann, period="tonight")) == ["Ann"]


def test_getting_up_after_each_bet_wins_nothing_in_a_season(house):
    (host := house.host()).ask("season", name="Spring")
    ann, bob = house.pair("craps")
    house.chance.script = [3, 4]
    for guest in ann, bob:
        guest.move(action="bet", bet="pass", amount=1000)
    ann.move(action="roll")
    assert ann.ask("leave")["summary"]["wins"] == 1
    assert host.ask("standings", season=1)["players"] == []

"""Tonight's table, and what the big screen is sent."""

from support.house import Guest
from support.tournaments import first_wins, play_on


def test_tonight_is_one_table_over_all_games_for_twelve_hours(house):
    ann, bob = house.pair()
    play_on({"Ann": ann, "Bob": bob}, first_wins)
    house.wait(6 * 60 * 60)
    bob.ask("create", game="craps")
    bob.move(action="bet", bet="pass", amount=500)
    house.chance.script = [3, 4]
    bob.move(action="roll")
    bob.ask("leave")
    assert bob.ask("tonight")["players"] == [
        {"name": "Ann", "wins": 1, "losses": 0, "draws": 0, "points": 1},
        {"name": "Bob", "wins": 1, "losses": 1, "draws": 0, "points": 1},
    ]
    house.crash(down_for=6 * 60 * 60 + 1)
    assert house.guest("Ann").ask("tonight")["players"] == [
        {"name": "Bob", "wins": 1, "losses": 0, "draws": 0, "points": 1}
    ]


def test_behind_a_password_the_screen_needs_its_link(build_house):
    house = build_house(password="sesame", screens=1)
    link = house.guest("Ann", password="sesame").ask("invitation")["screen"]
    screen = Guest(house, "")
    assert screen.ask("screen", key="WRONG").keys() == {"type", "ref", "locked"}
    assert screen.refused("invitation") == "bad_message"
    assert screen.ask("screen", key=link.partition("#")[2])["online"] == 1
    assert Guest(house, "").refused("screen") == "server_full"

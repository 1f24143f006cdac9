"""Tonight's table, and what the big screen is sent."""

import json

from support.house import Guest
from support.tournaments import first_wins, organise, play_on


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
        {"name": "Ann", "wins": 1, "losses": 0, "draws": 0},
        {"name": "Bob", "wins": 1, "losses": 1, "draws": 0},
    ]
    house.crash(down_for=6 * 60 * 60 + 1)
    assert house.guest("Ann").ask("tonight")["players"] == [
        {"name": "Bob", "wins": 1, "losses": 0, "draws": 0}
    ]


def test_the_screen_follows_public_boards_and_nothing_private_or_hidden(house):
    _, guests = organise(house, "knockout", "AB")
    private = house.guest("Cat").ask("create", game="ultimate", seats=["me", "me"], private=True)
    house.guest("Dan").ask("create", game="guess")
    guests["A"].ask("chat", text="hush"), guests["A"].ask("say", text="hush")
    screen = Guest(house, "")
    first = screen.ask("screen")
    assert [room["game"] for room in first["rooms"]] == ["guess"]
    assert first["tournament"]["status"] == "playing"
    guests["A"].move(cell=5)
    house.wait(0.25)
    (board,) = screen.heard("screen")[-1]["boards"]
    assert board["view"]["board"] == "....X...."
    assert screen.refused("list") == screen.refused("history") == "bad_message"
    sent = json.dumps(screen.inbox)
    assert not any(text in sent for text in (private["room"], "Cat", "hush", "secret"))


def test_behind_a_password_the_screen_needs_its_link(build_house):
    house = build_house(password="sesame", screens=1)
    link = house.guest("Ann", password="sesame").ask("invitation")["screen"]
    screen = Guest(house, "")
    assert screen.ask("screen", key="WRONG").keys() == {"type", "ref", "locked"}
    assert screen.refused("invitation") == "bad_message"
    assert screen.ask("screen", key=link.partition("#")[2])["online"] == 1
    assert Guest(house, "").refused("screen") == "server_full"

"""Write the stored-data fixtures of the present format. Those of a release are never remade."""

import json
import random
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from parlour_client.profile import OwnProfile
from parlour_protocol.refusal import Refusal
from parlour_server.core.storage.schema import FORMAT
from support.house import House
from support.moves import candidate
from support.random_play import VARIANTS
from support.tournaments import first_wins, game_between, organise, play_on

FOLDER = Path(__file__).parent / "fixtures" / f"format-{FORMAT}"


def play(guests, moves, dice):
    while moves and guests[0].state["status"] == "playing" and guests[0].state["to_act"]:
        guest = dice.choice(guests)
        with suppress(Refusal):
            guest.ask("move", move=candidate(guest.state["game"], guest.view, dice))
            moves -= 1


def fill(house):
    """In each game two people have one finished and one under way, and one has another parked."""
    dice, everyone = random.Random(1), []
    for number, (game, options) in enumerate(VARIANTS):
        pair = [house.guest(f"{name} {number}") for name in ("Ann", "李")]
        for moves in (90, 4):
            room = pair[0].ask("create", game=game, options=options, seats=["me", "open"], clock=60)
            pair[1].ask("join", room=room["room"])
            play(pair, moves, dice)
            pair[1].ask("chat", text="Good luck")
            if moves == 90:
                pair[0].ask("leave"), pair[1].ask("leave")
                pair[0].ask("create", game=game, options=options, seats=["me", "ai:easy"])
        everyone += pair
    return {guest.name: guest.state for guest in everyone}


def hold_an_evening(house):
    """One tournament is over and one under way; there is talk, and someone is banned."""
    for format, names, games in (("round_robin", "ABC", None), ("knockout", "DEF", 1)):
        _, guests = organise(house, format, names)
        play_on(guests, first_wins, games)
    guests["D"].ask("say", text="Good evening")
    guests["D"].ask("ignore", name="E")
    host = house.host()
    host.ask("moderate", action="mute", name="B")
    host.ask("moderate", action="ban", name="C", name_only=True)


def run_a_club(house):
    """A season, a PIN, a merge, a slow game and a challenge to one, and an event under way."""
    host = house.host()
    host.ask("season", name="Spring")
    game_between(house, "Gus", "Hal")
    game_between(house, "Gus2", "Hal")
    host.ask("moderate", action="merge", name="Gus2", to="Gus")
    gus, hal = house.guest("Gus"), house.guest("Hal")
    gus.ask("pin", pin="2468")
    hal.ask("join", room=gus.ask("create", game="tictactoe", days=14)["room"])
    gus.move(cell=5)
    hal.ask("challenge", name="Gus", game="ultimate", days=3)
    organise(house, "rounds", "IJ", game="blackjack", rounds=5)


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        house = House(Path(scratch) / "parlour.db")
        (FOLDER / "seen.json").write_text(json.dumps(fill(house)) + "\n")
        house.close()
        hold_an_evening(house := House(house.path, pace=0))
        run_a_club(house)
        house.close()
        shutil.copy(house.path, FOLDER)
        profile = OwnProfile(Path(scratch))
        profile.take_name("李")
        with profile.change() as memory:
            memory.numpad, memory.tokens = True, {"server": {"李": "t" * 32}}
            memory.servers = {"server": "attic.local"}
        shutil.copy(Path(scratch) / "profile.json", FOLDER)

import asyncio
from random import Random

from parlour_protocol.games.ultimate import ABOUT
from parlour_server.ai import OPPONENTS
from parlour_server.ai.opponent import Mind
from parlour_server.ai.ultimate import TreeSearcher
from support.ultimate import GAME, after

SOLO = {"game": "ultimate", "seats": ["ai:hard", "me"]}


async def test_a_failed_search_is_logged_and_the_seat_still_moves(url, wire, monkeypatch, caplog):
    monkeypatch.setattr(OPPONENTS["ultimate"], "choose", lambda *_: 1 / 0)
    ann = await wire(url, "Ann")
    await ann.ask("create", **SOLO)
    assert "X" in "".join((await ann.my_turn())["view"]["boards"])
    assert "A search failed" in caplog.text


async def test_a_search_holds_up_no_one_and_stops_with_its_room(url, wire, monkeypatch):
    loop, minds = asyncio.get_running_loop(), asyncio.Queue()

    def endless(view, seat, mind):
        loop.call_soon_threadsafe(minds.put_nowait, mind)
        mind.stop.wait(60)

    monkeypatch.setattr(OPPONENTS["ultimate"], "choose", endless)
    ann, bob = await wire(url, "Ann"), await wire(url, "Bob")
    await ann.ask("create", **SOLO)
    mind = await minds.get()
    await bob.ask("create", game="tictactoe", seats=["ai:hard", "me"])
    assert "X" in (await bob.my_turn())["view"]["board"]
    assert not mind.stop.is_set()
    await ann.ask("leave")
    assert mind.stop.is_set()


def test_no_level_waits_for_the_compiler(monkeypatch):
    monkeypatch.setattr(TreeSearcher, "_load", lambda _: None)  # It never ends.
    opponent, position = TreeSearcher(), after("35 56 63 39 95")
    for level in ABOUT.levels:
        mind = Mind(level, Random(0), seconds=0.02, is_awaited=True)
        assert opponent.choose(GAME.view(position, None), 1, mind) in GAME.legal_moves(position)

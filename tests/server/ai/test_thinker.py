import asyncio
from functools import partial
from random import Random
from types import SimpleNamespace

from parlour_protocol.games.ultimate import ABOUT
from parlour_server.ai import OPPONENTS
from parlour_server.ai.fair_queue import FairQueue
from parlour_server.ai.opponent import Mind
from parlour_server.ai.thinker import THREADS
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


def test_people_come_first_and_owners_take_turns():
    runs, done = [], []
    queue = FairQueue(SimpleNamespace(submit=runs.append), 1)
    for job, owner in ("a1", "a"), ("a2", "a"), ("a3", "a"), ("b1", "b"), ("x", None), ("y", None):
        queue.submit(partial(done.append, job), owner)
    while runs:
        runs.pop()()
    assert done == ["x", "y", "a1", "b1", "a2", "a3"]


async def test_games_between_ais_leave_a_thread_for_each_kind_of_level(url, wire, monkeypatch):
    def choose(view, seat, mind):
        if seat == 0 and mind.level == "hard":
            mind.stop.wait(60)
        return OPPONENTS["ultimate"].any_move(view, mind.random)

    async def gets_a_reply(name, level):
        guest = await wire(url, name)
        await guest.ask("create", game="ultimate", seats=["me", level])
        await guest.ask("move", move={"board": 5, "cell": 5})
        assert "O" in "".join((await guest.my_turn())["view"]["boards"])

    monkeypatch.setattr(OPPONENTS["ultimate"], "choose", choose)
    for number in range(THREADS + 1):
        await (await wire(url, f"A{number}")).ask("create", game="ultimate", seats=["ai:hard"] * 2)
    await gets_a_reply("Bob", "ai:hard")
    await (await wire(url, "Cat")).ask("create", **SOLO)  # Now every long search's thread is taken.
    await gets_a_reply("Dan", "ai:easy")

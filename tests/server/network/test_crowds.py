"""No one can multiply their messages by the size of a crowd."""

import pytest

from benchmarks.pairs import answer, seated
from benchmarks.thin_driver import flat_out
from parlour_client import Connection
from parlour_protocol.refusal import Refusal
from parlour_server.limits import Limits


async def test_a_request_that_tells_many_counts_as_several(serve, wire):
    listener = await serve(limits=Limits(messages_a_second=4))
    url = listener.url("127.0.0.1")
    code = (await (await wire(url, "Ann")).ask("create", game="tictactoe"))["room"]
    for number in range(40):
        await (await wire(url, f"Watcher {number}")).ask("join", room=code, watch=True)
    pest = await wire(url, "Pest")
    for session in listener.sessions:
        session._rate_limit._now = lambda: 10**9  # So that no allowance comes back meanwhile.
    assert (await pest.ask("ping"))["type"] == "pong"
    assert (await pest.ask("join", room=code, watch=True))["watchers"] == 41
    assert (await pest.ask("leave"))["type"] == "left"
    # Of 8 at once, each of those two took 5. So the next is 4 too many, which is a second's worth.
    assert (await pest.ask("ping"))["retry_after"] == pytest.approx(1, abs=0.001)


def test_lines_in_a_room_and_in_the_lobby_share_one_limit(build_house):
    house = build_house(lines_a_minute=2)
    ann, bob = house.pair()
    ann.ask("say", text="one")
    ann.ask("chat", text="two")
    assert ann.refused("chat", text="three") == "rate_limited"
    house.wait(30)
    ann.ask("chat", text="four")
    assert [line["text"] for line in bob.heard("chat")] == ["two", "four"]


def test_a_name_that_keeps_reconnecting_waits_and_keeps_its_seat(build_house):
    house = build_house(sign_ins_a_minute=2)
    ann, _ = house.pair()
    for _ in range(5):  # These must not use up Ann's own.
        with pytest.raises(Refusal, match="is called Ann"):
            house.guest("Ann", token="x" * 32)
    house.guest("Ann")
    with pytest.raises(Refusal, match="too often"):
        house.guest("Ann")
    house.wait(30)
    assert house.guest("Ann").state["room"] == ann.state["room"]


async def test_a_bot_that_talks_or_connects_too_often_is_slowed_and_not_stopped(serve):
    url = (await serve()).url("127.0.0.1")
    for number in range(Limits.sign_ins_a_minute + 2):
        async with Connection(url, "Robo", token="r" * 32) as bot:
            assert (await bot.say("Hello")).id == number + 1


async def test_the_benchmarks_players_keep_in_step_over_several_games(serve):
    listener = await serve(limits=Limits(messages_a_second=0))
    async with seated(listener.url("127.0.0.1"), 2) as (slow, fast):
        for _ in range(22):
            await slow.move()
        await flat_out([fast], 22)
        for pair in slow, fast:
            assert (await answer(pair.players[0], type="join", room=pair.room))["draws"] == 2

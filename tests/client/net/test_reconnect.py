"""The link fails around a move, through a real proxy."""

import asyncio

import pytest

from parlour_client import Connection
from parlour_server.games.chance import Scripted
from parlour_server.limits import Limits
from support.proxy import Proxy


@pytest.fixture
async def ann_at_a_hand(serve, stack):
    listener = await serve(Scripted(["2S", "9S", "3S", "9H", "4S", "5S"]))
    proxy = await stack.enter_async_context(Proxy(listener.port))
    ann = await stack.enter_async_context(Connection(proxy.url, "Ann"))
    await ann.create("blackjack")
    await ann.move({"action": "buy_in", "amount": 100_000})
    await ann.move({"action": "bet", "amount": 100})
    return ann, proxy


@pytest.mark.parametrize(("lost", "applied"), [("up", True), ("down", False)])
async def test_a_hit_draws_one_card_whichever_half_of_it_is_lost(ann_at_a_hand, lost, applied):
    ann, proxy = ann_at_a_hand
    proxy.swallow = {lost}
    hit = asyncio.create_task(ann.move({"action": "hit"}))
    await proxy.swallowed.wait()
    proxy.cut()
    state = await hit
    assert state.view["players"][0]["hands"][0]["cards"] == ["2S", "3S", "4S"]
    assert state.applied is applied


async def test_a_link_that_goes_silent_is_noticed(ann_at_a_hand):
    ann, proxy = ann_at_a_hand
    proxy.swallow = {"up", "down"}
    hit = asyncio.create_task(ann.move({"action": "hit"}))
    await ann.wait_until(lambda: not ann.online)
    proxy.swallow = set()  # The server still takes the old socket for open.
    assert len((await hit).view["players"][0]["hands"][0]["cards"]) == 3


async def test_a_hasty_bot_is_slowed_down_and_loses_no_move(serve):
    url = (await serve(limits=Limits(messages_a_second=20))).url("127.0.0.1")
    async with Connection(url, "Bot") as bot:
        await bot.create("guess", options={"high": 10**9, "tries": 100})
        for number in range(1, 46):
            await bot.move({"number": number})
        assert bot.state.acted == 45

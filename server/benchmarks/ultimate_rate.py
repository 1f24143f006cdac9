"""Simulations a CPU-second from the opening: the plain search and OpenSpiel's MCTSBot, in turns."""

import time
from statistics import median

from benchmarks.open_spiel_bot import simulations_a_second
from benchmarks.plain_search import engine
from parlour_server.games.ultimate import BigBoard, Ultimate


def our_rate(seed: int) -> float:
    search, started = engine.Search(Ultimate().view(BigBoard(), None), 0, seed), time.thread_time()
    search.run(1, clock=time.thread_time)
    return search.simulations / (time.thread_time() - started)


if __name__ == "__main__":
    engine.warm_up()
    rates = [(our_rate(seed), simulations_a_second()) for seed in range(5)]
    ours, theirs = (median(column) for column in zip(*rates, strict=True))
    print(f"Plain search {ours:,.0f}, OpenSpiel {theirs:,.0f}: {ours / theirs:.1f} times")

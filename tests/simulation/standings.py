"""Each result is stored once, and the standings are what the stored results alone add up to.

It shares no code with the server's, and follows docs/study.md.
"""

from collections import defaultdict

import pytest
from msgspec import msgpack

from parlour_server.games import GAMES


class Standings:
    def __init__(self):
        self._last, self._games = 0, set()
        self._tallies = defaultdict(lambda: [0, 0, 0])  # By game and player.
        self._ratings = {}

    def check(self, machine, new_results):
        rows = machine.look("SELECT id, result FROM results WHERE id > ? ORDER BY id", self._last)
        assert len(rows) == new_results, "a result was lost or doubled"
        for self._last, row in rows:
            result = msgpack.decode(row)
            if "outcome" in result:
                game = result["room"], result["first_step"]
                assert game not in self._games, f"doubled: {result}"
                self._games.add(game)
                self._count(result)
        stored = machine.look("SELECT * FROM standings")
        boards = {(game, player): rest for game, player, *rest in stored if GAMES[game].two_sided}
        assert {key: row[:3] for key, row in boards.items()} == self._tallies, "ratings: tallies"
        ratings = {key: row[3] for key, row in boards.items() if row[3] is not None}
        assert ratings == self._ratings or ratings == pytest.approx(self._ratings), "ratings: Elo"

    def _count(self, result):
        if not GAMES[result["game"]].two_sided:
            return
        x, o = keys = [(result["game"], seat.get("player")) for seat in result["seats"]]
        if x == o or any(map(result.get, ("practice", "cut_short", "unmoved"))):
            return
        winners = result["outcome"]["winners"]
        for seat, key in enumerate(keys):
            if key[1] is not None:
                self._tallies[key][0 if seat in winners else 1 if winners else 2] += 1
        if x[1] and o[1] and not result.get("hinted"):
            mine, theirs = self._ratings.get(x, 1500), self._ratings.get(o, 1500)
            score = 1 - winners[0] if winners else 0.5
            gain = 32 * (score - 1 / (1 + 10 ** ((theirs - mine) / 400)))
            self._ratings |= {x: mine + gain, o: theirs - gain}

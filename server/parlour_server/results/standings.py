"""The standings of all time, which are kept up to date with each result."""

from collections.abc import Callable
from dataclasses import dataclass
from sqlite3 import Connection

from parlour_protocol import replies
from parlour_protocol.replies import PAGE_ROWS
from parlour_server.games import GAMES
from parlour_server.players.model.renames import Renames
from parlour_server.results.model import elo
from parlour_server.results.model.scores import Score, scores_of
from parlour_server.results.store import reports
from parlour_server.results.store.results import ResultStore
from parlour_server.rooms.model.record import Result


@dataclass
class Standings:
    store: ResultStore

    def page(self, game: str, after: int, count: int = PAGE_ROWS) -> replies.Standings:
        rows = self.store.standings(game, after, count + 1)
        players = [standing(game, *row) for row in rows[:count]]
        return replies.Standings(players, after + count if len(rows) > count else None)

    def rating_of(self, game: str, player: int | None) -> float:
        """An AI has the rating of a newcomer."""
        return (player is not None and self.store.figure(game, player)) or elo.FIRST_RATING

    def count(self, id: int, result: Result) -> None:
        scores, game = scores_of(id, result), result.game
        figures: elo.Ratings = {}
        if scores and (first := scores[0]).is_rated and first.rival:
            figures = {(game, each.player): self.rating_of(game, each.player) for each in scores}
            elo.rate(figures, game, first.player, first.rival, first.halves)
        self.store.add_scores(scores)
        for each in scores:
            figure = figures.get((game, each.player))
            if each.multiple is not None:
                figure = max(self.store.figure(game, each.player) or 0, each.multiple)
            if result.outcome or each.multiple is not None:
                self.store.count(game, each.player, (each.wins, each.losses, each.draws), figure)

    def fill_scores(self) -> None:
        """Once, for what an earlier format stored. Its standings are right already."""
        if not self.store.take_to_fill():
            return
        after = 0
        while found := self.store.after(after, 2000):
            self.store.add_scores([s for each in found.items() for s in scores_of(*each)])
            after = max(found)

    def plan_merge(self, reader: Connection, renames: Renames, into: int) -> Callable[[], None]:
        """On a thread. Each rating depends on all the games before it, so all are rated anew."""
        last, ids = reports.last_result(reader), renames.ids_of(into)
        void = reports.scores_among(reader, ids)
        ratings, _ = reports.ratings(reader, renames)
        stored = reports.stored_ratings(reader)
        changed = {key: new for key, new in ratings.items() if abs(new - stored.pop(key, 0)) > 1e-4}
        changed_or_gone: dict[tuple[str, int], float | None] = dict.fromkeys(stored) | changed

        def apply() -> None:
            """With the games that have ended meanwhile."""
            for id, result in self.store.after(last, 10**6).items():
                if not (scores := scores_of(id, result)):
                    void.extend(s for s in self.store.scores_in(id, result) if s.player in ids)
                for each in scores:
                    if each.is_rated and each.rival and each.player < each.rival:
                        elo.rate(ratings, each.game, each.player, each.rival, each.halves)
                        for player in each.player, each.rival:
                            changed_or_gone[each.game, player] = ratings[each.game, player]
            self.store.remove_scores(void)
            self._add_up(ids, into, void)
            self.store.set_ratings(
                changed_or_gone | {k: v for k, v in ratings.items() if k[1] == into}
            )

        return apply

    def _add_up(self, ids: set[int], into: int, void: list[Score]) -> None:
        """From the standings and not the scores, which lack what format 1 counted at tables."""
        records = [record for id in ids for record in self.store.records(id)]
        records += [(s.game, -s.wins, -s.losses, -s.draws, None) for s in void]
        self.store.remove_standings(ids)
        for game in GAMES:
            own = [record for record in records if record[0] == game]
            wins, losses, draws = (
                sum(r[1] for r in own),
                sum(r[2] for r in own),
                sum(r[3] for r in own),
            )
            multiples = [r[4] for r in own if r[4] is not None and not GAMES[game].two_sided]
            if wins or losses or draws or multiples:
                self.store.count(game, into, (wins, losses, draws), max(multiples, default=None))


def standing(
    game: str, name: str, wins: int, losses: int, draws: int, figure: float | None
) -> replies.Standing:
    is_board = GAMES[game].two_sided
    rating = round(figure) if figure is not None and is_board else None
    best = round(figure, 3) if figure is not None and not is_board else None
    return replies.Standing(name, wins, losses, draws, rating, best)

"""Games for a set time, among whoever is there: who meets whom, and on which side."""

from collections import Counter
from collections.abc import Iterable

from parlour_server.games.chance import Chance
from parlour_server.tournaments.model import round_robin
from parlour_server.tournaments.model.record import Pairing, Tournament

MOST_GAMES = 10_000
RULES = (
    "Join, pause or leave at any time. When you are free, you are paired with someone near you in "
    "points. A win is 1 point, and a draw a half. At the bell, running games finish.",
    round_robin.TIE_BREAK,
    "You are paused while you are away, and after a game in which you never moved.",
)


def has_rung(tournament: Tournament) -> bool:
    record = tournament.record
    return record.used >= record.seconds or len(tournament.pairings) >= MOST_GAMES


def move_on(tournament: Tournament, chance: Chance) -> Tournament:
    return round_robin.move_on(tournament, chance) if has_rung(tournament) else tournament


class Form:
    """How each entrant has fared so far."""

    def __init__(self, tournament: Tournament) -> None:
        self.points = [0.0] * len(tournament.record.entrants)
        self.games, self.as_x = Counter[int](), Counter[int]()
        self.last: dict[int, tuple[int, Pairing]] = {}  # With its number.
        for number, pairing in enumerate(tournament.pairings):
            self.as_x[pairing.x] += 1
            for side in pairing.x, pairing.o:
                self.points[side] += 0 if pairing.score is None else pairing.score_of(side)
                self.games[side] += 1
                self.last[side] = number, pairing

    def have_just_met(self, a: int, b: int) -> bool:
        pairs = (a, b), (b, a)
        return any(
            own in self.last and self.last[own][1].opponent_of(own) == other for own, other in pairs
        )

    def claim_to_begin(self, entrant: int) -> tuple[int, bool]:
        was_o = entrant in self.last and self.last[entrant][1].o == entrant
        return self.games[entrant] - 2 * self.as_x[entrant], was_o


def pair(tournament: Tournament, free: Iterable[int], may_repeat: bool) -> list[Pairing]:
    """Whoever has gone longest without a game is served first."""
    form, pairs = Form(tournament), list[tuple[int, int]]()
    waiting = sorted(free, key=lambda each: form.last.get(each, (-1,))[0])
    while len(waiting) > 1:
        first = waiting.pop(0)
        *_, rival = min(
            (
                form.have_just_met(first, o),
                abs(form.points[first] - form.points[o]),
                form.games[o],
                o,
            )
            for o in waiting
        )
        is_repeat = form.have_just_met(first, rival)
        if is_repeat and _trade(form, pairs, first, rival):
            waiting.remove(rival)
        elif may_repeat or not is_repeat:
            waiting.remove(rival)
            pairs.append((first, rival))
    sides = (sorted(each, key=form.claim_to_begin, reverse=True) for each in pairs)
    return [Pairing(max(form.games[x], form.games[o]) + 1, x, o) for x, o in sides]


def _trade(form: Form, pairs: list[tuple[int, int]], a: int, b: int) -> bool:
    """Split two who have just met, and another pair, between them."""
    for index, (c, d) in reversed(list(enumerate(pairs))):
        for crossed in [(a, c), (b, d)], [(a, d), (b, c)]:
            if not any(form.have_just_met(*each) for each in crossed):
                pairs[index : index + 1] = crossed
                return True
    return False

"""Finished games, fetched and put into words, for the screens and plain mode alike."""

import time
from collections import Counter
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from parlour_client.games.catalogue import Catalogue
from parlour_client.games.numbers import counted
from parlour_client.games.scene import Scene
from parlour_client.games.words import TableWords, Words
from parlour_client.net.connection import Connection
from parlour_client.visit.visit import Visit
from parlour_protocol import replies, requests
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Played, Progress, Reply, Review, SeatInfo, Standing, State
from parlour_protocol.vocabulary import Grade

# The words for one, and for many.
GRADES: dict[Grade, tuple[str, str]] = {
    "inaccuracy": ("an inaccuracy", "inaccuracies"),
    "mistake": ("a mistake", "mistakes"),
    "blunder": ("a blunder", "blunders"),
}


async def fetch_replay(visit: Visit, id: int) -> list[Scene[Any]]:
    """A game as scenes, so that whatever shows live play can show it."""
    states: list[State] = []
    after = None
    while True:
        page = await visit.connection.replay(id, after)
        for view, frame in zip(page.views, page.frames, strict=True):
            states.append(_state(page.about, len(states), view, frame))
        if (after := page.next) is None:
            break
    if not states or page.about.game not in visit.games.playable:
        raise Refusal("no_game", "That game cannot be shown by this version of Parlour.")
    states[-1] = replace(states[-1], winners=page.about.winners, reason=page.about.reason)
    words, scenes = visit.games.words(page.about.game), list[Scene[Any]]()
    for state in states:
        scenes.append(words.scene(state, visit.user.profile, scenes[-1] if scenes else None))
        scenes[-1].is_replay = True
    return scenes


async def fetch_review(
    connection: Connection, id: int, progress: Callable[[Progress], None]
) -> Review:
    def hear(reply: Reply | None) -> None:
        if isinstance(reply, Progress):
            progress(reply)

    stop_listening = connection.listen(hear)
    try:
        return await connection.ask(requests.Review(id), Review)
    finally:
        stop_listening()


def verdict(review: Review, words: Words[Any], scene: Scene[Any]) -> str:
    mistake = review.mistake
    if mistake is None:
        return "No one move threw this game away."
    before, after = (review.chances[mistake.at + step] for step in (0, 1))
    if mistake.seat:
        before, after = 1 - before, 1 - after
    change = f"{_prospect(before)} to {_prospect(after)}"
    return (
        f"Move {mistake.at + 1} threw it away: {words.about.sides[mistake.seat]} played "
        f"{words.move_name(mistake.played, scene)}, and went from {change}. "
        f"Better was {words.move_name(mistake.better, scene)}."
    )


def judged(review: Review, at: int, words: Words[Any], scene: Scene[Any]) -> str:
    """Of the move that was made from this view."""
    move = review.moves[at]
    name, better = (words.move_name(each, scene) for each in (move.played, move.better))
    played = f"Move {at + 1}: {words.about.sides[move.seat]} played {name}"
    if move.grade == "best":
        return f"{played}: {'the best' if move.played == move.better else 'as good as the best'}."
    return f"{played}: {GRADES[move.grade][0]}, which lost {move.loss:.0%}. Better was {better}."


def accuracy(review: Review, words: Words[Any]) -> list[str]:
    """A line for each side."""
    lines = []
    for seat, share in enumerate(review.accuracy):
        grades = Counter(move.grade for move in review.moves if move.seat == seat)
        slips = [
            counted(grades[grade], grade, many)
            for grade, (_, many) in GRADES.items()
            if grades[grade]
        ]
        if share is not None:
            lines.append(
                f"{words.about.sides[seat]}: {share:.0%} accurate; {', '.join(slips) or 'no slip'}."
            )
    return lines


def own_seat(scene: Scene[Any]) -> int | None:
    return None if scene.one_keyboard else scene.you


def slips(review: Review, seat: int | None) -> list[int]:
    """The views in which that seat went wrong. For a watcher, either."""
    return [
        at
        for at, move in enumerate(review.moves)
        if move.grade != "best" and seat in (None, move.seat)
    ]


async def fetch_costs(visit: Visit, id: int, words: Words[Any]) -> list[str]:
    """A sitting's review, as sentences."""
    assert isinstance(words, TableWords)
    rows, after = list[replies.Cost](), None
    while True:
        page = await visit.connection.ask(requests.Costs(id, after), replies.Costs)
        rows += page.rows
        if (after := page.next) is None:
            break

    def signed(amount: float) -> str:
        return "+-"[amount < 0] + words.money(abs(round(amount)))

    lines = []
    for what in dict.fromkeys(row.what for row in rows if row.actual is not None):
        same = [row for row in rows if row.what == what]
        expected, actual = sum(r.expected for r in same), sum(r.actual or 0 for r in same)
        lines.append(
            f"{what}: {counted(sum(r.count for r in same), 'bet', 'bets')}, "
            f"expected {signed(expected)}, got {signed(actual)}."
        )
    departures = [row for row in rows if row.actual is None]
    lines += [f"{row.what}: {signed(row.expected)} on average." for row in departures]
    if words.decisions:
        total = signed(sum(row.expected for row in departures))
        lines.append(
            f"All departures from the chart: {total}."
            if departures
            else "You never left the chart."
        )
    return lines or ["No bet was settled."]


def when(game: Played) -> str:
    return time.strftime("%d %b %H:%M", time.localtime(game.ended))


def ending(games: Catalogue, game: Played) -> str:
    words = games.words(game.game) if game.game in games.playable else None
    if isinstance(words, TableWords) and game.balance is not None:
        return words.money(game.balance)
    names = {seat.name for seat in game.seats if seat}
    if words and game.winners and len(names) < len(game.seats):
        return f"{words.about.sides[game.winners[0]]} won"
    return "won" if game.you in game.winners else "drew" if game.reason == "draw" else "lost"


def figure(standing: Standing) -> str:
    return f"{standing.best:.2f}x" if standing.best is not None else str(standing.rating or "")


def _prospect(chance: float) -> str:
    return {1: "a win", 0.5: "a draw", 0: "a loss"}.get(chance, f"{chance:.0%}")


def _state(about: Played, number: int, view: Any, frame: replies.Frame) -> State:
    players = view.get("players", frame.names)  # A table's view knows which seats are taken.
    seats = [
        SeatInfo(name or f"Seat {seat + 1}", True) if players[seat] else None
        for seat, name in enumerate(frame.names)
    ]
    return State(
        "",
        about.game,
        number,
        "playing",
        seats,
        about.you,
        [],
        0,
        view,
        frame.events,
        None,
        None,
    )

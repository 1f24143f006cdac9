"""Finished games, fetched and put into words, for the screens and plain mode alike."""

import time
from collections.abc import Callable
from typing import Any

from parlour_client.games.catalogue import Catalogue
from parlour_client.games.scene import Scene
from parlour_client.games.words import TableWords, Words
from parlour_client.net.connection import Connection
from parlour_client.visit.visit import Visit
from parlour_protocol import replies, requests
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Played, Progress, Reply, Review, SeatInfo, Standing, State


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
    states[-1].winners, states[-1].reason = page.about.winners, page.about.reason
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

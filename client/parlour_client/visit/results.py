"""Finished games, fetched and put into words, for the screens and plain mode alike."""

import time
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from parlour_client.games.scene import Scene
from parlour_client.games.words import Words
from parlour_client.net.connection import Connection
from parlour_client.visit.visit import Visit
from parlour_protocol import replies, requests
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import Played, Progress, Reply, Review, SeatInfo, State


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


def remark(review: Review, at: int | None, words: Words[Any], scene: Scene[Any]) -> str:
    """On the move that was made from that view. With none, on the whole game."""
    if at is None and review.mistake is None:
        return review.verdict
    move = review.moves[review.mistake.at if review.mistake and at is None else at or 0]
    return words.with_names(move.remark, scene, played=move.played, better=move.better)


def own_seat(scene: Scene[Any]) -> int | None:
    return None if scene.one_keyboard else scene.you


def slips(review: Review, seat: int | None) -> list[int]:
    """The views in which that seat went wrong. For a watcher, either."""
    return [
        at
        for at, move in enumerate(review.moves)
        if move.grade != "best" and seat in (None, move.seat)
    ]


async def fetch_costs(visit: Visit, id: int) -> list[str]:
    page = await visit.connection.ask(requests.Costs(id), replies.Costs)
    while page.next is not None:
        page = await visit.connection.ask(requests.Costs(id, page.next), replies.Costs)
    return page.lines


def when(game: Played) -> str:
    return time.strftime("%d %b %H:%M", time.localtime(game.ended))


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

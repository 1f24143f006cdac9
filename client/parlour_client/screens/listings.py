"""A room as one row of a list."""

from parlour_client.games import players_of, title_of
from parlour_client.ui import theme
from parlour_client.ui.canvas import Span, shorten, width_of
from parlour_protocol.replies import Listing

GAME_WIDTH = 22


def column(text: str, width: int) -> str:
    text = shorten(text, width - 1)
    return text + " " * (width - width_of(text))


def _title(room: Listing) -> str:
    title = title_of(room.game, room.options)
    return column(title, max(GAME_WIDTH, min(width_of(title) + 2, 40)))


def room_row(room: Listing, width: int) -> list[Span]:
    free, title = room.seats.count(None), _title(room)
    if room.status == "waiting":
        status = theme.GOOD, "waiting"
    elif free or room.joinable:
        status = theme.GOOD, f"{free} free" if free else "join in"
    else:
        status = theme.DIM, room.status
    return [
        (theme.BOLD, column(room.room, 6)),
        ("", title),
        ("", column(players_of(room.game, room.seats), width - width_of(title) - 14)),
        status,
    ]


def unfinished_row(room: Listing) -> list[Span]:
    return [
        ("", _title(room)),
        (theme.DIM, players_of(room.game, room.seats)),
    ]

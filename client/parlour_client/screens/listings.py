"""A room as one row of a list."""

from parlour_client.games import players_of, title_of
from parlour_client.ui import theme
from parlour_client.ui.canvas import Span, shorten, width_of
from parlour_protocol.replies import Listing

GAME_WIDTH = 22


def column(text: str, width: int) -> str:
    text = shorten(text, width - 1)
    return text + " " * (width - width_of(text))


def room_row(room: Listing, width: int) -> list[Span]:
    free = room.seats.count(None)
    if room.status == "waiting":
        status = theme.GOOD, "waiting"
    elif free:
        status = theme.GOOD, f"{free} free"
    else:
        status = theme.DIM, room.status
    return [
        (theme.BOLD, column(room.room, 6)),
        ("", column(title_of(room.game), GAME_WIDTH)),
        ("", column(players_of(room.game, room.seats), width - GAME_WIDTH - 14)),
        status,
    ]


def unfinished_row(room: Listing) -> list[Span]:
    return [
        ("", column(title_of(room.game), GAME_WIDTH)),
        (theme.DIM, players_of(room.game, room.seats)),
    ]

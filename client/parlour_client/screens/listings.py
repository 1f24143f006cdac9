"""A room or a tournament as one row of a list."""

from parlour_client.games.catalogue import Catalogue
from parlour_client.ui import theme
from parlour_client.ui.canvas import Span, shorten, width_of
from parlour_client.visit import tournaments
from parlour_protocol.replies import Listing, TournamentListing

GAME_WIDTH = 22


def column(text: str, width: int) -> str:
    text = shorten(text, width - 1)
    return text + " " * (width - width_of(text))


def _title(games: Catalogue, room: Listing) -> str:
    title = games.title_of(room.game, room.options) + ", slow" * bool(
        room.days and room.your_turn is None
    )
    return column(title, max(GAME_WIDTH, min(width_of(title) + 2, 40)))


def room_row(games: Catalogue, room: Listing, width: int) -> list[Span]:
    free, title = room.seats.count(None), _title(games, room)
    if room.status == "waiting":
        status = theme.GOOD, "waiting"
    elif free or room.joinable:
        status = theme.GOOD, f"{free} free" if free else "join in"
    else:
        status = theme.DIM, room.status
    return [
        (theme.BOLD, column(room.room, 6)),
        ("", title),
        ("", column(games.players_of(room.game, room.seats), width - width_of(title) - 14)),
        status,
    ]


def unfinished_row(games: Catalogue, room: Listing) -> list[Span]:
    return [("", _title(games, room)), (theme.DIM, games.players_of(room.game, room.seats))]


def tournament_row(games: Catalogue, listing: TournamentListing, width: int) -> list[Span]:
    summary = listing.summary
    style = {"open": theme.GOOD, "over": theme.GOLD}.get(listing.status, theme.DIM)
    title = column(tournaments.title(games, listing), width - width_of(summary) - 7)
    return [(theme.BOLD, column(str(listing.id), 6)), ("", title), (style, summary)]

"""The lobby's one list: unfinished games, tournaments, rooms and people."""

from collections.abc import Awaitable, Iterator
from functools import partial
from typing import Protocol

from parlour_client.screens.listings import column, room_row, tournament_row, unfinished_row
from parlour_client.ui import theme
from parlour_client.ui.menu import Row, heading
from parlour_client.visit.lobby import InLobby, has_a_seat, whose_turn
from parlour_client.visit.news import News
from parlour_client.visit.visit import Visit
from parlour_protocol.replies import PAGE_ROWS, Challenge, Person


class Choosing(Protocol):
    visit: Visit
    lobby: InLobby

    def join(self, code: str, watch: bool = False) -> Awaitable[None]: ...
    def turn_page(self, after: int) -> Awaitable[None]: ...
    def open_tournament(self, id: int) -> Awaitable[None]: ...
    def answer(self, challenge: Challenge) -> Awaitable[None]: ...

    def approach(self, person: Person) -> Awaitable[None]: ...


def lobby_rows(screen: Choosing, width: int) -> list[Row]:
    own = _slow_games(screen), _unfinished(screen)
    parts = *own, _tournaments(screen, width), _rooms(screen, width), _people(screen)
    return [row for part in map(list, parts) if part for row in [Row(""), *part]][1:]


def _slow_games(screen: Choosing) -> Iterator[Row]:
    news, games = News(screen.visit), screen.visit.connection.slow_games
    challenges = [each for each in news.open_challenges() if each.days]
    if games or challenges:
        yield heading("Your slow games")
    for room in games:
        turn = theme.GOOD if room.your_turn else theme.DIM, f"  {whose_turn(room)}"
        line = [*unfinished_row(screen.visit.games, room), turn]
        yield Row(line, partial(screen.join, room.room), room.room, "continue")
    for each in challenges:
        yield Row(
            news.wording(each), partial(screen.answer, each), f"challenge {each.id}", "answer"
        )


def _unfinished(screen: Choosing) -> Iterator[Row]:
    if screen.lobby.unfinished:
        yield heading("Your unfinished games")
    for room in screen.lobby.unfinished:
        go_on = partial(screen.join, room.room)
        yield Row(unfinished_row(screen.visit.games, room), go_on, room.room, "continue")


def _tournaments(screen: Choosing, width: int) -> Iterator[Row]:
    if screen.lobby.page.tournaments:
        yield heading("Tournaments")
    for each in screen.lobby.page.tournaments:
        line = tournament_row(screen.visit.games, each, width)
        yield Row(line, partial(screen.open_tournament, each.id), each.id, "open")


def _rooms(screen: Choosing, width: int) -> Iterator[Row]:
    lobby, page = screen.lobby, screen.lobby.page
    own = {room.room for room in lobby.unfinished + screen.visit.connection.slow_games}
    yield heading(f"Rooms ({page.total})" if page.total else "Rooms")
    if lobby.after:
        yield Row("Earlier rooms…", partial(screen.turn_page, lobby.after - PAGE_ROWS), "<")
    for room in page.rooms:
        if room.room not in own:
            does = "join" if has_a_seat(room) else "watch"
            action = partial(screen.join, room.room, does == "watch")
            yield Row(room_row(screen.visit.games, room, width), action, room.room, does)
    if page.next:
        yield Row("More rooms…", partial(screen.turn_page, page.next), ">")
    if not page.total:
        yield Row([("", "   None yet. "), (theme.ACCENT, "n"), ("", " makes one.")])


def _people(screen: Choosing) -> Iterator[Row]:
    others = [p for p in screen.lobby.page.people if p.name != screen.visit.connection.name]
    if others:
        yield heading("People")
    for person in others:
        style = theme.GOOD if person.doing == "free" else theme.DIM
        line = [("", column(person.name, 22)), (style, screen.lobby.doing(person))]
        yield Row(line, partial(screen.approach, person), (person.name,), "challenge…")

"""Two lists: a player's finished games, and a server's standings."""

from functools import partial

from parlour_client import past
from parlour_client.games import GAMES, title_of
from parlour_client.screens.context import Visit
from parlour_client.screens.listings import GAME_WIDTH, column
from parlour_client.screens.replay import show_replay
from parlour_client.ui import theme
from parlour_client.ui.canvas import Action, Canvas, Line, Span, width_of
from parlour_client.ui.keys import Key, key
from parlour_client.ui.menu import Menu, Row
from parlour_client.ui.screen import Screen
from parlour_protocol import replies, requests

_ENDINGS = {"won": theme.GOOD, "lost": theme.BAD, "drew": theme.DIM}
_FIGURES = {"board": "Rating", "table": "Best sitting", "race": ""}


class HistoryScreen(Screen[None]):
    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self._visit = visit
        self._games: list[replies.Played] = []
        self._next: int | None = None
        self._menu = Menu(self._rows)
        self._width = 70

    async def opening(self) -> None:
        asking = self._visit.connection.ask(requests.History(self._next), replies.History)
        if page := await self._visit.attempt(self, asking):
            self._games, self._next = self._games + page.games, page.next
            self._menu.select(page.games[0].id if page.games else None)

    def title(self) -> Line:
        return "Your finished games"

    def draw(self, canvas: Canvas) -> None:
        page = canvas.middle(min(canvas.width - 2, 110), canvas.height - 2)
        self._width = page.width - 5
        self._menu.draw(page)

    def keys(self) -> list[Key]:
        keys, row = self._menu.keys(), self._menu.selected()
        for game in self._games:
            if (
                row
                and game.id == row.id
                and game.game in GAMES
                and GAMES[game.game].kind == "board"
            ):
                keys.append(
                    key("v", "review", partial(show_replay, self._visit, self, game.id, True))
                )
        return [*keys, key(("q", "escape"), "back", partial(self.finish, None))]

    def _rows(self) -> list[Row]:
        rows = [
            Row(
                self._line(game),
                partial(show_replay, self._visit, self, game.id),
                game.id,
                "replay",
            )
            for game in self._games
        ]
        if self._next:
            rows.append(Row("Earlier games…", self.opening, "more"))
        return rows or [
            Row("None yet. A game appears here when it ends, a table when you leave it.")
        ]

    def _line(self, game: replies.Played) -> list[Span]:
        ending = past.ending(game)
        return [
            (theme.DIM, column(past.when(game), 14)),
            ("", column(title_of(game.game), GAME_WIDTH)),
            (
                "",
                column(
                    past.company(game), max(4, self._width - GAME_WIDTH - 14 - width_of(ending))
                ),
            ),
            (_ENDINGS.get(ending, theme.GOLD), ending),
        ]


class StandingsScreen(Screen[None]):
    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self._visit = visit
        self._games = [game for game in GAMES if game in visit.connection.games]
        self._game = self._games[0]
        self._players: list[replies.Standing] = []
        self._next: int | None = None
        self._menu = Menu(self._rows)

    async def opening(self) -> None:
        await self._show(self._game)

    def title(self) -> Line:
        return "Standings"

    def needs(self) -> tuple[int, int]:
        return 76, 20

    def draw(self, canvas: Canvas) -> None:
        page, x = canvas.middle(76, canvas.height - 2), 1
        for game in self._games:
            tab = f" {title_of(game)} "
            page.part(x, 0, len(tab), 1).on_click(partial(self._show, game))
            x = page.put(x, 0, tab, f"{theme.ACCENT} reverse" if game == self._game else "")
        kind = GAMES[self._game].kind
        heads = _columns("", "Player", "Won", "Lost", "Drawn" * (kind == "board"), _FIGURES[kind])
        page.put(3, 2, heads, theme.DIM)
        self._menu.draw(page.part(0, 3))

    def keys(self) -> list[Key]:
        steps = {"left": -1, "h": -1, "right": 1, "l": 1, "tab": 1}
        turns: dict[str, Action] = {name: partial(self._turn, by) for name, by in steps.items()}
        scrolling = [entry for entry in self._menu.keys() if entry.does != "choose"]
        back = key(("q", "escape"), "back", partial(self.finish, None))
        return [Key("←→", "game", turns), *scrolling, back]

    def _rows(self) -> list[Row]:
        rows, board = [], GAMES[self._game].kind == "board"
        for place, row in enumerate(self._players, 1):
            counts = str(row.wins), str(row.losses), str(row.draws) * board
            line = _columns(f"{place}.", row.name, *counts, past.figure(row))
            style = theme.ACCENT if row.name == self._visit.connection.name else ""
            rows.append(Row([(style, line)], lambda: None, place))
        if self._next:
            rows.append(Row("More players…", self._fetch, "more", "show more"))
        return rows or [Row("   No one has finished a game of this yet.")]

    async def _turn(self, by: int) -> None:
        await self._show(self._games[(self._games.index(self._game) + by) % len(self._games)])

    async def _show(self, game: str) -> None:
        self._game, self._players, self._next = game, [], None
        await self._fetch()

    async def _fetch(self) -> None:
        request = requests.Standings(self._game, self._next or 0)
        if page := await self._visit.attempt(
            self, self._visit.connection.ask(request, replies.Standings)
        ):
            self._menu.select(len(self._players) + 1)
            self._players, self._next = self._players + page.players, page.next


def _columns(place: str, name: str, won: str, lost: str, drawn: str, figure: str) -> str:
    return f"{place:>4} {column(name, 24)}{won:>8}{lost:>8}{drawn:>8}{figure:>15}"

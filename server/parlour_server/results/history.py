"""A player's finished games, as a list and as replays."""

from collections.abc import Iterable
from itertools import islice

from parlour_protocol import replies
from parlour_protocol.money import money
from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import PAGE_ROWS, PAGE_VIEWS, SeatInfo
from parlour_server.core.peer import Player
from parlour_server.core.storage.database import BEYOND_ANY_ID
from parlour_server.games import GAMES
from parlour_server.results.store.results import ResultStore
from parlour_server.rooms.model.record import Result
from parlour_server.rooms.model.step_log import Moment
from parlour_server.rooms.replay import main_line, moments
from parlour_server.rooms.store.rooms import RoomStore

# Others can sit down and leave without end, and those steps make no view.
STEPS_FOR_A_PAGE = 5 * PAGE_VIEWS


def history(
    store: ResultStore, pages: RoomStore, player: Player, after: int | None
) -> replies.History:
    rows = store.of_player(player.id, BEYOND_ANY_ID if after is None else after, PAGE_ROWS + 1)
    games = [_entry(pages, *row, player) for row in islice(rows.items(), PAGE_ROWS)]
    return replies.History(games, games[-1].id if len(rows) > PAGE_ROWS else None)


def find_result(store: ResultStore, player: Player, id: int, is_open: bool) -> Result:
    """One that the player played, or a tournament's, unless it `is_open` to them anyway."""
    result = store.get(id)
    if result and (is_open or result.tournament or result.seat_of(player.id) is not None):
        return result
    raise Refusal("no_game", f"You have no finished game {id}. Your history lists those you have.")


def replay(
    pages: RoomStore, result: Result, id: int, player: Player, after: int | None
) -> replies.Replay:
    game, seat = GAMES[result.game], result.seat_of(player.id)
    # Never before the player sat down: those were other people's cards.
    since = dict(result.own_seats())[seat].since if seat is not None else 0
    start = max(result.first_step, since, after or 0)
    end = min(result.last_step, start + STEPS_FOR_A_PAGE)
    played: Iterable[Moment] = moments(pages, result, start, end)
    if result.taken_back:  # On a board, where a whole game is under a page.
        played = main_line(moments(pages, result, result.first_step, end := result.last_step))
    page = list(islice(played, after is not None, (after is not None) + PAGE_VIEWS + 1))
    shown = page[:PAGE_VIEWS]
    end = shown[-1].number if len(page) > PAGE_VIEWS else end
    return replies.Replay(
        views=[game.view(moment.state, seat) for moment in shown],
        frames=[_frame(result, moment) for moment in shown],
        about=_entry(pages, id, result, player),
        next=end if end < result.last_step else None,
    )


def _frame(result: Result, moment: Moment) -> replies.Frame:
    events = moment.events if moment.number > result.first_step else ()
    sitters = [(d.seat, d.since, d.name) for d in result.departed]
    sitters += [(seat, s.since, s.name) for seat, s in enumerate(result.seats) if s]
    names = {seat: name for seat, since, name in sitters if since <= moment.number}  # The latest.
    return replies.Frame(list(events), [names.get(seat) for seat in range(len(result.seats))])


def _entry(pages: RoomStore, id: int, result: Result, player: Player) -> replies.Played:
    outcome, sitting = result.outcome, result.sitting
    ending, gain = _ending(result, result.seat_of(player.id))
    choices = [option.name for option in GAMES[result.game].about.options if option.choices]
    return replies.Played(
        id=id,
        game=result.game,
        seats=_company(result),
        winners=list(outcome.winners) if outcome else [],
        reason=outcome.reason if outcome else None,
        you=result.seat_of(player.id),
        ended=result.ended,
        stake=sitting.stake if sitting else None,
        balance=sitting.balance if sitting else None,
        options=pages.options_at(result.room, result.first_step, choices) if choices else {},
        ending=ending,
        gain=gain,
    )


def _ending(result: Result, seat: int | None) -> tuple[str, int]:
    about, outcome, sitting = GAMES[result.game].about, result.outcome, result.sitting
    if sitting:
        gain = (sitting.balance > sitting.stake) - (sitting.balance < sitting.stake)
        start = money(about.money, sitting.stake).removesuffix(" chips")
        return f"{start} to {money(about.money, sitting.balance)}", gain
    assert outcome is not None
    if outcome.reason == "draw":
        return "drew", 0
    if outcome.winners and len({s.name for s in result.seats if s}) < len(result.seats):
        return f"{about.sides[outcome.winners[0]]} won", 0
    return ("won", 1) if seat in outcome.winners else ("lost", -1)


def _company(result: Result) -> list[SeatInfo | None]:
    """With those who left during a sitting: in their seat if it is free, or else at the end."""
    seats = [None if s is None else SeatInfo(s.name, False, s.level) for s in result.seats]
    for gone in result.departed:
        met = (gone.until or gone.since + 1) > result.first_step
        if met and all(seat is None or seat.name != gone.name for seat in seats):
            if seats[gone.seat]:
                seats.append(SeatInfo(gone.name, False))
            else:
                seats[gone.seat] = SeatInfo(gone.name, False)
    return seats

"""Tournaments, in plain mode."""

import re
from collections.abc import Awaitable, Callable
from functools import partial

from parlour_client.plain.console import Console
from parlour_client.plain.results import read_id
from parlour_client.plain.verbs import Verb, is_sure, unlisted
from parlour_client.visit import files, tournaments
from parlour_client.visit.game_flags import read_terms
from parlour_client.visit.visit import Visit
from parlour_protocol.replies import Entrant, Tie, Tournament
from parlour_protocol.requests import Format

_NEXT_STEPS = {
    "enter": "enter {}",
    "add_ai": "enter {} ai LEVEL",
    "start": "start {}",
    "resume": "resume {}",
}


class PlainTournaments:
    def __init__(self, console: Console, visit: Visit) -> None:
        self._console = console
        self._say = console.say
        self._visit = visit
        self._connection = visit.connection

    def verbs(self) -> dict[str, Verb]:
        def step(name: str, does: str, request: Callable[..., Awaitable[Tournament]]) -> Verb:
            takes = "[NUMBER]" + {"enter": " [ai LEVEL]", "withdraw": " [NAME]"}.get(name, "")
            return Verb(does, partial(self._take_step, name, request), takes)

        connection = self._connection
        return {"tournaments": Verb("list the tournaments", self._list)} | unlisted(
            {
                "organise": Verb("make a tournament", self._organise, "GAME knockout|round robin"),
                "tournament": Verb("show its table or bracket", self._show, "[NUMBER]"),
                "games": Verb("list its games, to watch or replay", self._games, "[NUMBER]"),
                "enter": step("enter", "enter it, or add an AI", connection.enter),
                "withdraw": step("withdraw", "leave it, or take someone out", connection.withdraw),
                "start": step("start", "start yours", connection.start),
                "resume": step(
                    "resume", "go on without those whom an outage cut off", connection.resume
                ),
                "cancel": step("cancel", "call yours off", connection.cancel),
                "csv": Verb("save its table for a spreadsheet", self._csv, "[NUMBER]"),
            }
        )

    async def _id(self, typed: str) -> int:
        """With none typed: one's own, or else the only one that is not over, or else the latest."""
        if typed.strip():
            return read_id(typed.strip())
        for each in self._connection.followed.values():
            if "withdraw" in each.can:
                return each.id
        listed = (await self._connection.tournaments()).tournaments
        live = [each.id for each in listed if each.status != "over"]
        if len(live) > 1:
            raise ValueError(f"Which tournament? Add one of: {', '.join(map(str, live))}.")
        if not listed:
            raise ValueError("There is no tournament yet. To make one: organise GAME knockout")
        return live[0] if live else listed[0].id

    async def _list(self, before: str) -> None:
        page = await self._connection.tournaments(read_id(before) if before else None)
        for each in page.tournaments:
            title = tournaments.title(self._visit.games, each)
            self._say(f"{each.id}: {title}, by {each.organiser}: {each.summary}")
        self._say(*[f"For earlier ones: tournaments {page.next}"] * bool(page.next))
        self._say(
            "Type tournament NUMBER to see one, or organise GAME knockout to make one."
            if page.tournaments
            else "There are none. To make one: organise GAME knockout, or GAME round robin."
        )

    async def _organise(self, line: str) -> None:
        found = re.search(r"(?i)knock[- ]?out|round[-_ ]?robin", line)
        if found is None:
            raise ValueError(
                "Say the game, and knockout or round robin: organise ultimate knockout"
            )
        format: Format = "knockout" if found[0][0] in "kK" else "round_robin"
        game, dashes, flags = line.replace(found[0], "").partition("--")
        if terms := read_terms(self._visit.games.named(game), (dashes + flags).split()):
            request = self._connection.organise
            self._sum_up(
                await request(terms.game, format, options=terms.options, clock=terms.clock)
            )

    async def _take_step(
        self, step: str, request: Callable[..., Awaitable[Tournament]], line: str
    ) -> None:
        number, _, who = line.strip().partition(" ")
        if not number.lstrip("#").isdecimal():
            number, who = "", line.strip()
        id, ai = await self._id(number), re.fullmatch(r"(?i)ai\b[ :]*(\w*)", who)
        if ai and step in ("enter", "withdraw"):
            return self._sum_up(await request(id, ai=ai[1][:32] or "normal"))
        if who and step == "withdraw":
            return self._sum_up(await request(id, name=who.strip('"')[:100]))
        if who:
            raise ValueError(f"After {step}, type only the tournament's number.")
        warning = tournaments.warning(await self._connection.tournament(id), step)
        if not (warning and self._console.is_person) or await is_sure(self._console, warning):
            self._sum_up(await request(id))
        return None

    def _sum_up(self, now: Tournament) -> None:
        title = tournaments.title(self._visit.games, now)
        self._say(f"Tournament {now.id}: {title}, {now.clock:g} s a move. {now.progress}")
        self._say(*filter(None, [now.yours]))
        if steps := [text.format(now.id) for step, text in _NEXT_STEPS.items() if step in now.can]:
            self._say(f"You can type: {'; '.join(steps)}.")

    async def _show(self, number: str) -> None:
        self._sum_up(now := await self._connection.tournament(await self._id(number)))
        if now.status == "open":
            self._say(*(f"  {each.name}" for each in now.players))
        elif now.ties:
            ties = (tie for tie in now.ties if any(tie.players))
            self._say(*(f"{t.stage}: {_tie(t)}" for t in ties))
        else:
            self._say(
                *(
                    f"{place}. {_entrant(each, now.tie_breaks)}"
                    for place, each in enumerate(now.players, 1)
                )
            )
        self._say(*now.rules)

    async def _games(self, line: str) -> None:
        number, _, after = line.partition(" ")
        id = await self._id(number)
        now = await self._connection.tournament(id, read_id(after) if after else 0)
        for game in now.pairings:
            how = (
                f" (watch {game.room})"
                if game.room
                else f" (replay {game.result})" * bool(game.result)
            )
            what = f"{' vs '.join(game.players)}, {game.outcome}{how}"
            self._say(f"{game.stage}: {what}")
        if now.next or not now.pairings:
            self._say(f"For more: games {id} {now.next}" if now.next else "There are none.")

    async def _csv(self, number: str) -> None:
        lines = await tournaments.fetch_csv(self._visit, id := await self._id(number))
        self._say(f"Saved as {files.save(f'tournament-{id}', 'csv', lines)}")


def _entrant(each: Entrant, has_tie_breaks: bool) -> str:
    points = f"{each.points:g} point{'s' * (each.points != 1)}"
    games = f"won {each.wins}, drawn {each.draws}, lost {each.losses}"
    breaks = f"; tie-breaks {each.between or 0:g} and {each.sonneborn_berger or 0:g}"
    return (
        f"{each.name}{' (withdrawn)' * each.withdrawn}: {points}; {games}{breaks * has_tie_breaks}"
    )


def _tie(tie: Tie) -> str:
    if tie.decided_by == "bye":
        return f"{tie.winner} has a bye"
    unknown = "no one" if tie.decided_by else "someone to be found"
    score = " vs ".join(name or unknown for name in tie.players)
    score += f": {tie.points[0]:g} to {tie.points[1]:g}" * any(tie.points)
    return score + f". {tie.winner} wins{f' ({tie.note})' * bool(tie.note)}" * bool(tie.winner)

"""Tournaments, in plain mode."""

import re
from collections.abc import Awaitable, Callable
from functools import partial
from typing import cast, get_args

from parlour_client.plain.console import Console
from parlour_client.plain.results import read_id
from parlour_client.plain.verbs import Verb, is_sure, unlisted
from parlour_client.visit import files, tournaments
from parlour_client.visit.game_flags import lengths_as_flags, read_event
from parlour_client.visit.visit import Visit
from parlour_protocol.replies import Tie, Tournament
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
                "organise": Verb("make a tournament", self._organise, "GAME [FORMAT] [FLAGS]"),
                "tournament": Verb("show its table or bracket", self._show, "[NUMBER]"),
                "games": Verb("list its games, to watch or replay", self._games, "[NUMBER]"),
                "enter": step("enter", "enter it, or add an AI", connection.enter),
                "withdraw": step("withdraw", "leave it, or take someone out", connection.withdraw),
                "start": step("start", "start yours", connection.start),
                "rest": step("rest", "sit out, until you enter again", connection.rest),
                "pause": step("pause", "stop the clocks of yours", connection.pause),
                "resume": step("resume", "go on after a pause or an outage", connection.resume),
                "extend": Verb("make yours longer", self._extend, "[NUMBER] 5 minutes|rounds"),
                "finish": step("finish", "end yours, with the table as it is", connection.finish),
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
        unfinished = [each for each in listed if each.status != "over"]
        own = [each for each in unfinished if each.organiser == self._connection.name]
        live = [each.id for each in own or unfinished]
        if len(live) > 1:
            raise ValueError(f"Which tournament? Add one of: {', '.join(map(str, live))}.")
        if not listed:
            raise ValueError("There is no tournament yet. To make one: organise GAME")
        return live[0] if live else listed[0].id

    async def _list(self, before: str) -> None:
        page = await self._connection.tournaments(read_id(before) if before else None)
        for each in page.tournaments:
            title = tournaments.title(self._visit.games, each)
            self._say(f"{each.id}: {title}, by {each.organiser}: {each.summary}")
        self._say(*[f"For earlier ones: tournaments {page.next}"] * bool(page.next))
        self._say(
            "Type tournament NUMBER to see one, or organise GAME to make one."
            if page.tournaments
            else "There are none. To make one: organise GAME."
        )

    async def _organise(self, line: str) -> None:
        words, dashes, flags = lengths_as_flags(line).partition("--")
        found = re.search(r"(?i)knock[- ]?out|round[-_ ]?robin|timed|rounds", words)
        try:
            about = self._visit.games.named(words.replace(found[0], "") if found else words)
        except ValueError as error:
            raise ValueError(f"{error} Add timed, knockout or round robin, or rounds.") from None
        formats = {name.replace("_", ""): name for name in get_args(Format)}
        format = (
            formats[re.sub("[-_ ]", "", found[0].lower())]
            if found
            else next(iter(about.formats), "timed")
        )
        if asked := read_event(about, (dashes + flags).split()):
            self._sum_up(await self._connection.organise(about.name, cast(Format, format), **asked))

    async def _extend(self, line: str) -> None:
        if not (found := re.fullmatch(r"(?i)(#?\d+ )?(\d{1,6}) ?(min|sec|round)\w*", line)):
            raise ValueError("Type how much to add, such as: extend 5 minutes, or extend 2 rounds")
        id, count = await self._id(found[1] or ""), int(found[2])
        unit = {"min": 60, "sec": 1}.get(found[3].lower())
        seconds, rounds = (count * unit, None) if unit else (None, count)
        self._sum_up(await self._connection.extend(id, seconds=seconds, rounds=rounds))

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
            self._say(*["You get no new game until you enter again."] * (step == "rest"))
        return None

    def _sum_up(self, now: Tournament) -> None:
        title = tournaments.title(self._visit.games, now)
        self._say(f"Tournament {now.id}: {title}, {now.clock:g} s a move. {now.progress}")
        facts = tournaments.countdown(self._connection, now.id), now.standing, now.yours
        self._say(*filter(None, [". ".join(filter(None, facts))]))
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
            cells = tournaments.columns(now)
            for place, each in enumerate(now.players):
                figures = ", ".join(
                    f"{head.lower()} {column[place]}" for head, column in cells.items()
                )
                self._say(f"{place + 1}. {tournaments.name_in_table(now, each)}: {figures}")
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
            what = f"{(', ' if now.rounds else ' vs ').join(game.players)}, {game.outcome}{how}"
            self._say(f"{game.stage}: {what}")
        if now.next or not now.pairings:
            self._say(f"For more: games {id} {now.next}" if now.next else "There are none.")

    async def _csv(self, number: str) -> None:
        lines = await tournaments.fetch_csv(self._visit, id := await self._id(number))
        self._say(f"Saved as {files.save(f'tournament-{id}', 'csv', lines)}")


def _tie(tie: Tie) -> str:
    if tie.decided_by == "bye":
        return f"{tie.winner} has a bye"
    unknown = "no one" if tie.decided_by else "someone to be found"
    score = " vs ".join(name or unknown for name in tie.players)
    score += f": {tie.points[0]:g} to {tie.points[1]:g}" * any(tie.points)
    return score + f". {tie.winner} wins{f' ({tie.note})' * bool(tie.note)}" * bool(tie.winner)

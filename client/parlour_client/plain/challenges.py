"""Challenging and ignoring people, in plain mode."""

from functools import partial

from parlour_client.plain.console import Console
from parlour_client.plain.verbs import Verb
from parlour_client.visit.game_flags import lengths_as_flags, read_terms
from parlour_client.visit.news import News
from parlour_client.visit.visit import Visit
from parlour_protocol.replies import Challenge
from parlour_protocol.text import name_key


class PlainPeople:
    def __init__(self, console: Console, visit: Visit) -> None:
        self._say = console.say
        self._games = visit.games
        self._connection = visit.connection
        self._news = News(visit)

    def verbs(self) -> dict[str, Verb]:
        return {
            "challenge": Verb("ask someone for a game", self._challenge, "NAME GAME [FLAGS]"),
            "accept": Verb("accept a challenge", self._accept, "[NAME]", False),
            "decline": Verb(
                "decline a challenge, or withdraw yours", self._decline, "[NAME]", False
            ),
            "ignore": Verb("hear nothing more from someone", self._ignore, "NAME", False),
            "unignore": Verb("hear them again", partial(self._ignore, on=False), "NAME", False),
        }

    def announce(self, challenge: Challenge) -> None:
        how = "" if self._news.is_mine(challenge) else " Type accept or decline."
        self._say(f"{self._news.wording(challenge)}.{how}")

    async def _challenge(self, line: str) -> None:
        before, dashes, flags = lengths_as_flags(line).partition(" --")
        name, _, game = before.strip().rpartition(" ")
        if not name:
            raise ValueError("Type a name and a game, such as: challenge Bob tictactoe")
        if terms := read_terms(self._games.named(game), (dashes + flags).split()):
            await self._connection.challenge(
                name.strip('"')[:100],
                terms.game,
                options=terms.options,
                clock=terms.clock,
                days=terms.days,
            )

    async def _accept(self, name: str) -> None:
        await self._connection.accept(self._chosen(name).id)

    async def _decline(self, name: str) -> None:
        challenge = self._chosen(name)
        await self._connection.decline(challenge.id)
        self._say("Withdrawn." if self._news.is_mine(challenge) else "Declined.")

    def _chosen(self, name: str) -> Challenge:
        news = self._news
        found = [
            c for c in news.open_challenges() if name_key(name) in ("", name_key(news.other(c)))
        ]
        found = [challenge for challenge in found if not news.is_mine(challenge)] or found
        if len(found) > 1:
            raise ValueError(f"Whose? Add one of: {', '.join(map(news.other, found))}.")
        if not found:
            raise ValueError(f"There is no open challenge{f' with {name}' * bool(name)}.")
        return found[0]

    async def _ignore(self, name: str, on: bool = True) -> None:
        if name:
            await self._connection.ignore(name[:100], on)
        self._say(f"You are ignoring: {', '.join(self._connection.ignoring) or 'no one'}.")

"""A host's ways to deal with a person or a room."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from parlour_client.screens.visit_screen import VisitScreen
from parlour_client.ui.dialogs import Prompt, Question, confirm, inform, pick
from parlour_client.ui.field import Field
from parlour_client.visit import players
from parlour_protocol.phrases import phrase
from parlour_protocol.requests import Moderation

Choices = dict[str, Callable[[], Awaitable[None]]]


class Moderating:
    def __init__(self, screen: VisitScreen[Any]) -> None:
        self._screen = screen
        self._shell = screen.shell
        self._visit = screen.visit

    async def open_panel(self) -> None:
        """For those who are not in the lobby's list: the absent, the muted and the banned."""
        if not (self._visit.connection.is_host or await self._unlock()):
            return
        if held := await self._screen.attempt(players.fetch_restrictions(self._visit)):
            choices: Choices = {
                "Everyone who has played…": self._search_roster,
                "Start a season…": self._start_season,
                "Close the season": self._close_season,
                "Close a room by its code…": self._by_code,
                "Make a phone a host…": self._give_code,
                "Show this server's key": self._show_key,
            }
            choices |= {f"Demote {name}": partial(self._do, "demote", name) for name in held.hosts}
            choices |= {f"Unmute {name}": partial(self._do, "unmute", name) for name in held.muted}
            choices |= {f"Unban {name}": partial(self._do, "unban", name) for name in held.banned}
            await pick(self._shell, "You are the host", choices)

    async def choices_for(self, name: str) -> Choices:
        held = await self._screen.attempt(players.fetch_restrictions(self._visit))
        silence: Moderation = "unmute" if held and name in held.muted else "mute"
        return {
            silence.title(): partial(self._do, silence, name),
            "Kick": partial(self._kick, name),
            "Ban": partial(self._ban, name),
        }

    def changes_to(self, name: str) -> Choices:
        """A player may make these two to their own name."""
        return {
            "Rename…": partial(self._change, "rename", name, "What is the new name?"),
            "Delete…": partial(self._change, "delete", name),
        }

    async def close_room(self, code: str) -> None:
        if await confirm(self._shell, f"Close room {code}", f"{phrase('host.ask.close')} Close?"):
            await self._do("close", code)

    async def _unlock(self) -> bool:
        text = f"{players.WHERE_THE_KEY_IS} Type it here."
        key = await self._shell.show(Prompt("Are you the host?", text, Field(secret=True), str))
        return bool(key and await self._screen.attempt(players.become_host(self._visit, key)))

    async def _give_code(self) -> None:
        if code := await self._screen.attempt(self._visit.connection.host_code()):
            before, code, after = players.how_to_use_code(code)
            await inform(self._shell, "Make a phone a host", before, " ", code, " ", after)

    async def _show_key(self) -> None:
        text = "Guests' terminals know this server by its key:"
        await inform(
            self._shell, "This server's key", text, self._visit.connection.server_key or ""
        )

    async def _search_roster(self) -> None:
        text = "Type part of a name, or just Enter for everyone."
        search = await self._shell.show(Prompt("Who?", text, Field(longest=40), str.strip))
        if search is not None:
            await self._show_roster(search, 0)

    async def _show_roster(self, search: str, after: int) -> None:
        if (
            page := await self._screen.attempt(self._visit.connection.roster(search, after))
        ) is None:
            return
        choices: Choices = {
            players.member_line(each): partial(self._deal_with, each.name) for each in page.players
        }
        choices |= {"More…": partial(self._show_roster, search, page.next)} if page.next else {}
        if choices:
            await pick(self._shell, "Everyone who has played", choices)
        else:
            self._screen.complain(f"No name has “{search}” in it.")

    async def _deal_with(self, name: str) -> None:
        merge = partial(self._change, "merge", name, "Which name is to have their games?")
        choices = await self.choices_for(name) | {"Merge into…": merge} | self.changes_to(name)
        await pick(self._shell, name, choices)

    async def _change(self, action: Moderation, name: str, question: str = "") -> None:
        title, to = f"{action.title()} {name}", None
        if question:
            to = await self._shell.show(Prompt(title, question, Field(longest=40), str.strip))
            if not to:
                return
        if action == "rename" or await confirm(
            self._shell, title, players.warning(action, name, to)
        ):
            await self._do(action, name, to)

    async def _start_season(self) -> None:
        prompt = Prompt("A new season", phrase("season.ask.start"), Field(longest=60), str.strip)
        if name := await self._shell.show(prompt):
            begun = phrase("season.started", name=name)
            await self._screen.report(self._visit.connection.season(name), begun)

    async def _close_season(self) -> None:
        if await confirm(self._shell, "The season", f"{phrase('season.ask.close')} Close?"):
            await self._screen.report(self._visit.connection.season(None), phrase("season.closed"))

    async def _by_code(self) -> None:
        if code := await self._shell.show(Prompt("Which room?", "", Field(longest=20), str.strip)):
            await self.close_room(code.upper())

    async def _kick(self, name: str) -> None:
        text = f"{phrase('host.ask.kick')} Kick?"
        if await confirm(self._shell, f"Kick {name}", text):
            await self._do("kick", name)

    async def _ban(self, name: str) -> None:
        if (
            sharing := await self._screen.attempt(players.fetch_sharing(self._visit, name))
        ) is None:
            return
        text, answers = f"{phrase('host.ask.ban')} Ban?", {"y": "yes", "n": "no"}
        if sharing.names:
            text = players.sharing_warning(name, sharing.names)
            answers = {"y": "ban anyway", "o": "only the name", "n": "no"}
        if (answer := await self._shell.show(Question(f"Ban {name}", [text], answers))) != "n":
            await self._do("ban", name, name_only=answer == "o")

    async def _do(
        self, action: Moderation, subject: str, to: str | None = None, name_only: bool = False
    ) -> None:
        request = self._visit.connection.moderate(action, subject, to=to, name_only=name_only)
        await self._screen.report(request, phrase(f"host.done.{action}", name=subject, to=to))

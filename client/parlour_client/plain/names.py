"""One's own name, the roster and seasons, in plain mode."""

import re
from functools import partial

from parlour_client.plain.console import Console
from parlour_client.plain.results import read_id
from parlour_client.plain.verbs import Verb, is_sure, unlisted
from parlour_client.visit import players
from parlour_client.visit.visit import Visit
from parlour_protocol.phrases import phrase
from parlour_protocol.requests import Moderation


class PlainNames:
    def __init__(self, console: Console, visit: Visit) -> None:
        self._console = console
        self._say = console.say
        self._connection = visit.connection

    def verbs(self) -> dict[str, Verb]:
        verbs = {
            "pin": Verb("set a PIN, to get your name back on any device", self._pin, "[DIGITS]"),
            "devices": Verb("list your devices", self._devices),
            "signout": Verb("sign one of them out", self._sign_out, "NUMBER"),
            "approve": Verb("let in a new device that asks", self._approve, "[NUMBER]"),
            "refuse": Verb("keep it out", partial(self._approve, accept=False), "[NUMBER]"),
            "rename": Verb("take another name", partial(self._change, "rename"), "[NAME to] NEW"),
            "delete": Verb("erase your name, for good", partial(self._change, "delete"), "NAME"),
            "merge": Verb("for the host: make two one", partial(self._change, "merge"), "A into B"),
            "roster": Verb("for the host: list everyone", self._roster, "[PART OF A NAME]"),
            "season": Verb("for the host: start one, or close it", self._season, "NAME|close"),
        }
        return unlisted(verbs)

    async def _pin(self, typed: str) -> None:
        if not typed:
            if not self._console.is_person:  # Or it would take the PIN away unasked.
                raise ValueError("Give the digits on the same line, as in: pin 4821")
            typed = await self._console.read_secret(f"{phrase('pin.ask')} Or Enter for none:")
        await self._connection.set_pin(typed[:32])
        self._say(phrase("pin.set" if typed else "pin.removed"))

    async def _devices(self, _: str) -> None:
        for device in (await self._connection.devices()).devices:
            self._say(f"{device.id}: {players.device_line(device)}")

    async def _sign_out(self, number: str) -> None:
        await self._connection.sign_out(read_id(number))
        self._say("It is signed out.")

    async def _approve(self, number: str, accept: bool = True) -> None:
        waiting = [a for a in self._connection.approvals.values() if number in ("", str(a.number))]
        if len(waiting) != 1:
            raise ValueError("Add the number that it shows." if waiting else "No such device asks.")
        await self._connection.approve(waiting[0].id, accept)
        self._say("It is let in." if accept else "It is kept out.")

    async def _change(self, action: Moderation, line: str) -> None:
        *first, last = [line] if action == "delete" else re.split(" (?:in)?to ", line, maxsplit=1)
        if not last or (action == "merge" and not first):
            raise ValueError(f"Type {action} {self.verbs()[action].takes}.")
        name, to = (
            (last, None) if action == "delete" else (*(first or [self._connection.name]), last)
        )
        if action == "rename" or await is_sure(self._console, players.warning(action, name, to)):
            await self._connection.moderate(action, name[:100], to=to and to[:100])
            self._say(phrase(f"host.done.{action}", name=name, to=to))

    async def _roster(self, search: str) -> None:
        after: int | None = 0
        while after is not None:
            page = await self._connection.roster(search[:100], after)
            self._say(*map(players.member_line, page.players) if page.players else ["No one."])
            after = page.next

    async def _season(self, name: str) -> None:
        if name.lower() != "close":
            await self._connection.season(name[:100])
            self._say(phrase("season.started", name=name))
        elif not self._connection.is_host or await is_sure(
            self._console, f"{phrase('season.ask.close')} Close?"
        ):
            await self._connection.season(None)
            self._say(phrase("season.closed"))

"""Asking who is playing, and whatever else a server wants first."""

from collections.abc import Awaitable
from dataclasses import dataclass
from typing import TypeVar

from parlour_client.local.user import User
from parlour_client.net.dial import KeyChanged
from parlour_client.ui.dialogs import Cancelled, Prompt, Question, wait_for
from parlour_client.ui.field import Field
from parlour_client.ui.shell import Shell
from parlour_protocol.refusal import Refusal

T = TypeVar("T")


@dataclass
class Dialogs:
    shell: Shell
    user: User

    async def settle_name(self, given: str | None) -> None:
        """Use the name that was given, or a remembered one that is free, or else ask."""
        profile, why = self.user.profile, "What is your name? Other players will see it."
        if self.user.carry_code:
            return
        try:
            if name := profile.take_any_name() if given is None else profile.take_name(given):
                self.user.name = name
                return
            if names := profile.memory.names:
                why = f"{names[0]} is playing in another terminal. Who is at this one?"
        except Refusal as refusal:
            why = refusal.message
        await self.ask_name(why, title="Welcome", suggested=profile.suggest_name())

    async def ask_name(self, why: str, *, title: str = "Your name", suggested: str = "") -> None:
        def take(typed: str) -> str:
            try:
                self.user.answer_as(typed or suggested)
            except Refusal as refusal:
                raise ValueError(refusal.message) from None
            return typed

        await self._ask(Prompt(title, why, Field(placeholder=suggested, longest=100), take))

    async def ask_about_taken_name(self, why: str) -> None:
        await self.ask_name(f"{why} That's me: press Enter.", suggested=self.user.name)

    async def ask_pin(self, why: str) -> str:
        field = Field(secret=True, longest=32)
        return await self._ask(Prompt(f"Are you {self.user.name}?", why, field, str.strip))

    async def ask_password(self, why: str) -> str:
        return await self._ask(Prompt("Password", why, Field(secret=True), str))

    async def ask_to_trust(self, changed: KeyChanged) -> None:
        text, answers = [changed.explanation, changed.key], {"y": "it is: go in", "n": "stay out"}
        if await self.shell.show(Question("This server's key has changed", text, answers)) != "y":
            raise Cancelled

    async def wait(self, work: Awaitable[T], text: str, must_be_read: bool = False) -> T:
        return await wait_for(self.shell, work, text)

    async def _ask(self, prompt: Prompt[str]) -> str:
        if (answer := await self.shell.show(prompt)) is None:
            raise Cancelled
        return answer

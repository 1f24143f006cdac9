"""Asking who is playing."""

from parlour_client.screens.context import Context
from parlour_client.ui.dialogs import Cancelled, Prompt
from parlour_client.ui.field import Field
from parlour_protocol.refusal import Refusal


async def settle_name(context: Context, given: str | None) -> None:
    """Use the name that was given, or a remembered one that is free, or else ask."""
    player = context.player
    why = "What is your name? Other players will see it."
    try:
        name = player.profile.take_any_name() if given is None else player.profile.take_name(given)
        if name:
            player.name = name
            return
        if names := player.profile.memory.names:
            why = f"{names[0]} is playing in another terminal. Who is at this one?"
    except Refusal as refusal:
        why = refusal.message
    await ask_name(context, why, "Welcome", player.profile.suggest_name())


async def ask_name(
    context: Context, why: str, title: str = "Your name", suggested: str = ""
) -> None:
    def take(typed: str) -> str:
        try:
            return context.player.profile.take_name(typed or suggested)
        except Refusal as refusal:
            raise ValueError(refusal.message) from None

    name = await context.shell.show(
        Prompt(title, why, Field(placeholder=suggested, longest=60), take)
    )
    if name is None:
        raise Cancelled
    context.player.name = name

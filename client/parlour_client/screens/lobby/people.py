"""What one can do about another person."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from parlour_client.screens.players.moderating import Moderating
from parlour_client.screens.results.player import show_player
from parlour_client.screens.rooms.new_game import ChallengeForm, fill_in
from parlour_client.screens.visit_screen import VisitScreen
from parlour_client.ui.dialogs import pick
from parlour_protocol.phrases import phrase
from parlour_protocol.replies import Person


async def approach(
    screen: VisitScreen[Any], person: Person, watch: Callable[[str], Awaitable[None]]
) -> None:
    connection, name = screen.connection, person.name
    form, is_ignored = ChallengeForm(screen.games.playable, name), name in connection.ignoring
    choices: dict[str, Callable[[], Awaitable[object]]] = {
        "Challenge…": partial(fill_in, screen.shell, screen.visit, form)
    }
    if person.room:
        choices["Watch"] = partial(watch, person.room)
    choices[phrase("person.unignore" if is_ignored else "person.ignore")] = lambda: screen.attempt(
        connection.ignore(name, not is_ignored)
    )
    if connection.is_host and not person.host:
        choices |= await Moderating(screen).choices_for(name)
    await pick(screen.shell, name, choices | {"Their page": partial(show_player, screen, name)})

"""A host's verbs, in plain mode."""

from functools import partial

from parlour_client.plain.console import Console
from parlour_client.plain.results import read_id
from parlour_client.plain.verbs import Verb, is_sure, unlisted
from parlour_client.visit import players
from parlour_client.visit.visit import Visit
from parlour_protocol.phrases import phrase
from parlour_protocol.requests import Moderation

_VERBS: dict[Moderation, tuple[str, str]] = {
    "mute": ("stop someone's chat", "NAME"),
    "unmute": ("let them talk again", "NAME"),
    "kick": ("send someone out", "NAME"),
    "ban": ("keep someone out", "NAME [--name-only]"),
    "unban": ("let them back", "NAME"),
    "close": ("close a room", "CODE"),
    "end": ("end a tournament", "NUMBER"),
    "free": ("let the next to ask for a name have it", "NAME"),
    "demote": ("stop a phone from being a host", "NAME"),
}


def host_verbs(console: Console, visit: Visit) -> dict[str, Verb]:
    async def unlock(key: str) -> None:
        if not visit.connection.is_host:
            key = key or await console.read_secret(f"{players.WHERE_THE_KEY_IS} Key:")
            await players.become_host(visit, key)
        held = await players.fetch_restrictions(visit)
        console.say(f"You are the host. You can type: {', '.join(_VERBS)}, code.")
        console.say(f"This server's key: {visit.connection.server_key}")
        for title, names in (
            ("Muted", held.muted),
            ("Banned", held.banned),
            ("Hosts by a code", held.hosts),
        ):
            console.say(f"{title}: {', '.join(names) or 'no one'}.")

    async def act(action: Moderation, line: str) -> None:
        subject = line.removesuffix("--name-only").strip()[:100]
        if not subject:
            raise ValueError(f"Type {action} {_VERBS[action][1]}.")
        name_only = line.endswith("--name-only")
        if action == "ban" and not name_only:
            others = (await players.fetch_sharing(visit, subject)).names
            warning = (
                f"{players.sharing_warning(subject, others)} --name-only avoids that. Ban anyway?"
            )
            if others and not await is_sure(console, warning):
                return
        await visit.connection.moderate(
            action, read_id(subject) if action == "end" else subject, name_only=name_only
        )
        console.say(phrase(f"host.done.{action}", name=subject))

    async def code(_: str) -> None:
        console.say(*players.how_to_use_code(await visit.connection.host_code()))

    verbs = {"host": Verb("become the host, or list the muted and banned", unlock, "[KEY]")}
    verbs["code"] = Verb("for the host: make a phone a host", code)
    for action, (does, takes) in _VERBS.items():
        verbs[action] = Verb(f"for the host: {does}", partial(act, action), takes)
    return unlisted(verbs)

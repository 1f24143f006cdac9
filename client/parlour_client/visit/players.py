"""Names and hosts: the key, what to ask before acting, and the lists in words."""

import time

from parlour_client.visit.visit import Visit
from parlour_protocol import replies, requests
from parlour_protocol.phrases import counted, phrase
from parlour_protocol.requests import Moderation

WHERE_THE_KEY_IS = "The host's key is in the file host.key, in the server's data folder."


async def become_host(visit: Visit, key: str) -> bool:
    await visit.connection.unlock(key)
    with visit.user.profile.change() as memory:
        memory.host_keys[visit.user.label(visit.connection.server)] = key
    return True


async def fetch_restrictions(visit: Visit) -> replies.Restrictions:
    return await visit.connection.ask(requests.Restrictions(), replies.Restrictions)


async def fetch_sharing(visit: Visit, name: str) -> replies.Sharing:
    return await visit.connection.ask(requests.Sharing(name), replies.Sharing)


def how_to_use_code(code: str) -> list[str]:
    return [
        "On the phone, tap your name, then “I am the host”, and type:",
        code,
        "It works once, within ten minutes, and makes that name a host for twelve hours.",
    ]


def sharing_warning(name: str, others: list[str]) -> str:
    named = ", ".join(others[:5]) + f" and {len(others) - 5} more" * (len(others) > 5)
    return phrase("host.ask.ban_shared", name=name, others=named)


def warning(action: Moderation, name: str, to: str | None = None) -> str:
    """What to ask before a merge or a delete."""
    return f"{phrase(f'host.ask.{action}', name=name, to=to)} {action.title()}?"


def device_line(device: replies.Device) -> str:
    return f"{device.label}, {'this one' if device.current else _seen(device.seen)}"


def member_line(member: replies.Member) -> str:
    return f"{member.name}: {counted(member.games, 'game')}, {_seen(member.seen)}"


def _seen(date: float | None) -> str:
    return time.strftime("seen %d %b %Y", time.localtime(date)) if date else "not seen lately"

"""A page of the lobby as a change to the one before, since a crowd's pages would fill the Wi-Fi."""

from collections.abc import Sequence
from typing import Any

from msgspec.msgpack import encode

from parlour_protocol.replies import Lobby, LobbyChange

_LISTS = ("rooms", "names", "people", "tournaments")


def change_between(old: Lobby, new: Lobby) -> LobbyChange:
    lists: dict[str, Any] = {n: _shortened(getattr(old, n), getattr(new, n)) for n in _LISTS}
    return LobbyChange(total=new.total, online=new.online, next=new.next, **lists)


def page_after(old: Lobby, change: LobbyChange) -> Lobby:
    lists: dict[str, Any] = {n: _filled_in(getattr(old, n), getattr(change, n)) for n in _LISTS}
    return Lobby(total=change.total, online=change.online, next=change.next, **lists)


def _shortened(old: Sequence[Any], new: Sequence[Any]) -> list[Any]:
    places = {encode(row): place for place, row in enumerate(old)}
    parts: list[Any] = []
    for row in new:
        if (place := places.get(encode(row))) is None:
            parts.append(row)
        elif parts and isinstance(parts[-1], tuple) and parts[-1][1] == place:
            parts[-1] = parts[-1][0], place + 1
        else:
            parts.append((place, place + 1))
    return parts


def _filled_in(old: Sequence[Any], parts: Sequence[Any]) -> list[Any]:
    return [row for p in parts for row in (old[p[0] : p[1]] if isinstance(p, tuple) else [p])]

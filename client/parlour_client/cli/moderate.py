"""`parlour moderate`: a host's commands for a server that runs alone. It signs in with no name."""

from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from parlour_client.net.connection import moderation
from parlour_client.net.dial import CannotConnect, Security, dial
from parlour_client.net.link import expect
from parlour_client.net.reading import read_reply
from parlour_client.plain.console import Console
from parlour_client.plain.verbs import is_sure
from parlour_client.visit import players
from parlour_protocol import codec, replies, requests
from parlour_protocol.address import read_address
from parlour_protocol.phrases import phrase
from parlour_protocol.refusal import Refusal
from parlour_protocol.text import clean
from parlour_system.folders import read_host_key, running_server

R = TypeVar("R", bound=replies.Reply)


async def moderate(folder: Path, given: dict[str, Any]) -> None:
    if (info := running_server(folder)) is None:
        raise CannotConnect(f"No server is running on {folder}. Give its folder with --data.")
    socket, _ = await dial(read_address(info.url), Security(key=info.key))
    try:
        await _ask(socket, requests.Unlock(read_host_key(folder)[:256]), replies.Done)
        if given["action"] == "list":
            await _list(socket)
            print(f"The server's key: {info.key}")
        elif given["action"] == "code":
            code = (await _ask(socket, requests.HostCode(), replies.HostCode)).code
            print(*players.how_to_use_code(code), sep="\n")
        elif given["action"] in ("rename", "merge", "delete"):
            await _change(socket, given)
        elif given["action"] in _OTHERS:
            await _OTHERS[given["action"]](socket, clean(" ".join(given["subject"]))[:100], given)
        else:
            await _act(socket, given)
    except ConnectionClosed:
        raise CannotConnect("The server hung up. Try again.") from None
    finally:
        await socket.close()


async def _list(socket: ClientConnection) -> None:
    lobby = await _ask(socket, requests.List(), replies.Lobby)
    held = await _ask(socket, requests.Restrictions(), replies.Restrictions)
    lists = {
        "Online": [f"{p.name}: {p.doing} {p.room or ''}".strip() for p in lobby.people],
        "Rooms": [
            f"{room.room}: {room.game}, {', '.join(seat.name for seat in room.seats if seat)}"
            for room in lobby.rooms
        ],
        "Tournaments": [f"{t.id}: {t.game}, {t.summary}" for t in lobby.tournaments],
        "Muted": held.muted,
        "Banned": held.banned,
        "Hosts by a code": held.hosts,
        "Asking to be let in": [each.text for each in held.approvals],
    }
    for title, lines in lists.items():
        print(f"{title}:" + " none" * (not lines), *lines, sep="\n  ")


async def _act(socket: ClientConnection, given: dict[str, Any]) -> None:
    action, subject = given["action"], clean(" ".join(given["subject"]))[:100]
    if not subject or (action == "end" and not (subject.isdecimal() and len(subject) < 10)):
        wanted = {"close": "a room's code", "end": "a tournament's number"}.get(action, "a name")
        raise Refusal("bad_message", f"After {action}, give {wanted}. See parlour moderate list.")
    if action == "ban" and not given.keys() & {"name_only", "anyway"}:
        sharing = await _ask(socket, requests.Sharing(subject), replies.Sharing)
        if sharing.names:
            warning = players.sharing_warning(subject, sharing.names)
            raise Refusal("not_allowed", f"{warning} Add --anyway, or --name-only.")
    await _ask(socket, moderation(action, subject, None, "name_only" in given), replies.Done)
    print(phrase(f"host.done.{action}", name=subject))


async def _change(socket: ClientConnection, given: dict[str, Any]) -> None:
    action, words, to = given["action"], given["subject"], given.get("to")
    if to is None and action != "delete" and len(words) == 2:
        words, to = words[:1], words[1]
    name, to = clean(" ".join(words))[:100], to and clean(to)[:100]
    if not name or (to is None) != (action == "delete"):
        raise Refusal("bad_message", f"Type: {action} NAME" + " --to NAME" * (action != "delete"))
    if action != "rename":
        await _confirm(players.warning(action, name, to), given)
    await _ask(socket, moderation(action, name, to, False), replies.Done)
    print(phrase(f"host.done.{action}", name=name, to=to))


async def _roster(socket: ClientConnection, search: str, _: dict[str, Any]) -> None:
    after: int | None = 0
    while after is not None:
        page = await _ask(socket, requests.Roster(search, after), replies.Roster)
        print(*map(players.member_line, page.players) if page.players else ["No one."], sep="\n")
        after = page.next


async def _approve(socket: ClientConnection, number: str, _: dict[str, Any]) -> None:
    waiting = (await _ask(socket, requests.Restrictions(), replies.Restrictions)).approvals
    if not (chosen := [each for each in waiting if str(each.number) == number]):
        raise Refusal("no_game", "Give the number that the device shows: parlour moderate list.")
    await _ask(socket, requests.Approve(chosen[0].id), replies.Done)
    print(f"It is let in as {chosen[0].name}.")


async def _season(socket: ClientConnection, name: str, given: dict[str, Any]) -> None:
    if is_closing := name.lower() == "close":
        await _confirm(f"{phrase('season.ask.close')} Close?", given)
    await _ask(socket, requests.Season(None if is_closing else name), replies.Done)
    print(phrase("season.closed" if is_closing else "season.started", name=name))


_OTHERS = {"roster": _roster, "approve": _approve, "season": _season}


async def _confirm(question: str, given: dict[str, Any]) -> None:
    with suppress(EOFError, ValueError):
        if "yes" in given or await is_sure(Console(ascii_only=False), question):
            return
    raise Refusal("cancelled", "Nothing was done. Answer y, or add --yes.")


async def _ask(socket: ClientConnection, request: requests.Request, answer: type[R]) -> R:
    await socket.send(codec.encode(request))
    while not isinstance(reply := read_reply(await socket.recv()), (answer, replies.Error)):
        pass
    return expect(reply, answer)

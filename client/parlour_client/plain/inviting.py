"""Bringing in friends, or one's own phone, in plain mode."""

from parlour_client.plain.console import Console
from parlour_client.plain.verbs import Verb
from parlour_client.visit.visit import Visit
from parlour_system.qr import qr_lines


def inviting_verbs(console: Console, visit: Visit, room: str = "") -> dict[str, Verb]:
    async def invite(_: str) -> None:
        ways = visit.link_to(room), f"{visit.invitation} {room}".strip(), visit.ssh_invitation
        console.say("Friends join with:", *(f"  {way}" for way in ways if way))

        if visit.screen_link and not room:
            console.say(f"For a TV, the big screen: {visit.screen_link}")

    async def qr(_: str) -> None:
        console.say(*qr_lines(visit.link_to(room)))

    async def carry(_: str) -> None:
        code, link = await visit.carry()
        console.say(f"Within ten minutes, type {code} as your name on the other device.")
        console.say(*[f"Or open {link}"] * bool(link))

    verbs = {"invite": Verb("show how friends join", invite)} if visit.label else {}
    if visit.link and console.has_unicode:
        verbs["qr"] = Verb("draw that as a QR code", qr)
    if visit.label:
        verbs["carry"] = Verb("take your name to another device", carry)
    return verbs

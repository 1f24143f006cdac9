"""The ways to this server, with a QR code for phones; and taking one's name to one."""

from functools import lru_cache, partial

from parlour_client.screens.visit_screen import VisitScreen
from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas, Line, wrap
from parlour_client.ui.keys import Key, key
from parlour_client.ui.shell import Shell
from parlour_client.visit.visit import Visit
from parlour_protocol.phrases import phrase
from parlour_system.qr import qr_lines

_qr_lines = lru_cache(64)(qr_lines)


def draw_qr(canvas: Canvas, link: str, shell: Shell) -> Canvas:
    """On the right, if it can be drawn whole. Returns what is left beside it."""
    lines = _qr_lines(link) if link and shell.has_unicode else []
    if not lines or len(lines) > canvas.height or len(lines[0]) + 36 > canvas.width:
        return canvas
    canvas.lines(canvas.width - len(lines[0]), (canvas.height - len(lines)) // 2, lines, theme.QR)
    return canvas.part(0, 0, canvas.width - len(lines[0]) - 1)


class InvitationScreen(VisitScreen[None]):
    def __init__(self, shell: Shell, visit: Visit, room: str = "") -> None:
        super().__init__(shell, visit)
        self._room = room
        self._carried: tuple[str, str] | None = None

    def title(self) -> Line:
        if self._carried:
            return "Your name, on another device"
        return f"Invite to room {self._room}" if self._room else "Invite"

    def draw(self, canvas: Canvas) -> None:
        visit = self.visit
        ways = {
            phrase("invite.phone"): visit.link_to(self._room),
            "With Parlour installed": f"{visit.invitation} {self._room}",
            "By SSH": visit.ssh_invitation,
            phrase("invite.screen"): "" if self._room else visit.screen_link,
        }
        if self._carried:
            ways = {
                f"To play as {self.connection.name}, scan the code. Or open": visit.link_to(""),
                "and type this in place of a name": self._carried[0],
                phrase("invite.carry"): " ",
            }
        page = canvas.middle(min(canvas.width - 2, 96), canvas.height)
        link = self._carried[1] if self._carried else visit.link_to(self._room)
        page = draw_qr(page, link, self.shell)
        lines: list[Line] = []
        for label, text in ways.items():
            if text:
                lines += [[(theme.DIM, line)] for line in wrap(label, page.width)]
                lines += [*([(theme.BOLD, line)] for line in wrap(text, page.width)), ""]
        page.middle(page.width, len(lines)).lines(0, 0, lines)

    def keys(self) -> list[Key]:
        back = key(("escape", "q", "g", "enter"), "back", partial(self.finish, None))
        if self._carried:
            return [back]
        return [key("m", "take my own name to a phone", self._carry), back]

    async def _carry(self) -> None:
        self._carried = await self.attempt(self.visit.carry())

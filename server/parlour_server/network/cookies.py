"""The cookie by which a browser keeps its names. Safari wipes a page's own storage in a week."""

import re
import secrets

from websockets.http11 import Request

SECONDS_KEPT = 400 * 24 * 60 * 60  # The most that browsers allow.
_DEVICES = "iPhone", "iPad", "Android", "Windows", "Mac", "Linux"


def cookie_in(request: Request, server_id: str) -> str | None:
    sent = ";".join(request.headers.get_all("Cookie"))
    found = re.search(rf"\b{_name(server_id)}=([0-9a-f]{{48}})", sent)
    return found[1] if found else None


def renewed_cookie(request: Request, server_id: str, is_secure: bool) -> str:
    value = cookie_in(request, server_id) or secrets.token_hex(24)
    # Not Strict, which a link from another app would come without, and so get a new one.
    rules = f"Max-Age={SECONDS_KEPT}; Path=/; HttpOnly; SameSite=Lax" + "; Secure" * is_secure
    return f"{_name(server_id)}={value}; {rules}"


def device_label(request: Request) -> str:
    agent = "".join(request.headers.get_all("User-Agent"))
    if "Origin" not in request.headers:
        return "A terminal"
    return next((f"A browser on {kind}" for kind in _DEVICES if kind in agent), "A browser")


def _name(server_id: str) -> str:
    """Servers on one machine share their cookies."""
    return f"parlour-{server_id[:8]}"

"""What a request gets that asks for no websocket."""

import asyncio
import gzip
import json
import re
import zlib
from collections.abc import Callable, Mapping
from email.utils import formatdate
from functools import cached_property
from http import HTTPStatus
from pathlib import Path
from urllib.parse import quote

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

import parlour_web
from parlour_protocol import PROTOCOL_VERSION
from parlour_protocol.codec import json_schema
from parlour_protocol.phrases import PHRASES
from parlour_server.network.origins import Origins, host_of
from parlour_server.settings import Settings

Health = Callable[[], Mapping[str, int | str]]

HOW_TO_JOIN = """This is a Parlour server: a game room that is played in the terminal.

Install Parlour, and run:

    parlour join {address}
"""
FOREIGN_HOST = """This Parlour server does not go by the name {host}.

Use the address that its screen shows. Or its host can start it with --allow-origin.
"""

# Not `mimetypes`, which on Windows takes these from the registry, and may call .js plain text.
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
ALIASES = {"/": "/index.html", "/favicon.ico": "/icon.svg"}
ALIASES |= dict.fromkeys(("/screen", "/screen/"), "/big_screen/index.html")
METHODS = ("GET", "HEAD")
POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"


class File:
    def __init__(self, suffix: str, content: bytes) -> None:
        self.type, self.content = TYPES[suffix], content
        self.tag = f'W/"{zlib.crc32(self.content):x}-{len(self.content)}"'

    @cached_property
    def zipped(self) -> bytes:
        return gzip.compress(self.content, 6)


class Pages:
    def __init__(self, settings: Settings, origins: Origins, health: Health) -> None:
        self._origins = origins
        self._settings = settings
        self._health = health
        # A fixed table, so that no path from a request reaches the disk.
        self._files = {} if settings.no_web else _files(Path(parlour_web.__file__).parent)

    def respond(self, request: Request) -> Response:
        if request.method not in METHODS:
            return _wrong_method()
        path = request.path.partition("?")[0]
        file = self._files.get(ALIASES.get(path, path))
        if path == "/healthz":
            facts = {
                **self._health(),
                "protocol": PROTOCOL_VERSION,
                "tasks": len(asyncio.all_tasks()),
            }
            status = HTTPStatus.OK if facts["status"] == "ok" else HTTPStatus.SERVICE_UNAVAILABLE
            return plain(status, json.dumps(facts) + "\n", "application/json")
        if path == "/protocol.json":
            return plain(HTTPStatus.OK, self._schema, "application/json")
        if file is None or (path == "/" and "text/html" not in _header(request, "Accept")):
            # Plain text, so that a browser reads nothing in the visitor's own header as markup.
            address = "wss://" * bool(self._settings.cert) + host_of(request)
            status = HTTPStatus.OK if path == "/" else HTTPStatus.NOT_FOUND
            return plain(status, HOW_TO_JOIN.format(address=address))
        if not self._origins.knows_host(request):
            return plain(HTTPStatus.FORBIDDEN, FOREIGN_HOST.format(host=host_of(request)))
        return _served(file, request)

    @cached_property
    def _schema(self) -> str:
        return json.dumps(json_schema())


def _files(folder: Path) -> dict[str, File]:
    """Two are made here: all the styles as one, the shared first, and what scripts need to know."""
    paths = sorted(folder.rglob("*.*"), key=lambda path: (path.parent.name != "styles", path))
    files = {
        f"/{path.relative_to(folder).as_posix()}": File(path.suffix, path.read_bytes())
        for path in paths
        if path.suffix in TYPES
    }
    styles = b"".join(files.pop(name).content for name in list(files) if name.endswith(".css"))
    games = [path.parent.name for path in paths if path.match("games/*/pane.js")]
    script = f"export const PHRASES = {json.dumps(PHRASES)}, GAMES = {json.dumps(games)};"
    made = {"/styles.css": File(".css", styles), "/generated.js": File(".js", script.encode())}
    return files | made


def plain(status: HTTPStatus, text: str, kind: str = "text/plain") -> Response:
    return _response(status, text.encode(), kind, {"Cache-Control": "no-store"})


def answer_to_unreadable(start: bytes) -> Response:
    """Given the first bytes of a request that has a body, or is no HTTP."""
    if (method := re.match(rb"([A-Z]+) ", start)) and method[1].decode() not in METHODS:
        return _wrong_method()
    return plain(HTTPStatus.BAD_REQUEST, "This server takes HTTP requests with no body.\n")


def redirect_to_https(request: Request) -> Response:
    where = quote(f"https://{host_of(request)}{request.path}", safe=":/?=&%[]")
    text = "This server takes only https:// and wss://.\n"
    return _response(
        HTTPStatus.TEMPORARY_REDIRECT, text.encode(), "text/plain", {"Location": where}
    )


def _wrong_method() -> Response:
    response = plain(HTTPStatus.METHOD_NOT_ALLOWED, "This server takes only GET and HEAD.\n")
    response.headers["Allow"] = ", ".join(METHODS)
    return response


def _served(file: File, request: Request) -> Response:
    headers = {"ETag": file.tag, "Cache-Control": "no-cache", "Vary": "Accept, Accept-Encoding"}
    # Old Safari does not count a websocket as 'self'.
    sockets = re.sub(r"[^\w.:\[\]-]", "", host_of(request))
    headers["Content-Security-Policy"] = (
        f"{POLICY}; connect-src 'self' ws://{sockets} wss://{sockets}"
    )
    if file.tag in _header(request, "If-None-Match"):
        return _response(HTTPStatus.NOT_MODIFIED, b"", file.type, headers)
    if "gzip" in _header(request, "Accept-Encoding"):
        return _response(
            HTTPStatus.OK, file.zipped, file.type, headers | {"Content-Encoding": "gzip"}
        )
    return _response(HTTPStatus.OK, file.content, file.type, headers)


def _response(status: HTTPStatus, body: bytes, kind: str, more: dict[str, str]) -> Response:
    headers = Headers({"Connection": "close", "X-Content-Type-Options": "nosniff", **more})
    headers["Date"] = formatdate(usegmt=True)
    if status != HTTPStatus.NOT_MODIFIED:
        headers["Content-Type"] = kind if kind.endswith("json") else f"{kind}; charset=utf-8"
        headers["Content-Length"] = str(len(body))
    return Response(status.value, status.phrase, headers, body)


def _header(request: Request, name: str) -> str:
    return ", ".join(request.headers.get_all(name))

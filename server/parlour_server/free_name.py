"""`parlour-server --free-name`. Only whoever holds a folder's lock writes to its database."""

from contextlib import closing
from pathlib import Path

from parlour_protocol import codec, replies, requests
from parlour_protocol.refusal import Refusal
from parlour_protocol.server_keys import checked_by_key, key_in
from parlour_server.core.storage.database import StoreError
from parlour_server.core.storage.opening import open_database
from parlour_server.core.storage.schema import FILE_NAME
from parlour_server.data_folder import DataFolder
from parlour_server.players.name_rules import player_named
from parlour_server.players.store.players import PlayerStore
from parlour_system import folders

SECONDS_TO_ANSWER = 10


def free_name(folder: Path, name: str) -> None:
    if not (folder / FILE_NAME).exists():
        raise StoreError(f"There is no database in {folder}. Give the server's own --data.")
    if info := folders.running_server(folder):
        _ask_the_server(info, folders.read_host_key(folder)[:256], name)
        return
    with closing(DataFolder(folder)), closing(open_database(folder / FILE_NAME, True)) as database:
        players = PlayerStore(database)
        players.set_free(player_named(players, name).id, True)
        database.write("DELETE FROM hosts WHERE player NOT IN (SELECT player FROM devices)")
        database.commit()


def _ask_the_server(info: folders.ServerInfo, host_key: str, name: str) -> None:
    # Only now, so that a server starts without them.
    from websockets.exceptions import WebSocketException
    from websockets.sync.client import connect

    url, tls = (info.url.replace("ws:", "wss:"), checked_by_key()) if info.key else (info.url, None)
    try:
        with connect(url, ssl=tls, proxy=None) as link:
            if tls and key_in(link.socket.getpeercert(True)) != info.key:  # type: ignore[attr-defined]
                raise StoreError(f"Another server answers at {url}. Stop this one, and try again.")
            for request in requests.Unlock(host_key), requests.Moderate("free", name):
                link.send(codec.encode(request))
                if isinstance(
                    reply := codec.read_reply(link.recv(SECONDS_TO_ANSWER)), replies.Error
                ):
                    raise Refusal(reply.code, reply.message)
    except (OSError, WebSocketException) as error:
        raise StoreError(f"The server at {url} did not answer. Stop it, and try again.") from error

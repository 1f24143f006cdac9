from typing import NamedTuple

from parlour_server.core.core import Core
from parlour_server.players.keys import Keys
from parlour_server.players.requests.hosts import Hosts
from parlour_server.players.requests.ignoring import Ignoring
from parlour_server.players.requests.moderation import Moderation
from parlour_server.players.requests.names import Names
from parlour_server.players.requests.sign_in import SignIn
from parlour_server.players.store.hosts import HostStore
from parlour_server.players.store.ignores import IgnoreStore
from parlour_server.players.store.players import PlayerStore
from parlour_server.players.store.restrictions import RestrictionStore


class Players(NamedTuple):
    store: PlayerStore
    keys: Keys
    sign_in: SignIn
    ignoring: Ignoring
    moderation: Moderation


def install_players(core: Core, host_key: str, server_key: str | None) -> Players:
    store, restrictions = PlayerStore(core.database), RestrictionStore(core.database)
    keys, names = Keys(core, host_key), Names(core, store, restrictions, server_key)
    hosts = Hosts(core, keys, HostStore(core.database, host_key))
    ignoring = Ignoring(core, IgnoreStore(core.database), store)
    sign_in = SignIn(core, names, hosts, ignoring)
    moderation = Moderation(core, hosts, restrictions, store)
    core.dispatch.add(names, hosts, ignoring, sign_in, moderation)
    core.dispatch.on_disconnect.append(sign_in.disconnect)
    return Players(store, keys, sign_in, ignoring, moderation)

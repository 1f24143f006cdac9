from functools import partial
from typing import NamedTuple

from parlour_server.core.core import Core
from parlour_server.players.keys import Keys
from parlour_server.players.requests.approvals import Approvals
from parlour_server.players.requests.devices import Devices
from parlour_server.players.requests.hosts import Hosts
from parlour_server.players.requests.ignoring import Ignoring
from parlour_server.players.requests.moderation import Moderation
from parlour_server.players.requests.names import Names
from parlour_server.players.requests.pins import Pins
from parlour_server.players.requests.roster import Roster
from parlour_server.players.requests.sign_in import SignIn
from parlour_server.players.store.devices import DeviceStore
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
    roster: Roster


def install_players(core: Core, host_key: str, server_key: str | None) -> Players:
    store, restrictions = PlayerStore(core.database), RestrictionStore(core.database)
    devices = DeviceStore(core.database, core.limits.devices)
    keys, names = Keys(core, host_key), Names(core, store, devices, restrictions, server_key)
    pins, approvals = Pins(core, store), Approvals(core, devices)
    hosts = Hosts(core, keys, HostStore(core.database, host_key))
    ignoring = Ignoring(core, IgnoreStore(core.database), store)
    sign_in = SignIn(core, names, pins, approvals, hosts, ignoring)
    sign_in.on_arrival.append(approvals.arrived)
    if not core.settings.solo:
        sign_in.on_arrival.append(pins.arrived)
    roster = Roster(core, store, sign_in)
    moderation = Moderation(core, hosts, restrictions, store, roster)
    roster.before_delete.append(partial(moderation.penalise, "ban"))
    core.dispatch.add(names, hosts, ignoring, sign_in, moderation, pins, approvals, roster)
    core.dispatch.add(Devices(core, devices, store))
    core.dispatch.on_disconnect.append(sign_in.disconnect)
    return Players(store, keys, sign_in, ignoring, moderation, roster)

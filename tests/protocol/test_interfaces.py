import socket
from types import SimpleNamespace

import psutil

from parlour_system.interfaces import lan_addresses


def test_lan_addresses_come_before_those_of_containers_and_vpns_and_dead_ones_never(monkeypatch):
    def entry(ip):
        return SimpleNamespace(family=socket.AF_INET6 if ":" in ip else socket.AF_INET, address=ip)

    interfaces = {
        "lo": ["127.0.0.1", "::1"],
        "eth0": ["10.0.0.5"],
        "docker0": ["172.17.0.1"],
        "tailscale0": ["100.64.0.7"],
        "wlan0": ["fe80::1%wlan0", "fd00::20", "192.168.1.20"],
    }
    entries = {name: list(map(entry, ips)) for name, ips in interfaces.items()}
    states = {name: SimpleNamespace(isup=name != "eth0") for name in interfaces}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert lan_addresses() == ["192.168.1.20", "fd00::20", "172.17.0.1", "100.64.0.7"]

from ifaddr import IP, Adapter

from parlour_protocol.interfaces import lan_addresses


def test_lan_addresses_come_before_those_of_containers_and_vpns():
    def adapter(name, *ips):
        return Adapter(name, name, [IP((ip, 0, 0) if ":" in ip else ip, 24, name) for ip in ips])

    adapters = [
        adapter("lo", "127.0.0.1", "::1"),
        adapter("docker0", "172.17.0.1"),
        adapter("tailscale0", "100.64.0.7"),
        adapter("wlan0", "fe80::1", "fd00::20", "192.168.1.20"),
    ]
    assert lan_addresses(adapters) == ["192.168.1.20", "fd00::20", "172.17.0.1", "100.64.0.7"]

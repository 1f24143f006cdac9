"""How a server is announced on the local network, by multicast DNS."""

import os

SERVICE = "_parlour._tcp.local."


def is_on() -> bool:
    return os.environ.get("PARLOUR_DISCOVERY", "").strip().lower() not in (
        "off",
        "0",
        "no",
        "false",
    )

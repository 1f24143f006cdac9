"""The limits of a server. Each is well above what real play needs; docs/hosting.md lists them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    frame_bytes: int = 8 * 1024
    unread_bytes: int = 1024 * 1024
    messages_a_second: int = 50  # 0: no limit.
    per_address: int = 64  # Connections at once, and new names in an hour. 0: no limit.
    connections: int = 10_000
    rooms: int = 5_000
    watchers: int = 100
    parked_games: int = 200
    seconds_to_hello: float = 10
    wrong_tries_a_minute: int = 10

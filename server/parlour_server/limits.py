"""The limits of a server. Each is well above what real play needs; docs/server.md lists them."""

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
    lines_a_minute: int = 60  # Of chat, from one player.
    sign_ins_a_minute: int = 60  # Of one name. Its room hears of each.
    ignored: int = 200
    challenges_a_minute: int = 30
    open_challenges: int = 10  # From one player.
    tournaments: int = 20  # That are not over.
    tournaments_of_one: int = 3
    tournaments_an_hour: int = 30  # From one player.
    screens: int = 20
    devices: int = 20  # Of one name. One more signs out the one that has been unused for longest.
    wrong_pins_a_day: int = 10  # For one name. An address has three times as many.
    approvals_an_hour: int = 10  # Asked for from one address.
    renames_a_day: int = 3  # By a player, of themselves.
    deletes_a_day: int = 10  # By all players, of themselves. Each one copies the database.
    slow_games: int = 20  # Of one player, with the challenges that they have made for more.
    seasons: int = 200

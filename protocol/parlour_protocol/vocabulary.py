"""The protocol's fixed words.

A type checker holds our own code to them. At run time each is any string, since a client must
survive a newer server's words.
"""

from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    Status = Literal["waiting", "playing", "over"]
    Reason = Literal["won", "draw", "out_of_tries", "resigned", "time", "left"]
    Can = Literal["sit", "invite", "resign", "rematch", "claim", "hint"]
    Kind = Literal["board", "race", "table"]
    ErrorCode = Literal[
        "bad_message",
        "bad_version",
        "bad_options",
        "bad_name",
        "name_taken",
        "bad_password",
        "bad_code",
        "no_room",
        "room_full",
        "in_room",
        "not_allowed",
        "not_your_turn",
        "illegal_move",
        "out_of_step",
        "rate_limited",
        "server_full",
        "no_game",
        "cancelled",
        "not_saved",
        "server_error",
        "replaced",
        "no_hello",
    ]
else:
    Status = Reason = Can = Kind = ErrorCode = str

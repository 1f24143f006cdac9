"""The protocol's fixed words.

A type checker holds our own code to them. At run time each is any string, since a client must
survive a newer server's words.
"""

from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    Status = Literal["waiting", "playing", "over"]
    Reason = Literal["won", "draw", "out_of_tries", "resigned", "time", "left", "removed"]
    Can = Literal["sit", "invite", "resign", "rematch", "claim", "hint", "takeback"]
    Grade = Literal["best", "inaccuracy", "mistake", "blunder"]
    Solving = Literal["going", "wrong", "solved"]
    Kind = Literal["board", "race", "table"]
    Doing = Literal["free", "waiting", "playing", "watching"]
    ChallengeEnd = Literal["accepted", "declined", "withdrawn", "lapsed", "gone"]
    TournamentStatus = Literal["open", "playing", "over"]
    TournamentCan = Literal[
        "enter",
        "withdraw",
        "add_ai",
        "start",
        "cancel",
        "resume",
        "rest",
        "pause",
        "extend",
        "finish",
        "drop",
    ]
    PairingStatus = Literal["to_come", "playing", "over"]
    DecidedBy = Literal["games", "bye", "walkover", "lots"]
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
        "no_player",
        "bad_notation",
        "muted",
        "kicked",
        "banned",
        "bad_pin",
        "waiting",
        "renamed",
        "signed_out",
    ]
else:
    Status = Reason = Can = Kind = ErrorCode = Doing = ChallengeEnd = str
    TournamentStatus = TournamentCan = PairingStatus = DecidedBy = Grade = Solving = str

"""Finding a player by name, and which names a new one may take."""

import re
import unicodedata
from typing import get_args

from parlour_protocol.description import ai_name
from parlour_protocol.refusal import Refusal
from parlour_protocol.requests import Level
from parlour_protocol.text import CODE_LETTERS, clean, read_carry_code
from parlour_server.core.peer import Player
from parlour_server.players.model.look_alikes import skeletons_of
from parlour_server.players.store.players import DELETED, PlayerStore

# What the screens call those who are not other people.
RESERVED = ("You", "Dealer", "Open seat", DELETED, *map(ai_name, get_args(Level)))


def player_named(players: PlayerStore, typed: str) -> Player:
    if claim := players.find(name := clean(typed)):
        return claim.player
    raise Refusal("no_player", f"No one on this server is called “{name}”. Check the spelling.")


def check_new_name(name: str, players: PlayerStore, renaming: int = 0) -> None:
    """One that is stored already is never asked this."""
    looks = skeletons_of(name)
    if not any(unicodedata.category(char)[0] in "LNPS" for look in looks for char in look):
        raise Refusal("bad_name", "A name needs at least one letter, digit or sign.")
    if any(look.endswith("(you)") for look in looks):
        raise Refusal("bad_name", "The game itself uses “(you)”. Choose another name.")
    if re.fullmatch(f"[{CODE_LETTERS}]{{4}}(\\W+[{CODE_LETTERS}]{{4}})+\\W?", name.upper()):
        raise Refusal("bad_name", "That looks like a host's code. Come in under your name first.")
    if read_carry_code(name):
        raise Refusal("bad_name", "That looks like a code for carrying a name. Choose another.")
    unnumbered = skeletons_of(re.sub(r"\s+\d+$", "", name))  # A second AI is Hard AI 2.
    for reserved in RESERVED:
        if skeletons_of(reserved) & (unnumbered if reserved.endswith(("AI", DELETED)) else looks):
            raise Refusal("bad_name", f"The game itself uses “{reserved}”. Choose another name.")
    if taken := players.look_alike(name, renaming):
        raise Refusal(
            "name_taken", f"That looks just like {taken}, who plays here. Choose another name."
        )

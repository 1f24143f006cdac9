"""A PIN, by which a player gets their name back on any device."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from unicodedata import normalize

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_server.core.core import Core
from parlour_server.core.dispatch import a_player, open_to
from parlour_server.core.peer import Caller, Player
from parlour_server.players.store.players import PlayerStore

SALT_BYTES = 16
DAY = 24 * 60 * 60
OTHER_WAYS = "Ask to be let in instead."


@dataclass
class Pins:
    core: Core
    players: PlayerStore

    def __post_init__(self) -> None:
        most = self.core.limits.wrong_pins_a_day
        self._by_name = self.core.rate_limit(most, DAY)
        self._by_address = self.core.rate_limit(3 * most, DAY)
        self._to_offer: set[int] = set()  # Kept here, so that most results need no query.

    @open_to(a_player)
    def pin(self, caller: Caller, request: ask.Pin) -> replies.Done | None:
        player = caller.player.id

        def keep(hashed: bytes) -> replies.Done:
            self._to_offer.discard(player)
            self.players.set_pin(player, hashed)
            return replies.Done()

        if not request.pin.strip():
            return keep(b"")
        work = partial(_hashed, _digits(request.pin), secrets.token_bytes(SALT_BYTES))
        self.core.later.start(caller, partial(self.core.thinker.work_out, work), keep)
        return None

    def check(self, caller: Caller, player: Player, typed: str, then: Callable[[], None]) -> None:
        """Each try is counted before it is checked, so that many at once gain nothing."""
        address, claim, digits = caller.peer.address, self.players.find(player.name), _digits(typed)
        if not (claim and (stored := claim.pin)):
            raise Refusal("bad_pin", f"{player.name} has no PIN. {OTHER_WAYS}")
        if self._by_name.wait(player.id) or self._by_address.wait(address):
            raise Refusal("rate_limited", f"Too many wrong PINs today. {OTHER_WAYS}")

        def count(tries: int) -> None:
            self._by_name.spend(player.id, tries)
            self._by_address.spend(address, tries)

        def conclude(hashed: bytes) -> None:
            if not hmac.compare_digest(hashed, stored) or self.players.find(player.name) != claim:
                raise Refusal("bad_pin", f"That is not {player.name}'s PIN. Try again.")
            count(-1)
            then()

        count(1)
        work = partial(_hashed, digits, stored[:SALT_BYTES])
        self.core.later.start(caller, partial(self.core.thinker.work_out, work), conclude)

    def arrived(self, player: Player, _: bool) -> None:
        if self._was_never_offered(player):
            self._to_offer.add(player.id)

    def offer(self, players: Iterable[int | None]) -> None:
        """To those who have just finished a game, and have never been offered one."""
        for player in players:
            if player in self._to_offer and player in self.core.online.peers:
                self._to_offer.discard(player)
                if self._was_never_offered(self.players.named(player)):  # A merge can bring a PIN.
                    self.players.set_pin(player, b"")
                    self.core.online.tell(player, replies.PinOffer())

    def _was_never_offered(self, player: Player) -> bool:
        claim = self.players.find(player.name)
        return claim is not None and claim.pin is None


def _digits(typed: str) -> str:
    digits = re.sub(r"[\s-]", "", normalize("NFKC", typed))
    if not (digits.isdecimal() and 4 <= len(digits) <= 12):
        raise Refusal("bad_pin", "A PIN has 4 to 12 digits.")
    return "".join(str(int(digit)) for digit in digits)


def _hashed(digits: str, salt: bytes) -> bytes:
    return salt + hashlib.scrypt(digits.encode(), salt=salt, n=2**14, r=8, p=1)

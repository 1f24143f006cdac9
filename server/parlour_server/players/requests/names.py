"""Who a connection is: the server's password, and a name with one of its devices."""

import logging
import secrets
from dataclasses import dataclass
from difflib import get_close_matches
from unicodedata import normalize

from parlour_protocol import replies
from parlour_protocol.refusal import Refusal
from parlour_protocol.requests import Carry, Hello, Recognise
from parlour_protocol.server_keys import is_proof, proof
from parlour_protocol.text import clean, clean_name, random_code, read_carry_code, read_code
from parlour_server.core.core import Core
from parlour_server.core.dispatch import a_player, anyone, open_to
from parlour_server.core.peer import Caller, Peer, Player
from parlour_server.players.name_rules import check_new_name
from parlour_server.players.store.devices import DeviceStore
from parlour_server.players.store.players import PlayerStore
from parlour_server.players.store.restrictions import RestrictionStore

log = logging.getLogger("parlour")

NEW_DEVICE = 0
SECONDS_OF_AN_ADDRESS_BAN = 12 * 60 * 60
SECONDS_TO_CARRY = 10 * 60
BANNED = "The host has banned you from this server."
HELD_OFF = "The host is letting in no new names from your address tonight. Ask them."


@dataclass
class Names:
    core: Core
    players: PlayerStore
    devices: DeviceStore
    restrictions: RestrictionStore
    server_key: str | None

    def __post_init__(self) -> None:
        core, wrong_tries = self.core, self.core.limits.wrong_tries_a_minute
        self._password = core.settings.password
        # By code: a player, and until when.
        self._carried: dict[str, tuple[int, float]] = {}
        self._wrong_codes = core.rate_limit(wrong_tries)
        self._wrong_passwords = core.rate_limit(wrong_tries)
        self._new_names = core.rate_limit(core.limits.per_address, 60 * 60)

    def identify(self, peer: Peer, hello: Hello) -> tuple[Player, int | None]:
        """Returns their device too. With none, the name is taken, and they must prove it theirs."""
        self._check_password(peer.address, hello.password)
        if not peer.has_host_key and self.restrictions.holds_browser("bans", hello.browser):
            raise Refusal("banned", BANNED)
        player, device = self._find(peer, hello)
        if not peer.has_host_key and self.restrictions.is_banned(player.id):
            raise Refusal("banned", BANNED)
        return player, device

    def _find(self, peer: Peer, hello: Hello) -> tuple[Player, int | None]:
        if hello.code or self._is_a_code(hello.name):
            return self._redeem(peer.address, hello.code or hello.name), NEW_DEVICE
        if not hello.name and (last := self.devices.last_player_of(peer.cookie)):
            return self.players.named(last), self.devices.with_cookie(last, peer.cookie)
        claim = self.players.find(name := clean_name(hello.name))
        if claim is None and (hello.pin or hello.ask):  # They say that the look-alike is them.
            claim = self.players.find(self.players.look_alike(name) or name)
        for player in self._ever_called(name):
            device = self.devices.with_token(player.id, hello.token)
            if device := device or self.devices.with_cookie(player.id, peer.cookie):
                return player, device
        if claim and not claim.is_free:
            return claim.player, None
        since = self.core.clock.date() - SECONDS_OF_AN_ADDRESS_BAN
        if not peer.has_host_key and self.restrictions.has_ban_at(peer.address, since):
            raise Refusal("banned", HELD_OFF)
        if claim:
            self.players.set_free(claim.player.id, False)
            return claim.player, NEW_DEVICE
        check_new_name(name, self.players)
        if self._new_names.wait(peer.address):
            raise Refusal(
                "rate_limited",
                "Too many new names have come from your address. Use an earlier one, or wait.",
            )
        self._new_names.spend(peer.address)
        return self.players.add(name), NEW_DEVICE

    def _ever_called(self, name: str) -> list[Player]:
        """A device goes on sending the name that it knows, after a rename or a merge."""
        claim = self.players.find(name)
        return [*([claim.player] if claim else ()), *self.players.once_called(name)]

    @open_to(anyone)
    def recognise(self, caller: Caller, request: Recognise) -> replies.Recognised:
        """The client proves itself first, so that no one can collect proofs to guess tokens by."""
        for player in self._ever_called(clean(request.name)):
            for secret in self.devices.token_hashes(player.id):
                if (key := self.server_key) and is_proof(
                    request.proof, proof(secret, "client", key)
                ):
                    return replies.Recognised(proof(secret, "server", key))
        raise Refusal("not_allowed", "This server knows no such name and token.")

    @open_to(a_player)
    def carry(self, caller: Caller, request: Carry) -> replies.Carry:
        code, now = random_code(3, 3), self.core.clock.now()
        self.forget_codes(caller.player.id)
        self._carried[code] = caller.player.id, now + SECONDS_TO_CARRY
        return replies.Carry(code, SECONDS_TO_CARRY)

    def forget_codes(self, player: int) -> None:
        codes, now = self._carried.items(), self.core.clock.now()
        self._carried = {code: held for code, held in codes if held[0] != player and held[1] > now}

    def _is_a_code(self, typed: str) -> bool:
        """Or so near to one that is in use that, as a name, it would give that away."""
        if self.players.find(clean(typed)):
            return False
        letters, codes = read_code(typed[:100]), map(read_code, self._carried)
        return bool(read_carry_code(typed) or get_close_matches(letters, codes, 1, 0.75))

    def _redeem(self, address: str, typed: str) -> Player:
        if self._wrong_codes.wait(address):
            raise Refusal("rate_limited", "Too many wrong codes. Try again in a minute.")
        player, until = self._carried.pop(read_carry_code(typed) or "", (0, -1))
        if until < self.core.clock.now():
            self._wrong_codes.spend(address)
            raise Refusal(
                "bad_code", "Check that code. If it is right, it is used or too old: get a new one."
            )
        return self.players.named(player)

    def _check_password(self, address: str, given: str | None) -> None:
        if self._password is None:
            return
        if not given:
            raise Refusal("bad_password", "This server has a password. Ask its host for it.")
        if self._wrong_passwords.wait(address):
            raise Refusal("rate_limited", "Too many wrong passwords. Try again in a minute.")
        typed, right = (
            normalize("NFC", text.strip()).encode(errors="replace")
            for text in (given, self._password)
        )
        if not secrets.compare_digest(typed, right):
            self._wrong_passwords.spend(address)
            log.info("A wrong password from %s", address)
            raise Refusal("bad_password", "That is not this server's password. Try again.")

"""Who a connection is: the server's password, and a name with its token."""

import logging
import secrets
from dataclasses import dataclass
from unicodedata import normalize

from parlour_protocol import replies
from parlour_protocol.refusal import Refusal
from parlour_protocol.requests import Carry, Hello, Recognise
from parlour_protocol.server_keys import is_proof, proof
from parlour_protocol.text import clean, clean_name, random_code, read_carry_code
from parlour_server.core.core import Core
from parlour_server.core.dispatch import a_player, anyone, open_to
from parlour_server.core.peer import Caller, Player
from parlour_server.players.name_rules import check_new_name
from parlour_server.players.store.players import PlayerStore
from parlour_server.players.store.restrictions import RestrictionStore

log = logging.getLogger("parlour")

SHORTEST_TOKEN = 32
SECONDS_OF_AN_ADDRESS_BAN = 12 * 60 * 60
SECONDS_TO_CARRY = 10 * 60
BANNED = "The host has banned you from this server."
GUEST_S_WAY_BACK = "type the code that your other device gives for it, or ask the host to free it."
HOST_S_WAY_BACK = (
    "run `parlour moderate free` with that name, in another terminal, and type it again."
)
HELD_OFF = "The host is letting in no new names from your address tonight. Ask them."


@dataclass
class Names:
    core: Core
    players: PlayerStore
    restrictions: RestrictionStore
    server_key: str | None

    def __post_init__(self) -> None:
        core, wrong_tries = self.core, self.core.limits.wrong_tries_a_minute
        self._password = core.settings.password
        # By code: a name, its token, and until when.
        self._carried: dict[str, tuple[str, str, float]] = {}
        self._wrong_codes = core.rate_limit(wrong_tries)
        self._wrong_passwords = core.rate_limit(wrong_tries)
        self._new_names = core.rate_limit(core.limits.per_address, 60 * 60)

    def identify(self, address: str, hello: Hello, is_host: bool) -> tuple[Player, str]:
        """Returns the token too."""
        self._check_password(address, hello.password)
        if not is_host and self.restrictions.holds_browser("bans", hello.browser):
            raise Refusal("banned", BANNED)
        player, token = self._claim_name(address, hello, is_host)
        if hello.browser:
            self.restrictions.note_browser(player.id, hello.browser)
        return player, token

    def _claim_name(self, address: str, hello: Hello, is_host: bool) -> tuple[Player, str]:
        name, token = (
            self._redeem(address, hello.code)
            if hello.code
            else (clean_name(hello.name), hello.token)
        )
        claim = self.players.find(name)
        if claim and not is_host and self.restrictions.is_banned(claim.player.id):
            raise Refusal("banned", BANNED)
        if claim and token and claim.matches(token):
            return claim.player, token
        if claim and claim.token_hash is not None:
            taken = f"Someone on this server is called {claim.player.name}. Choose another name."
            way_back = HOST_S_WAY_BACK if is_host else GUEST_S_WAY_BACK
            raise Refusal("name_taken", f"{taken} If that is you, {way_back}")
        if not is_host and self.restrictions.has_ban_at(
            address, self.core.clock.date() - SECONDS_OF_AN_ADDRESS_BAN
        ):
            raise Refusal("banned", HELD_OFF)
        if token is None or len(token) < SHORTEST_TOKEN:
            token = secrets.token_urlsafe(32)
        if claim:
            self.players.set_token(claim.player, token)
            return claim.player, token
        check_new_name(name, self.players)
        if self._new_names.wait(address):
            raise Refusal(
                "rate_limited",
                "Too many new names have come from your address. Use an earlier one, or wait.",
            )
        self._new_names.spend(address)
        return self.players.add(name, token), token

    @open_to(anyone)
    def recognise(self, caller: Caller, request: Recognise) -> replies.Recognised:
        """The client proves itself first, so that no one can collect proofs to guess tokens by."""
        claim, key = self.players.find(clean(request.name)), self.server_key
        secret = claim.token_hash if claim else None
        if not (key and secret and is_proof(request.proof, proof(secret, "client", key))):
            raise Refusal("not_allowed", "This server knows no such name and token.")
        return replies.Recognised(proof(secret, "server", key))

    @open_to(a_player)
    def carry(self, caller: Caller, request: Carry) -> replies.Carry:
        """Only a hash of each token is stored, so it is the caller who hands theirs over."""
        name, now = caller.player.name, self.core.clock.now()
        claim = self.players.find(name)
        if not (claim and claim.matches(request.token)):
            raise Refusal("not_allowed", "That is not the token of your name.")
        code = random_code(3, 3)
        self._carried = {
            c: held for c, held in self._carried.items() if held[0] != name and held[2] > now
        }
        self._carried[code] = name, request.token, now + SECONDS_TO_CARRY
        return replies.Carry(code, SECONDS_TO_CARRY)

    def _redeem(self, address: str, typed: str) -> tuple[str, str]:
        if self._wrong_codes.wait(address):
            raise Refusal("rate_limited", "Too many wrong codes. Try again in a minute.")
        name, token, until = self._carried.pop(read_carry_code(typed) or "", ("", "", -1))
        if until < self.core.clock.now():
            self._wrong_codes.spend(address)
            raise Refusal(
                "bad_code", "Check that code. If it is right, it is used or too old: get a new one."
            )
        return name, token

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

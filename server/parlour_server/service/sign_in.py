"""Who a connection is: the server's password, and a name with its token."""

import logging
import secrets
from unicodedata import normalize

from parlour_protocol import replies
from parlour_protocol.refusal import Refusal
from parlour_protocol.requests import Carry, Hello, Recognise
from parlour_protocol.system.allowance import Allowance
from parlour_protocol.system.server_keys import is_proof, proof
from parlour_protocol.text import clean, clean_name, random_code, read_carry_code
from parlour_server.limits import Limits
from parlour_server.results.tonight import EVENING
from parlour_server.runtime.clock import Clock
from parlour_server.runtime.outbox import Asker
from parlour_server.service.names import check_new_name
from parlour_server.store.players import Player, PlayerStore
from parlour_server.store.restrictions import RestrictionStore

log = logging.getLogger("parlour")

SHORTEST_TOKEN = 32
SECONDS_TO_CARRY = 10 * 60
BANNED = "The host has banned you from this server."
GUEST_S_WAY_BACK = "type the code that your other device gives for it, or ask the host to free it."
HOST_S_WAY_BACK = (
    "run `parlour moderate free` with that name, in another terminal, and type it again."
)
HELD_OFF = "The host is letting in no new names from your address tonight. Ask them."


class SignIn:
    def __init__(
        self,
        players: PlayerStore,
        restrictions: RestrictionStore,
        clock: Clock,
        limits: Limits,
        password: str | None,
        server_key: str | None,
    ):
        self._server_key = server_key
        self._restrictions = restrictions
        self._players = players
        self._password = password
        self._clock = clock
        # By code: a name, its token, and until when.
        self._carried: dict[str, tuple[str, str, float]] = {}
        self._wrong_codes = Allowance(clock.now, limits.wrong_tries_a_minute, 60)
        self._new_names = Allowance(clock.now, limits.per_address, 60 * 60)
        self._wrong_passwords = Allowance(clock.now, limits.wrong_tries_a_minute, 60)

    def identify(self, address: str, hello: Hello, is_host: bool) -> tuple[Player, str]:
        """Returns the token too."""
        self._check_password(address, hello.password)
        if not is_host and self._restrictions.holds_browser("bans", hello.browser):
            raise Refusal("banned", BANNED)
        player, token = self._claim_name(address, hello, is_host)
        if hello.browser:
            self._restrictions.note_browser(player.id, hello.browser)
        return player, token

    def _claim_name(self, address: str, hello: Hello, is_host: bool) -> tuple[Player, str]:
        name, token = (
            self._redeem(address, hello.code)
            if hello.code
            else (clean_name(hello.name), hello.token)
        )
        claim = self._players.find(name)
        if claim and not is_host and self._restrictions.is_banned(claim.player.id):
            raise Refusal("banned", BANNED)
        if claim and token and claim.matches(token):
            return claim.player, token
        if claim and claim.token_hash is not None:
            taken = f"Someone on this server is called {claim.player.name}. Choose another name."
            way_back = HOST_S_WAY_BACK if is_host else GUEST_S_WAY_BACK
            raise Refusal("name_taken", f"{taken} If that is you, {way_back}")
        if not is_host and self._restrictions.has_ban_at(address, self._clock.date() - EVENING):
            raise Refusal("banned", HELD_OFF)
        if token is None or len(token) < SHORTEST_TOKEN:
            token = secrets.token_urlsafe(32)
        if claim:
            self._players.set_token(claim.player, token)
            return claim.player, token
        check_new_name(name, self._players)
        if self._new_names.wait(address):
            raise Refusal(
                "rate_limited",
                "Too many new names have come from your address. Use an earlier one, or wait.",
            )
        self._new_names.spend(address)
        return self._players.add(name, token), token

    def recognise(self, asker: Asker, request: Recognise) -> replies.Recognised:
        """The client proves itself first, so that no one can collect proofs to guess tokens by."""
        claim, key = self._players.find(clean(request.name)), self._server_key
        secret = claim.token_hash if claim else None
        if not (key and secret and is_proof(request.proof, proof(secret, "client", key))):
            raise Refusal("not_allowed", "This server knows no such name and token.")
        return replies.Recognised(proof(secret, "server", key))

    def carry(self, asker: Asker, request: Carry) -> replies.Carry:
        """Only a hash of each token is stored, so it is the asker who hands theirs over."""
        name, now = asker.player.name, self._clock.now()
        claim = self._players.find(name)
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
        if until < self._clock.now():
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

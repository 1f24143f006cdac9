"""Who a connection is: the server's password, and a name with its token."""

import logging
import secrets
from unicodedata import normalize

from parlour_protocol.refusal import Refusal
from parlour_protocol.requests import Hello
from parlour_protocol.system.allowance import Allowance
from parlour_protocol.text import clean_name
from parlour_server.limits import Limits
from parlour_server.runtime.clock import Clock
from parlour_server.service.names import check_new_name
from parlour_server.store.players import Player, PlayerStore

log = logging.getLogger("parlour")

SHORTEST_TOKEN = 32


class SignIn:
    def __init__(self, players: PlayerStore, clock: Clock, limits: Limits, password: str | None):
        self._players = players
        self._password = password
        self._new_names = Allowance(clock.now, limits.per_address, 60 * 60)
        self._wrong_passwords = Allowance(clock.now, limits.wrong_tries_a_minute, 60)

    def identify(self, address: str, hello: Hello) -> tuple[Player, str]:
        """Returns the token too."""
        self._check_password(address, hello.password)
        name, token = clean_name(hello.name), hello.token
        claim = self._players.find(name)
        if claim and token and claim.matches(token):
            return claim.player, token
        if claim and claim.token_hash is not None:
            raise Refusal(
                "name_taken",
                f"Someone on this server is called {claim.player.name}. Choose another name, "
                "or if that is you, ask the host to free it.",
            )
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

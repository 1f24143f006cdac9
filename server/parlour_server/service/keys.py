"""The key that makes someone a host, and the one that a big screen has in place of a password."""

import hmac
import logging

from parlour_protocol.refusal import Refusal
from parlour_protocol.system.allowance import Allowance
from parlour_protocol.text import CODE_LETTERS
from parlour_server.service.codes import read_code

log = logging.getLogger("parlour")


class Keys:
    def __init__(self, host_key: str, password: str | None, wrong_tries: Allowance) -> None:
        self._host_key = host_key
        self._wrong_tries = wrong_tries
        self.screen_key = ""
        if password is not None:
            digest = hmac.digest(host_key.encode(), password.encode(errors="replace"), "sha256")
            self.screen_key = "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in digest[:8])

    def opens_host(self, address: str, typed: str | None) -> bool:
        return self._matches(address, typed, self._host_key)

    def opens_screen(self, address: str, typed: str | None) -> bool:
        return not self.screen_key or self._matches(address, typed, self.screen_key)

    def check_host(self, address: str, typed: str) -> None:
        if self._wrong_tries.wait(address):
            raise Refusal("rate_limited", "Too many wrong keys. Try again in a minute.")
        if not self.opens_host(address, typed):
            raise Refusal("not_allowed", "That is not the key in this server's host.key.")

    def _matches(self, address: str, typed: str | None, key: str) -> bool:
        """In any letter case, and with or without its hyphens."""
        given, right = (read_code(text).encode() for text in (typed or "", key))
        if not given or self._wrong_tries.wait(address):
            return False
        if not (matches := hmac.compare_digest(given, right)):
            self._wrong_tries.spend(address)
            log.info("A wrong key from %s", address)
        return matches

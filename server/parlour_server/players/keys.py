"""The key and the codes that make a host, and what a big screen has in place of a password."""

import hmac
import logging
from collections.abc import Callable

from parlour_protocol.refusal import Refusal
from parlour_protocol.text import CODE_LETTERS, random_code, read_code
from parlour_server.core.core import Core

log = logging.getLogger("parlour")

SECONDS_OF_A_CODE = 10 * 60


class Keys:
    def __init__(self, core: Core, host_key: str) -> None:
        self._clock, password = core.clock, core.settings.password
        self._codes: dict[str, float] = {}  # With until when each works.
        self._host_key = host_key
        self._wrong_tries = core.rate_limit(core.limits.wrong_tries_a_minute)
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

    def new_code(self) -> str:
        now, code = self._clock.now(), random_code(2, 4)
        self._codes = {other: until for other, until in self._codes.items() if until > now}
        self._codes[read_code(code)] = now + SECONDS_OF_A_CODE
        return code

    def spend_code(self, address: str, typed: str) -> Callable[[], object]:
        """Returns the way to undo that."""
        if self._wrong_tries.wait(address):
            raise Refusal("rate_limited", "Too many wrong codes. Try again in a minute.")
        if (until := self._codes.pop(code := read_code(typed), -1)) < self._clock.now():
            self._wrong_tries.spend(address)
            raise Refusal(
                "bad_code", "Check that code. If it is right, it is used or too old: get a new one."
            )
        return lambda: self._codes.setdefault(code, until)

    def _matches(self, address: str, typed: str | None, key: str) -> bool:
        given, right = (read_code(text).encode() for text in (typed or "", key))
        if not given or self._wrong_tries.wait(address):
            return False
        if not (matches := hmac.compare_digest(given, right)):
            self._wrong_tries.spend(address)
            log.info("A wrong key from %s", address)
        return matches

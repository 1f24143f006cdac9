"""Hello and goodbye: who a connection is."""

import logging
import secrets
from unicodedata import normalize

from parlour_protocol.refusal import Refusal
from parlour_protocol.replies import State, Welcome
from parlour_protocol.requests import Hello
from parlour_protocol.system.allowance import Allowance
from parlour_protocol.text import clean_name
from parlour_server.games import GAMES
from parlour_server.rooms import seating
from parlour_server.rooms.hall import Hall
from parlour_server.rooms.limits import Limits
from parlour_server.rooms.names import check_new_name
from parlour_server.rooms.post import Asker, Link
from parlour_server.store.database import StoreError
from parlour_server.store.players import Player, PlayerStore

log = logging.getLogger("parlour")

SHORTEST_TOKEN = 32
PARKED_IN_WELCOME = 10


class Reception:
    def __init__(
        self, hall: Hall, players: PlayerStore, limits: Limits, password: str | None
    ) -> None:
        self._password = password
        self._new_names = Allowance(hall.clock.now, limits.per_address, 60 * 60)
        self._wrong_passwords = Allowance(hall.clock.now, limits.wrong_tries_a_minute, 60)
        self._hall = hall
        self._players = players

    def greet(self, asker: Asker, hello: Hello) -> None:
        hall, link = self._hall, asker.link
        self._check_password(link.address, hello.password)
        player, token = self._identify(link.address, clean_name(hello.name), hello.token)
        parked = hall.archive.store.parked_by(player.id)
        welcome = Welcome(player.name, token, list(GAMES), parked[:PARKED_IN_WELCOME])
        if older := hall.links.get(player.id):
            older.player = None
            hall.noticeboard.unfollow(older)
            older.hang_up("replaced", f"{player.name} has connected from somewhere else.")
        link.player, hall.links[player.id] = player, link
        hall.noticeboard.changed()
        hall.post.note(f"{player.name} joined from {link.address}")
        state = self._resume(link, player, was_away=older is None)
        welcome.room = None if state is None else state.room
        hall.post.answer(asker, welcome)
        if state:
            hall.post.push(link, state)

    def see_off(self, link: Link) -> None:
        hall, player = self._hall, link.player
        hall.noticeboard.unfollow(link)
        if player is None or hall.is_closed:
            return
        link.player = None
        del hall.links[player.id]
        hall.noticeboard.changed()
        hall.post.note(f"{player.name} disconnected")
        if room := hall.room_of(player.id):
            seating.drop_out(room, player)
            hall.publish(room)

    def _resume(self, link: Link, player: Player, was_away: bool) -> State | None:
        room = self._hall.room_of(player.id)
        if room is None:
            return None
        room.overdue.discard(player.id)
        if was_away:
            room.announce(player.name, "back")
        try:
            state = self._hall.publish_for(room, player.id)
        except StoreError:
            # A refused hello must not leave the link signed in.
            self._hall.clock.call_soon(lambda: link.hang_up("not_saved", "Connect again later."))
            raise
        state.chat = room.record.chat
        return state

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

    def _identify(self, address: str, name: str, token: str | None) -> tuple[Player, str]:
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

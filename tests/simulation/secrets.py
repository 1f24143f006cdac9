"""No token, private code, secret number or hidden card reaches someone who should not have it."""

from msgspec.msgpack import encode

from parlour_protocol.games.blackjack import HIDDEN


class Secrets:
    def __init__(self, people):
        self._known = {person.name: {encode(person.token)} for person in people}
        self._hidden = {person.name: encode(person.token) for person in people}  # By holder.

    def tell(self, person, secret):
        """They have it from a friend, or by luck."""
        self._known[person.name].add(_bytes_of(secret))

    def note(self, change):
        room, hidden = change.room, self._hidden
        if room.record.private and (room.is_in_use or room.parked_by()):
            hidden["code", room.id] = _bytes_of(room.code)
            if change.before.version == 0:
                self._known[room.record.members[room.record.host].title()].add(
                    hidden["code", room.id]
                )
        else:
            hidden.pop(("code", room.id), None)
        if room.game.name == "guess" and room.running:
            hidden["number", room.id] = _bytes_of(room.log.state.secret)
        else:
            hidden.pop(("number", room.id), None)

    def check(self, person, frame, message):
        for holder, secret in self._hidden.items():
            if secret in frame:
                assert secret in self._known[person.name], f"leaked: {holder} in {message}"
        for view in message.get("views") or [message.get("view")]:
            if view and "dealer" in view and view["phase"] != "betting":
                assert view["dealer"][1:] == [HIDDEN], f"leaked: the hole card in {view}"
                assert view["dealer_total"]["points"] <= 11, f"leaked: the total in {view}"


def _bytes_of(secret):
    """A code would be a leak inside a sentence too."""
    return secret.encode() if isinstance(secret, str) else encode(secret)

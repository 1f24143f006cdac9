"""What a host can do about a pest, a room or a tournament."""

from dataclasses import dataclass

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_server.runtime.clock import Clock
from parlour_server.runtime.live_rooms import LiveRooms
from parlour_server.runtime.live_tournaments import LiveTournaments
from parlour_server.runtime.online import Online
from parlour_server.runtime.outbox import Asker, Outbox, Peer
from parlour_server.service.codes import read_code
from parlour_server.service.director import Director
from parlour_server.service.hosts import Hosts
from parlour_server.service.names import player_named
from parlour_server.service.placing import Placing
from parlour_server.service.sign_in import BANNED
from parlour_server.service.talk import MUTED
from parlour_server.store.players import Player, PlayerStore
from parlour_server.store.restrictions import RestrictionStore
from parlour_server.store.talk import TalkStore

KICKED = "The host has sent you out of this server."


@dataclass
class Moderation:
    hosts: Hosts
    store: RestrictionStore
    players: PlayerStore
    talk: TalkStore
    rooms: LiveRooms
    placing: Placing
    tournaments: LiveTournaments
    director: Director
    online: Online
    outbox: Outbox
    clock: Clock

    def moderate(self, asker: Asker, request: ask.Moderate) -> replies.Done:
        _check_is_host(asker)
        if request.action == "close":
            subject = self._close(request.room)
        elif request.action == "end":
            subject = self._end(request.id)
        elif request.name is None:
            raise Refusal("bad_message", f"To {request.action} someone, give their `name`.")
        else:
            subject = (player := player_named(self.players, request.name)).name
            self._deal_with(player, request, asker.peer)
        host = asker.peer.player.name if asker.peer.player else "The host"
        self.outbox.log(f"{host}: {request.action} {subject}")
        return replies.Done()

    def sharing(self, asker: Asker, request: ask.Sharing) -> replies.Sharing:
        """Who else is at the address that a ban would hold off."""
        _check_is_host(asker)
        player = player_named(self.players, request.name)
        address, peers = self.online.addresses.get(player.id), self.online.peers.values()
        there = [peer.player for peer in peers if peer.address == address]
        return replies.Sharing([each.name for each in there if each and each.id != player.id])

    def restrictions(self, asker: Asker, request: ask.Restrictions) -> replies.Restrictions:
        _check_is_host(asker)
        return replies.Restrictions(self.store.muted(), self.store.banned(), self.hosts.by_code())

    def _deal_with(self, player: Player, request: ask.Moderate, host: Peer) -> None:
        peer, is_by_code = self.online.peers.get(player.id), player.name in self.hosts.by_code()
        if request.action in ("mute", "kick", "ban") and (is_by_code or (peer and peer.is_host)):
            first = " Demote them first." * (is_by_code and host.has_host_key)
            raise Refusal("not_allowed", f"{player.name} is a host.{first}")
        match request.action:
            case "demote" if not is_by_code:
                raise Refusal("not_allowed", f"{player.name} is not a host by a code.")
            case "demote" if host.player == player:
                self.hosts.demote(player.id)
            case "demote" | "free" if not host.has_host_key:
                raise Refusal("not_allowed", "That is for a host who has the key in host.key.")
            case "demote":
                self.hosts.demote(player.id)
            case "free":
                self.hosts.demote(player.id)
                self.players.set_token(player, None)
            case "mute":
                self.store.set_muted(player.id, True)
                self._remove_lines_of(player)
                self.online.tell(player.id, replies.Notice(MUTED))
            case "unmute" if self.store.is_muted(player.id):
                self.store.set_muted(player.id, False)
                self.online.tell(player.id, replies.Notice("The host has let you talk again."))
            case "kick":
                self.placing.remove(player)
                if peer:
                    self.outbox.send_away(peer, "kicked", KICKED)
            case "ban":
                self._ban(player, request.name_only)
            case "unban" if not self.store.is_banned(player.id):
                raise Refusal("not_allowed", f"{player.name} is not banned.")
            case "unban":
                self.store.unban(player.id)

    def _ban(self, player: Player, name_only: bool) -> None:
        address = None if name_only else self.online.addresses.get(player.id)
        self.store.ban(player.id, address, self.clock.date(), keep_address=not name_only)
        self._remove_lines_of(player)
        self.director.expel(player)
        for other, peer in self.online.peers.items():
            is_same_browser = not peer.is_host and self.store.holds_browser("bans", peer.browser)
            if other == player.id or is_same_browser:
                self.outbox.send_away(peer, "banned", BANNED)

    def _remove_lines_of(self, player: Player) -> None:
        if any(name == player.name for name, *_ in self.talk.lines()):
            self.talk.remove_lines_of(player.id)
            for peer in self.online.peers.values():
                self.outbox.push(peer, replies.Unsaid(player.name))

    def _close(self, typed: str | None) -> str:
        if typed is None:
            raise Refusal("bad_message", "To close a room, give its code as `room`.")
        if (room := self.rooms.by_code.get(code := read_code(typed))) is None:
            raise Refusal("no_room", f"There is no room {code} here. Check the code.")
        again = " Its game will be begun again." * room.is_tournament_game
        self.placing.close(room, f"The host has closed the room.{again}")
        return "a private room" if room.record.private else code

    def _end(self, id: int | None) -> str:
        if id is None:
            raise Refusal("bad_message", "To end a tournament, give its `id`.")
        if (tournament := self.tournaments.find(id)).record.status == "over":
            raise Refusal("not_allowed", "That tournament is over already.")
        self.director.call_off(tournament, "The host ended the tournament.")
        return f"tournament {id}"


def _check_is_host(asker: Asker) -> None:
    if not asker.peer.is_host:
        raise Refusal("not_allowed", "That is for a host.")

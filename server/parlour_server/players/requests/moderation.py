"""What a host can do about a pest. Other features add what can be done about their own."""

from collections.abc import Callable
from dataclasses import dataclass, field

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_server.core.core import Core
from parlour_server.core.dispatch import a_host, a_player, open_to
from parlour_server.core.peer import Caller, Peer, Player
from parlour_server.players.name_rules import player_named
from parlour_server.players.requests.hosts import Hosts
from parlour_server.players.requests.names import BANNED
from parlour_server.players.requests.roster import ACTIONS, Roster
from parlour_server.players.store.players import PlayerStore
from parlour_server.players.store.restrictions import RestrictionStore

PENALTIES = ("mute", "kick", "ban")
MUTED = "The host has muted you. You can still play."
KICKED = "The host has sent you out of this server."


@dataclass
class Moderation:
    core: Core
    hosts: Hosts
    store: RestrictionStore
    players: PlayerStore
    roster: Roster
    # By action: given the request, it returns what it was done to, for the log.
    other_actions: dict[str, Callable[[ask.Moderate], str]] = field(default_factory=dict)
    # Each is given the action, `mute`, `kick` or `ban`. Higher features are told first.
    on_penalty: list[Callable[[str, Player], None]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._lines = self.core.rate_limit(self.core.limits.lines_a_minute)

    @open_to(a_host, a_player)
    def moderate(self, caller: Caller, request: ask.Moderate) -> replies.Done | None:
        if request.action in ACTIONS:  # A player may rename or delete themselves.
            self.roster.change(caller, request)
            return None
        if not caller.peer.is_host:
            raise Refusal("not_allowed", "That is for a host.")
        if act := self.other_actions.get(request.action):
            subject = act(request)
        elif request.name is None:
            raise Refusal("bad_message", f"To {request.action} someone, give their `name`.")
        else:
            subject = (player := player_named(self.players, request.name)).name
            self._deal_with(player, request, caller.peer)
        host = caller.peer.player.name if caller.peer.player else "The host"
        self.core.outbox.log(f"{host}: {request.action} {subject}")
        return replies.Done()

    @open_to(a_host)
    def sharing(self, caller: Caller, request: ask.Sharing) -> replies.Sharing:
        """Who else is at the address that a ban would hold off."""
        player = player_named(self.players, request.name)
        address, peers = self.core.online.addresses.get(player.id), self.core.online.peers.values()
        there = [peer.player for peer in peers if peer.address == address]
        return replies.Sharing([each.name for each in there if each and each.id != player.id])

    @open_to(a_host)
    def restrictions(self, caller: Caller, request: ask.Restrictions) -> replies.Restrictions:
        held = self.store.muted(), self.store.banned(), self.hosts.by_code()
        return replies.Restrictions(*held, self.roster.sign_in.approvals.waiting_for(caller.peer))

    def allow_line(self, caller: Caller) -> None:
        """Count a line of chat, or refuse it."""
        browser = None if caller.peer.is_host else caller.peer.browser
        if self.store.is_muted(caller.player.id) or self.store.holds_browser("mutes", browser):
            raise Refusal("muted", MUTED)
        if wait := self._lines.wait(caller.player.id):
            raise Refusal("rate_limited", "That is too many lines in a minute. Slow down.", wait)
        self._lines.spend(caller.player.id)

    def penalise(self, action: str, player: Player) -> None:
        for listener in reversed(self.on_penalty):
            listener(action, player)

    def _deal_with(self, player: Player, request: ask.Moderate, host: Peer) -> None:
        peer, is_by_code = (
            self.core.online.peers.get(player.id),
            player.name in self.hosts.by_code(),
        )
        if request.action in PENALTIES and (is_by_code or (peer and peer.is_host)):
            first = " Demote them first." * (is_by_code and host.has_host_key)
            raise Refusal("not_allowed", f"{player.name} is a host.{first}")
        if request.action in PENALTIES:
            self.penalise(request.action, player)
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
                self.players.set_free(player.id, True)
            case "mute":
                self.store.set_muted(player.id, True)
                self.core.online.tell(player.id, replies.Notice(MUTED))
            case "unmute" if self.store.is_muted(player.id):
                self.store.set_muted(player.id, False)
                self.core.online.tell(player.id, replies.Notice("The host has let you talk again."))
            case "kick" if peer:
                self.core.outbox.send_away(peer, "kicked", KICKED)
            case "ban":
                self._ban(player, request.name_only)
            case "unban" if not self.store.is_banned(player.id):
                raise Refusal("not_allowed", f"{player.name} is not banned.")
            case "unban":
                self.store.unban(player.id)

    def _ban(self, player: Player, name_only: bool) -> None:
        address = None if name_only else self.core.online.addresses.get(player.id)
        self.store.ban(player.id, address, self.core.clock.date(), keep_address=not name_only)
        for other, peer in self.core.online.peers.items():
            is_same_browser = not peer.is_host and self.store.holds_browser("bans", peer.browser)
            if other == player.id or is_same_browser:
                self.core.outbox.send_away(peer, "banned", BANNED)

"""Everyone who has played here: listing, renaming, merging and deleting them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from sqlite3 import Connection

from parlour_protocol import replies
from parlour_protocol import requests as ask
from parlour_protocol.refusal import Refusal
from parlour_protocol.text import clean, clean_name, name_key
from parlour_protocol.vocabulary import ErrorCode
from parlour_server.core.core import Core
from parlour_server.core.dispatch import a_host, open_to
from parlour_server.core.peer import Caller, Player
from parlour_server.players.model.renames import Renames
from parlour_server.players.name_rules import check_new_name, player_named
from parlour_server.players.requests.pins import DAY
from parlour_server.players.requests.sign_in import SignIn
from parlour_server.players.store.players import PlayerStore
from parlour_server.players.store.roster import roster_page

ACTIONS = "rename", "merge", "delete"
NOT_PRIVATE = (
    "That cannot be undone, so it is taken only over an encrypted link: from a terminal, "
    "or on the server's own machine."
)

# On a thread, given the renames as they will be, and the player who is merged into. It returns
# what is left to do in the commit.
MergePlan = Callable[[Connection, Renames, int], Callable[[], None]]


@dataclass
class Roster:
    core: Core
    store: PlayerStore
    sign_in: SignIn
    before_merge: list[Callable[[Player], None]] = field(default_factory=list)  # It may refuse.
    merge_plans: list[MergePlan] = field(default_factory=list)
    on_merge: list[Callable[[int, int], None]] = field(default_factory=list)  # Who, into whom.
    before_delete: list[Callable[[Player], None]] = field(default_factory=list)
    on_delete: list[Callable[[int, list[str]], None]] = field(default_factory=list)  # All names.
    on_rename: list[Callable[[], None]] = field(default_factory=list)  # After any of the three.

    def __post_init__(self) -> None:
        self._own_renames = self.core.rate_limit(self.core.limits.renames_a_day, DAY)
        self._own_deletes = self.core.rate_limit(self.core.limits.deletes_a_day, DAY)

    @open_to(a_host)
    def roster(self, caller: Caller, request: ask.Roster) -> None:
        page = partial(
            roster_page, self.store.renames(), name_key(clean(request.search)), request.after
        )
        self.core.later.start(caller, partial(self.core.read_apart, page))

    def change(self, caller: Caller, request: ask.Moderate) -> None:
        peer, action = caller.peer, request.action
        if request.name is None or (request.to is None and action != "delete"):
            wanted = "`name`" if action == "delete" else "`name` and `to`"
            raise Refusal("bad_message", f"To {action}, give {wanted}.")
        player = player_named(self.store, request.name)
        if not peer.is_host and (action == "merge" or player != peer.player):
            raise Refusal("not_allowed", "That is for a host.")
        if action != "rename" and not peer.is_private:
            raise Refusal("not_allowed", NOT_PRIVATE)
        if action == "merge":
            return self._plan_merge(caller, player, player_named(self.store, request.to or ""))
        self.core.outbox.answer(caller, replies.Done())
        if action == "rename":
            return self._rename(caller, player, clean_name(request.to or ""))
        if not peer.is_host:
            if self._own_deletes.wait("everyone"):
                raise Refusal("rate_limited", "Many names were deleted today. Ask the host.")
            self._own_deletes.spend("everyone")
        return self._delete(player)

    def _rename(self, caller: Caller, player: Player, name: str) -> None:
        if (claim := self.store.find(name)) and claim.player != player:
            raise Refusal("name_taken", f"Someone on this server is called {claim.player.name}.")
        check_new_name(name, self.store, player.id)
        if not caller.peer.is_host:
            if self._own_renames.wait(player.id):
                raise Refusal("rate_limited", "That is too many new names in a day. Ask the host.")
            self._own_renames.spend(player.id)
        self._hang_up(player, "renamed", f"You are now called {name}.")
        self.store.rename(player, name)
        self.core.outbox.log(f"{player.name} is now called {name}")
        self._announce()

    def _plan_merge(self, caller: Caller, player: Player, into: Player) -> None:
        if player == into:
            raise Refusal("not_allowed", "Those are one name. Give two.")
        before = self.store.renames()
        after = before._replace(
            by_id={**before.by_id, **dict.fromkeys(before.ids_of(player.id), into)}
        )

        def plan(reader: Connection) -> list[Callable[[], None]]:
            return [each(reader, after, into.id) for each in self.merge_plans]

        def merge(steps: list[Callable[[], None]]) -> None:
            now = self.store.renames(), self.store.named(player.id), self.store.named(into.id)
            if now != (before, player, into):
                raise Refusal("cancelled", "A name has changed meanwhile. Try again.")
            self.core.outbox.answer(caller, replies.Done())
            for check in reversed(self.before_merge):
                check(player)
            self.sign_in.hosts.demote(player.id)
            self._hang_up(player, "renamed", f"You are now called {into.name}.")
            self.store.merge(player, into)
            for step in steps:
                step()
            for listener in self.on_merge:
                listener(player.id, into.id)
            self.core.outbox.log(f"{player.name} is merged into {into.name}")
            self._announce()

        self.core.later.start(caller, partial(self.core.read_apart, plan), merge)

    def _delete(self, player: Player) -> None:
        for listener in reversed(self.before_delete):
            listener(player)
        self.sign_in.hosts.demote(player.id)
        self._hang_up(player, "signed_out", "Your name has been deleted from this server.")
        self.store.make_nameless(player)
        self._announce()
        for erase in self.on_delete:
            erase(player.id, self.store.former_names(player.id))
        self.store.delete(player.id)
        self.core.outbox.log("A name was deleted")

    def _hang_up(self, player: Player, code: ErrorCode, message: str) -> None:
        """After `renamed` a client connects again, and so learns its name."""
        self.sign_in.names.forget_codes(player.id)
        self.sign_in.approvals.forget(player.id)
        self.sign_in.send_away(player.id, code, message)

    def _announce(self) -> None:
        for listener in self.on_rename:
            listener()

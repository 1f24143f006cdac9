from functools import partial
from typing import NamedTuple

from parlour_server.core.core import Core
from parlour_server.lobby.requests.big_screen import BigScreen
from parlour_server.lobby.requests.challenges import Challenges
from parlour_server.lobby.requests.chat import LobbyChat
from parlour_server.lobby.requests.invitations import Invitations
from parlour_server.lobby.requests.listing import Listing
from parlour_server.lobby.store.challenges import ChallengeStore
from parlour_server.lobby.store.chat import ChatStore
from parlour_server.players.install import Players
from parlour_server.players.model.renames import without_names
from parlour_server.results.install import Results
from parlour_server.rooms.install import Rooms


class Lobby(NamedTuple):
    listing: Listing
    big_screen: BigScreen
    invitations: Invitations


def install_lobby(core: Core, players: Players, rooms: Rooms, results: Results) -> Lobby:
    lines = ChatStore(core.database)
    listing = Listing(core, rooms.live, lines, players.ignoring)
    big_screen = BigScreen(core, rooms.live, results.periods, players.keys)
    invitations = Invitations(not core.settings.no_web, players.keys.screen_key)
    chat = LobbyChat(core, lines, listing, players)
    challenges = Challenges(core, rooms, players, ChallengeStore(core.database))
    core.dispatch.add(listing, big_screen, invitations, chat, challenges)
    core.dispatch.on_disconnect += listing.unfollow, big_screen.unfollow
    core.online.on_change += listing.changed, challenges.came_or_went
    players.moderation.on_penalty.append(chat.penalise)
    players.roster.before_merge.append(challenges.end_all_of)
    players.roster.before_delete.append(challenges.end_all_of)
    players.roster.on_merge.append(lines.merge)
    players.roster.on_delete.append(
        lambda _, names: lines.rewrite(partial(without_names, names=names))
    )
    players.roster.on_rename += challenges.read_stored, listing.changed
    rooms.live.on_change.append(listing.changed)
    rooms.membership.on_entry.append(listing.unfollow)
    return Lobby(listing, big_screen, invitations)

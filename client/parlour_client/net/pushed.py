"""What a server has said so far, kept up to date from each of its messages."""

from time import monotonic

from parlour_protocol import replies
from parlour_protocol.lobby_changes import page_after
from parlour_protocol.replies import Reply, State


class Pushed:
    def __init__(self) -> None:
        self.state: State | None = None
        self.challenges: dict[int, replies.Challenge] = {}  # The open ones, to or by this player.
        self.followed: dict[int, replies.Tournament] = {}  # As last heard of.
        self.heard_at: dict[int, float] = {}  # When that was, by the monotonic clock.
        self.slow_games: list[replies.Listing] = []  # This player's, the most urgent first.
        self.approvals: dict[int, replies.Approval] = {}  # New devices that wait for an answer.
        self.is_offered_pin = False
        self.ignoring: list[str] = []
        self.is_host = False
        self._lobby = replies.Lobby([], 0)

    def _note(self, reply: Reply) -> Reply:
        """Returns what listeners are to hear: for a change to the lobby, the whole new page."""
        match reply:
            case State():
                self.state = reply
            case replies.Lobby():
                self._lobby = reply
            case replies.LobbyChange():
                reply = self._lobby = page_after(self._lobby, reply)
            case replies.Left():
                self.state = None
            case replies.Challenge():
                self.challenges[reply.id] = reply
            case replies.ChallengeEnded():
                self.challenges.pop(reply.id, None)
            case replies.Tournament():
                self.followed[reply.id], self.heard_at[reply.id] = reply, monotonic()
            case replies.SlowGames():
                self.slow_games = reply.rooms
            case replies.Approval():
                self.approvals[reply.id] = reply
            case replies.ApprovalEnded():
                self.approvals.pop(reply.id, None)
            case replies.PinOffer():
                self.is_offered_pin = True
            case replies.Ignoring():
                self.ignoring = reply.names
            case replies.Hosting():
                self.is_host = reply.host
        return reply

    def _forget_open_questions(self) -> None:
        """When the link drops. The server ends them, or sends them again."""
        self.challenges.clear()
        self.approvals.clear()

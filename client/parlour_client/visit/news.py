"""What reaches a player wherever they are: challenges, notices, and a tournament's start or end."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from parlour_client.visit import tournaments
from parlour_client.visit.visit import Visit
from parlour_protocol.replies import Challenge, ChallengeEnded, Notice, Reply, Tournament

# By the reason: what the challenger is told, and what the other is.
_ENDINGS = {
    "declined": ("{} declined your challenge.", ""),
    "withdrawn": ("", "{} has withdrawn the challenge."),
    "lapsed": ("{} did not answer your challenge.", "The challenge from {} has lapsed."),
    "gone": ("{} has gone, so your challenge is off.", "{} has gone, so the challenge is off."),
}


class News:
    def __init__(self, visit: Visit) -> None:
        self._games = visit.games
        self._connection = visit.connection
        self._challenges = dict(visit.connection.challenges)
        self._held = {id: each.held for id, each in visit.connection.followed.items()}
        self._statuses = {id: each.status for id, each in visit.connection.followed.items()}

    @contextmanager
    def following(self, tell: Callable[[str], None]) -> Iterator[None]:
        def hear(reply: Reply | None) -> None:
            if sentence := self._sentence(reply):
                tell(sentence)

        stop_listening = self._connection.listen(hear)
        try:
            yield
        finally:
            stop_listening()

    def is_mine(self, challenge: Challenge) -> bool:
        return challenge.by == self._connection.name

    def other(self, challenge: Challenge) -> str:
        return challenge.name if self.is_mine(challenge) else challenge.by

    def open_challenges(self) -> list[Challenge]:
        """Those that wait for this player come first, the oldest at the front."""
        return sorted(self._connection.challenges.values(), key=self.is_mine)

    def wording(self, challenge: Challenge) -> str:
        clock = f"{challenge.clock:g} s a move" if challenge.clock else "no clock"
        terms = f"{self._games.title_of(challenge.game, challenge.options)}, {clock}"
        if self.is_mine(challenge):
            return f"You have challenged {challenge.name}: {terms}"
        return f"{challenge.by} challenges you: {terms}"

    def _sentence(self, reply: Reply | None) -> str | None:
        match reply:
            case Notice():
                return reply.text
            case Challenge():
                self._challenges[reply.id] = reply
            case ChallengeEnded() if challenge := self._challenges.pop(reply.id, None):
                to_challenger, to_other = _ENDINGS.get(reply.reason, ("", ""))
                text = to_challenger if self.is_mine(challenge) else to_other
                return text.format(self.other(challenge))
            case Tournament():
                was_held, self._held[reply.id] = self._held.get(reply.id), reply.held
                if reply.held != was_held and reply.ref is None and reply.status == "playing":
                    held = f"Tournament {reply.id} waits for those who lost their links."
                    return held if reply.held else f"Tournament {reply.id} goes on."
                before = self._statuses.get(reply.id, reply.status)
                self._statuses[reply.id] = reply.status
                if before == reply.status or reply.ref is not None:
                    return None
                if reply.status == "over":
                    return f"Tournament {reply.id} is over. {tournaments.progress(reply)}"
                return f"Tournament {reply.id} has begun."
        return None

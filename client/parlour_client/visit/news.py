"""What reaches a player wherever they are: challenges, notices, and a tournament's start or end."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from parlour_client.visit.visit import Visit
from parlour_protocol.phrases import counted, phrase
from parlour_protocol.replies import Challenge, ChallengeEnded, Notice, Reply, Tournament


class News:
    def __init__(self, visit: Visit) -> None:
        self._games = visit.games
        self._connection = visit.connection
        self._challenges = dict(visit.connection.challenges)
        self._yours: dict[int, str] = {}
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
        clock = challenge.clock and phrase("challenge.clock", seconds=f"{challenge.clock:g}")
        if challenge.days:
            clock = phrase("challenge.days", days=counted(challenge.days, "day"))
        who = phrase(f"challenge.{self._way(challenge)}", name=self.other(challenge))
        title = self._games.title_of(challenge.game, challenge.options)
        return f"{who}: {title}, {clock or phrase('challenge.no_clock')}"

    def _way(self, challenge: Challenge) -> str:
        return "by_me" if self.is_mine(challenge) else "to_me"

    def _sentence(self, reply: Reply | None) -> str | None:
        match reply:
            case Notice():
                return reply.text
            case Challenge():
                self._challenges[reply.id] = reply
            case ChallengeEnded() if challenge := self._challenges.pop(reply.id, None):
                key = f"challenge.ended.{self._way(challenge)}.{reply.reason}"
                return phrase(key, name=self.other(challenge))
            case Tournament():
                was, self._yours[reply.id] = self._yours.get(reply.id), reply.yours
                is_news = "knocked out" in reply.yours or "forfeits at" in reply.yours
                if is_news and was != reply.yours and reply.ref is None and reply.status != "over":
                    return reply.yours
                was_held, self._held[reply.id] = self._held.get(reply.id), reply.held
                if reply.held != was_held and reply.ref is None and reply.status == "playing":
                    why = "is paused" if reply.paused else "waits for those who lost their links"
                    return f"Tournament {reply.id} {why if reply.held else 'goes on'}."
                before = self._statuses.get(reply.id, reply.status)
                self._statuses[reply.id] = reply.status
                if before == reply.status or reply.ref is not None:
                    return None
                if reply.status == "over":
                    return phrase("tournament.over", id=reply.id, progress=reply.progress)
                return f"Tournament {reply.id} has begun."
        return None

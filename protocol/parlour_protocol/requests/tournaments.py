from typing import Any

from parlour_protocol.requests.core import Count, Format, Name, Request, Word


class Organise(Request):
    game: Word
    format: Format
    options: dict[str, Any] = {}
    clock: float | None = None
    seconds: float | None = None  # Of a timed one.
    rounds: Count | None = None
    starts_in: float | None = None  # In seconds. It then starts by itself.


class TournamentRequest(Request):
    id: Count


class Enter(TournamentRequest):
    ai: Word | None = None


class Withdraw(TournamentRequest):
    ai: Word | None = None
    name: Name | None = None  # From the organiser or a host.


class Start(TournamentRequest):
    pass


class Cancel(TournamentRequest):
    pass


class Rest(TournamentRequest):
    """One's own pause, which `enter` ends."""


class Pause(TournamentRequest):
    pass


class Extend(TournamentRequest):
    seconds: float | None = None
    rounds: Count | None = None


class Finish(TournamentRequest):
    """Now, with the table as it stands."""


class Resume(TournamentRequest):
    pass


class Tournament(TournamentRequest):
    after: Count = 0


class Csv(TournamentRequest):
    pass


class Tournaments(Request):
    after: Count | None = None

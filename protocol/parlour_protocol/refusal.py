"""The one way to say no."""

from parlour_protocol.vocabulary import ErrorCode


class Refusal(Exception):
    """A request was refused and changed nothing. It crosses the wire as an `error`."""

    def __init__(self, code: ErrorCode, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.retry_after = retry_after  # The seconds after which the same request will be heard.


def illegal(rule: str) -> Refusal:
    """Refuse a well-formed move, with the rule that it broke."""
    return Refusal("illegal_move", rule)

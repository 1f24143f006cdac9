"""What both clients say. The server hands phrases.json to the browser."""

import json
from math import ceil
from pathlib import Path

PHRASES: dict[str, str] = json.loads(Path(__file__).with_suffix(".json").read_bytes())


def phrase(key: str, /, **parts: object) -> str:
    """Empty for an unknown key, which a newer server's words can make."""
    return PHRASES.get(key, "").format(**parts)


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or f'{one}s'}"


def time_span(seconds: float) -> str:
    """As a clock shows it, or from two hours on in words."""
    minutes, rest = divmod(max(0, ceil(seconds)), 60)
    if (hours := round(minutes / 60)) >= 48:
        return f"{round(hours / 24)} days"
    return f"{hours} hours" if minutes >= 120 else f"{minutes}:{rest:02}"

"""What both clients say. The server hands phrases.json to the browser."""

import json
from pathlib import Path

PHRASES: dict[str, str] = json.loads(Path(__file__).with_suffix(".json").read_bytes())


def phrase(key: str, /, **parts: object) -> str:
    """Empty for an unknown key, which a newer server's words can make."""
    return PHRASES.get(key, "").format(**parts)


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or f'{one}s'}"

"""A screen's one table of keys, which drives the keyboard, the footer and the help alike."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from parlour_client.ui import theme
from parlour_client.ui.canvas import Action, Canvas, width_of

_LABELS = {"enter": "Enter", "escape": "Esc", " ": "Space", "tab": "Tab"}
_LABELS |= {"c-y": "Ctrl-Y", "c-n": "Ctrl-N", "home": "Home", "end": "End"}
_STEPS = {"left": (-1, 0), "down": (0, 1), "up": (0, -1), "right": (1, 0)}
_STEPS |= dict(zip("hjkl", _STEPS.values(), strict=True))


@dataclass(frozen=True)
class Key:
    label: str
    does: str
    actions: Mapping[str, Action]
    # The footer drops the least important first when it runs out of room. 0: help only.
    importance: int = 2
    instant: bool = False  # Harmless, so it need not wait to see whether a word is being typed.


def key(names: str | tuple[str, ...], does: str, action: Action, importance: int = 2) -> Key:
    """One action, shown under the first of its names."""
    names = (names,) if isinstance(names, str) else names
    return Key(_LABELS.get(names[0], names[0]), does, dict.fromkeys(names, action), importance)


def instant(entry: Key) -> Key:
    return replace(entry, instant=True)


def unlisted(entry: Key) -> Key:
    """A key that is not on offer now. It is still sent, so that the server says why not."""
    return Key("", "", entry.actions, 0)


def digits(does: str, action: Callable[[int], Awaitable[object] | None], last: int = 9) -> Key:
    return Key(f"1-{last}", does, {str(n): partial(action, n) for n in range(1, last + 1)}, 3)


def arrows(does: str, action: Callable[[int, int], None], letters: bool = True) -> Key:
    steps = {name: step for name, step in _STEPS.items() if letters or len(name) > 1}
    actions = {name: partial(action, *step) for name, step in steps.items()}
    return Key("←↓↑→", does, actions, 1, instant=True)


def draw_footer(canvas: Canvas, keys: list[Key]) -> None:
    shown = [entry for entry in keys if entry.importance]
    while sum(width_of(f"{entry.label} {entry.does}  ") for entry in shown) > canvas.width:
        shown.remove(min(reversed(shown), key=lambda entry: entry.importance))
    x = 1
    for entry in shown:
        end = canvas.put(x, 0, [(theme.ACCENT, entry.label), ("", f" {entry.does}")])
        if len(actions := set(entry.actions.values())) == 1:
            canvas.part(x, 0, end - x, 1).on_click(actions.pop())
        x = end + 2

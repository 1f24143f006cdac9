"""Suggesting another level of the AI, after a run of wins or of losses."""

from typing import Any

from parlour_client.games.scene import Scene
from parlour_client.visit.setup import level_label

RUN = 3


def note_result(scene: Scene[Any]) -> str | None:
    """Of a game that has just ended. Returns the suggestion, if it is time for one."""
    state, about = scene.state, scene.about
    rival = state.seats[1 - state.you] if about.kind == "board" and state.you is not None else None
    if not (rival and rival.ai in about.levels) or state.tournament:
        return None
    step, key = (
        (1 if state.you in state.winners else -1) if state.winners else 0,
        f"{about.name} {rival.ai}",
    )
    with scene.profile.change() as memory:
        before = memory.runs.get(key, 0)
        run = before + step if before * step > 0 else step
        memory.runs[key] = 0 if abs(run) == RUN else run
    at = about.levels.index(rival.ai) + step
    if abs(run) < RUN or not 0 <= at < len(about.levels):
        return None
    label = level_label(about, about.levels[at])
    return f"That is {RUN} {'wins' if step > 0 else 'losses'} in a row. Next time, try {label}."

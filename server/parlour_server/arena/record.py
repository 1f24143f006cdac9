"""A match's games in a file, in Parlour's notation, from which a run goes on."""

import time
from pathlib import Path

from parlour_protocol.refusal import Refusal
from parlour_server.arena.match import Match, Played
from parlour_server.games.interface import Outcome
from parlour_server.notation.scores import Score, first_position, read_scores, write_score

_WINNERS = {"1-0": 0, "0-1": 1, "1/2-1/2": None}


def append(path: Path, match: Match, played: Played) -> None:
    x, o = (match.contestants[place].name for place in played.players)
    tags = {"X": x, "O": o, "Date": time.strftime("%Y.%m.%d"), "Round": str(played.round)}
    tags["Reason"] = played.reason
    if match.opening:
        tags |= {"Random": str(match.opening), "Seed": str(match.seed)}
    tags["Seconds"] = " ".join(f"{each:.4f}" for each in (*played.seconds, *played.longest))
    start = first_position(match.game, match.options)
    outcome = Outcome(() if played.winner is None else (played.winner,), "won")
    text = write_score(
        Score(match.game, match.options, (start,), tuple(played.moves), tags), outcome
    )
    with path.open("a", encoding="utf-8") as file:
        file.write(f"\n{text}" if file.tell() else text)


def resume(path: Path, match: Match) -> None:
    """Raises Refusal if the file holds anything but games of this match, and OSError."""
    path.open("a").close()
    text = path.read_text("utf-8-sig", "replace")
    usual, places = match.game.options_type(), {c.name: i for i, c in enumerate(match.contestants)}
    for number, score in enumerate(read_scores(text, match.game, usual) if text.strip() else (), 1):
        tags = score.tags
        if score.options != match.options:
            raise Refusal("bad_notation", f"Game {number} was played with another --tiebreak.")
        if tags.get("Random", "0") != str(match.opening):
            raise Refusal("bad_notation", f"Game {number} was played with another --opening.")
        try:
            match.seed = int(tags.get("Seed", match.seed))  # Two games share each opening.
            played = Played(
                int(tags["Round"]), (places[tags["X"]], places[tags["O"]]), list(score.moves)
            )
            played.winner, played.reason = _WINNERS[tags["Result"]], tags["Reason"]
            x, o, longest_x, longest_o = map(float, tags["Seconds"].split())
        except (KeyError, ValueError):
            raise Refusal(
                "bad_notation", f"Game {number} is not a finished game of these contestants."
            ) from None
        played.position = score.positions[-1]
        played.seconds, played.longest = [x, o], [longest_x, longest_o]
        match.add(played)

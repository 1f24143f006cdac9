"""A match as one page that needs no server. Its scripts are in parlour_web/arena_report."""

import re
from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path
from random import Random
from string import Template
from typing import Any

from msgspec import json, to_builtins

import parlour_web
from parlour_protocol import contest
from parlour_protocol.phrases import PHRASES
from parlour_server.ai import OPPONENTS
from parlour_server.ai.mistakes import decisive_move, first_seats_chances
from parlour_server.ai.opponent import Analyst, Mind
from parlour_server.arena import report
from parlour_server.arena.match import Match
from parlour_server.arena.pair import Played
from parlour_server.arena.progress import Progress
from parlour_server.arena.ranking import ranking
from parlour_server.arena.transcripts import Transcript
from parlour_server.notation.boards import NOTATIONS
from parlour_server.notation.scores import first_position
from parlour_system.program import BYTES_KEPT_OF_A_TURN, shortened

WEB = Path(parlour_web.__file__).parent
STYLES = "styles/base styles/controls styles/pieces games/{game}/pane arena_report/arena-report"
# Of the bots' own words. If they wrote more, the longest texts are shortened alike.
BYTES_OF_TEXT, BYTES_OF_TEXT_A_GAME = 5_000_000, 5000
TURNS_OF_A_FAULT = 40  # A fault's text may be as long as those of so many turns.
SECONDS_A_POSITION = 0.02


def page(match: Match, marks_mistakes: bool) -> str:
    games = sorted(match.played, key=lambda each: (sorted(each.players), each.round))
    longest_text, progress = _longest_text(games), Progress("Reviewing game", len(games))
    summaries, blocks = [], []
    for id, played in enumerate(games):
        transcript = Transcript.unpacked(played.transcript)
        result = report.result(match, played, transcript.fault)
        summary = {"players": played.players, "round": played.round, "winner": played.winner}
        summaries.append(summary | {"result": result})
        data = _embedded(_game(match, played, transcript, longest_text, marks_mistakes))
        blocks.append(f'<script type="application/json" id="game-{id}">{data}</script>')
        if marks_mistakes and progress.is_due():
            progress.show(id + 1)
    progress.wipe()
    styles = (WEB / f"{name}.css" for name in STYLES.format(game=match.game.name).split())
    return Template((WEB / "arena_report/page.html").read_text("utf-8")).substitute(
        styles="".join(file.read_text("utf-8") for file in styles),
        match=_embedded(_overview(match) | {"games": summaries}),
        games="\n".join(blocks),
        script=_module_url(WEB / "arena_report/report.js"),
    )


def _overview(match: Match) -> dict[str, Any]:
    game, rows = match.game, ranking(match)
    every_move = game.legal_moves(first_position(game, match.options))
    write_move = NOTATIONS[game.name].write_move
    return {
        "game": game.name,
        "title": f"{game.about.title}: {len(match.played):,} games",
        "names": [each.name for each in match.contestants],
        "ranking": [row.place for row in rows],
        "table": [
            (*report.RESULT_HEADS, *report.SIDE_HEADS[1:]),
            *((row.name, *report.result_cells(row), *report.side_cells(row)) for row in rows),
        ],
        "notes": report.notes(match),
        "verdicts": {
            f"{pair.first}-{pair.second}": report.verdict(match, pair)
            for pair in match.pairs.values()
            if pair.played
        },
        "grid": {write_move(move): contest.to_grid(to_builtins(move)) for move in every_move},
    }


def _game(
    match: Match, played: Played, transcript: Transcript, longest_text: int, marks_mistake: bool
) -> dict[str, Any]:
    game, write_move = match.game, NOTATIONS[match.game.name].write_move
    start = first_position(game, match.options)
    positions = list(
        accumulate(played.moves, lambda at, move: game.play(at, move)[0], initial=start)
    )
    bigs = [getattr(position, "big", "") for position in positions]
    for turn in transcript.turns:
        turn.answer, turn.errors = (_cut(text, longest_text) for text in (turn.answer, turn.errors))
    is_lost_on_the_board = played.reason == "won"
    return {
        "moves": list(map(write_move, played.moves)),
        "turns": transcript.turns,
        "big": {at: big for at, big in enumerate(bigs) if not at or big != bigs[at - 1]},
        "line": game.view(positions[-1], None).line,
        "errors": _cut(transcript.errors, TURNS_OF_A_FAULT * longest_text),
        "mistake": _mistake(match, played, positions)
        if marks_mistake and is_lost_on_the_board
        else None,
    }


def _mistake(match: Match, played: Played, positions: Sequence[Any]) -> dict[str, Any] | None:
    game, analyst = match.game, OPPONENTS[match.game.name]
    assert isinstance(analyst, Analyst)
    mind = Mind("hard", Random(0), SECONDS_A_POSITION)
    movers = [position.mover for position in positions[:-1]]
    judged = [analyst.judge(game.view(each, None), each.mover, mind) for each in positions[:-1]]
    chances = first_seats_chances(movers, judged, positions[-1].outcome)
    was_best = [each.move == move for each, move in zip(judged, played.moves, strict=True)]
    if (at := decisive_move(chances, movers, was_best, is_won=True)) is None:
        return None
    return {"at": at, "better": NOTATIONS[game.name].write_move(judged[at].move)}


def _longest_text(games: Sequence[Played]) -> int:
    """The most bytes of one turn's text with which all of them fit."""
    sizes, fault_sizes = Counter[int](), Counter[int]()
    for transcript in (Transcript.unpacked(played.transcript) for played in games):
        sizes.update(
            len(_embedded(t)) for turn in transcript.turns for t in (turn.answer, turn.errors)
        )
        fault_sizes[len(_embedded(transcript.errors))] += 1

    def total(most: int) -> int:
        return sum(min(size, most) * count for size, count in sizes.items()) + sum(
            min(size, TURNS_OF_A_FAULT * most) * count for size, count in fault_sizes.items()
        )

    room, most = max(BYTES_OF_TEXT, BYTES_OF_TEXT_A_GAME * len(games)), 2 * BYTES_KEPT_OF_A_TURN
    while total(most) > room:
        most = most * 9 // 10
    return most


def _cut(text: str, most: int) -> str:
    return shortened(text.encode(), most).decode(errors="ignore")


def _embedded(value: object) -> str:
    """JSON in which no text can end the element that holds it."""
    return json.encode(value).decode().replace("<", "\\u003c")


@cache
def _module_url(file: Path) -> str:
    """With the modules that it imports inside it, since a page on a disk may load no other."""
    if file.name == "generated.js":
        places = {key: text for key, text in PHRASES.items() if key.startswith("place.")}
        source = f"export const PHRASES = {_embedded(places)};"
    else:
        source = re.sub(
            r'(?<=from ")\.[^"]+',
            lambda path: _module_url((file.parent / path[0]).resolve()),
            file.read_text("utf-8"),
        )
    return f"data:text/javascript;base64,{b64encode(source.encode()).decode()}"

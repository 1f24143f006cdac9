"""Drawn playing cards."""

from collections.abc import Sequence

from parlour_client.games.blackjack.words import SUITS, card_name, rank_of
from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas, Span
from parlour_protocol.games.blackjack import HIDDEN


def _colour(card: str) -> str:
    return f"{theme.RED} bold" if card[1] in "HD" else theme.BOLD


def small_cards(cards: Sequence[str]) -> list[Span]:
    return [(_colour(card), card_name(card)) for card in cards]


def draw_cards(canvas: Canvas, cards: Sequence[str]) -> None:
    """A row of cards as tall as the canvas, fanned closer together when there are many."""
    width, gaps = 2 * canvas.height - 3, max(1, len(cards) - 1)
    if width + 3 * gaps > canvas.width:
        width = max(5, width - 4)  # Narrower, to keep each card's corner in sight.
    step = min(width + 1, (canvas.width - width) // gaps)
    if step < 3:  # Even their corners would be hidden.
        across = max(1, (canvas.width + 1) // 4)
        for index, span in enumerate(small_cards(cards)):
            canvas.put(4 * (index % across), 1 + index // across, [span])
        return
    fan = canvas.middle(width + step * (len(cards) - 1), canvas.height)
    for index, card in enumerate(cards):
        area = fan.part(index * step, 0, width)
        area.fill()
        face = area.frame()
        if card == HIDDEN:
            face.lines(0, 0, ["░" * face.width] * face.height, theme.BLUE)
            continue
        rank, suit, style = rank_of(card), SUITS[card[1]], _colour(card)
        covered = step < width and index < len(cards) - 1
        face.put(0, 0, rank, style)
        if covered:
            face.put(0, 1, suit, style)
        else:
            face.centre(face.height // 2, suit, style)
            face.right(face.height - 1, rank, style)

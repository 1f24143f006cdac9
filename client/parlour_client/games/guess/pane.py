from parlour_client.games.guess.words import tries
from parlour_client.games.pane import Controls, Pane, draw_entry, number_field
from parlour_client.games.scene import Scene
from parlour_client.games.words import Words
from parlour_client.ui import theme
from parlour_client.ui.canvas import Canvas, Line
from parlour_client.ui.field import Field
from parlour_client.ui.keys import Key, key
from parlour_protocol.games.guess import View
from parlour_protocol.phrases import phrase

_SIGNS = {"high": (theme.ORANGE, "▼"), "low": (theme.BLUE, "▲"), "correct": (theme.GOOD, "●")}


class GuessPane(Pane[View]):
    def __init__(self, words: Words[View], scene: Scene[View], controls: Controls) -> None:
        super().__init__(words, scene, controls)
        self._number = number_field()

    def seat_notes(self, seat: int, most: int) -> list[Line]:
        state = self.scene.state
        done = (
            "" if seat in state.to_act else ", wins" if seat in (state.winners or []) else ", done"
        )
        return [[(theme.DIM, tries(self.view.used[seat]) + done)]]

    def field(self) -> Field | None:
        return self._number if self.scene.my_turn else None

    def keys(self) -> list[Key]:
        if not self.scene.my_turn:
            return []
        return [
            Key("0-9", "type a number", {}),
            key("enter", "guess", lambda: self.enter(self._number), 3),
        ]

    def draw(self, canvas: Canvas) -> None:
        view, (low, high) = self.view, self.view.between
        if view.tries_left is None:
            self._draw_race(canvas.middle(min(canvas.width - 4, 70), 2 * len(view.used) + 3))
            return
        gap = 2 if canvas.height >= 2 * view.tries + 12 else 1
        page = canvas.middle(
            min(canvas.width - 4, 90), min(canvas.height - 1, gap * view.tries + 9)
        )
        if view.secret is not None:
            page.centre(0, f"The number was {view.secret:,}", theme.BOLD)
        elif low == high:
            page.centre(
                0, f"It {'can only be' if self.scene.my_turn else 'is'} {low:,}", theme.BOLD
            )
        else:
            page.centre(0, f"It is from {low:,} to {high:,}", theme.BOLD)

        digits = max(len(f"{number:,}") for number in (view.low, view.high))
        bars = page.part(digits + 13, 0)
        bars.put(0, 2, f"{view.low:,}", theme.DIM)
        if bars.width > 2 * digits:
            bars.right(2, f"{view.high:,}", theme.DIM)
        self._draw_bar(bars, 3, (view.low, view.high), theme.DIM if view.guesses else theme.ACCENT)
        shown = view.guesses[-((page.height - 9) // gap) :]
        for row, guess in enumerate(shown, 1):
            (style, sign), y = _SIGNS[guess.answer], 3 + gap * row
            number = f"{guess.number:>{digits},}"
            answer = phrase(f"guess.answer.{guess.answer}")
            page.put(0, y, [(theme.BOLD, number), (style, f"  {sign} {answer}")])
            self._draw_bar(
                bars, y, guess.between, theme.ACCENT if guess is shown[-1] else theme.DIM
            )

        if self.scene.my_turn:
            draw_entry(page, page.height - 4, "Guess", self._number)
            left = "● " * view.tries_left + "○ " * len(view.guesses)
            page.centre(page.height - 1, left if len(left) < page.width else "", theme.ACCENT)

    def _draw_bar(self, canvas: Canvas, y: int, between: tuple[int, int], style: str) -> None:
        count, width = self.view.high - self.view.low + 1, canvas.width
        start = (between[0] - self.view.low) * width // count
        end = max(start + 1, (between[1] + 1 - self.view.low) * width // count)
        canvas.put(0, y, "·" * width, theme.DIM)
        canvas.put(start, y, "■" * (end - start), style)

    def _draw_race(self, page: Canvas) -> None:
        view = self.view
        page.centre(0, f"A race for a number from {view.low:,} to {view.high:,}", theme.BOLD)
        for seat, used in enumerate(view.used):
            page.part(0, 0, 20).right(2 * seat + 2, self.scene.name(seat))
            marks = "● " * used + "· " * (view.tries - used)
            page.put(
                22,
                2 * seat + 2,
                marks if len(marks) < page.width - 21 else tries(used),
                theme.ACCENT,
            )


PANE = GuessPane

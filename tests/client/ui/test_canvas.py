from hypothesis import given
from hypothesis import strategies as st

from parlour_client.ui.canvas import Canvas, shorten, width_of, wrap
from parlour_client.ui.keys import draw_footer, key
from parlour_protocol.text import clean

texts = st.text("ab 李e\u0301\x1b", max_size=30)


@given(st.lists(st.tuples(st.integers(-5, 12), texts), max_size=5))
def test_a_row_keeps_its_width_whatever_is_drawn_over_it(writes):
    canvas = Canvas(10, 1)
    for x, text in writes:
        canvas.put(x, 0, text)
    assert width_of(canvas.rows[0]) == 10
    assert not any("\x1b" in text for _, text in canvas.rows[0])


@given(texts, st.integers(2, 12))
def test_text_is_wrapped_and_shortened_in_columns(text, width):
    lines = wrap(text, width)
    assert max(map(width_of, [*lines, shorten(text, width)])) <= width
    assert "".join(lines).replace(" ", "") == clean(text).replace(" ", "")


def test_a_crowded_footer_keeps_help():
    canvas = Canvas(30, 1)
    keys = [key(letter, "something", print) for letter in "abcdef"]
    draw_footer(canvas, [*keys, key("?", "help", print, 5)])
    assert "".join(text for _, text in canvas.rows[0]).split()[-2:] == ["?", "help"]

"""Keys in, cells out."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from atoll.terminal.ui import styles
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.keys import KeyDecoder, Mouse, Paste
from atoll.terminal.ui.painter import Capabilities, Painter
from atoll.terminal.ui.text import clip, width, wrap
from tests.support.emulator import Display

TEXTS = st.text("ab 李龍é", max_size=20)


@pytest.mark.parametrize(
    ("sent", "inputs"),
    [
        ("a\x1b[A\x1bOB\x1b[1;5C\x1b[6~", ["a", "up", "down", "right", "pgdn"]),
        ("\r\n\r\0\n\r\r", ["enter"] * 5),
        ("\x1b[?1;2c\x1b[12;40R\x1b[[A\x1bOP\x1b[M !!q", ["q"]),
        ("\x1b[<0;3;4M\x1b[<0;3;4m\x1b[<35;1;1M", [Mouse(2, 3, True), Mouse(0, 0, False)]),
        ("\x1b[200~1\r\x1b[201~1", [Paste("1"), "1"]),
        ("\x1b\x1b", ["esc", "esc"]),
        ("\x1b\x1b[<35;1;1M\x1b", ["esc", Mouse(0, 0, False), "esc"]),
        ("\x1b\x7f\x1b\x08\x17\r", ["ctrl-w"] * 3 + ["enter"]),
        ("\x1bb\x1bя\x1b \x1b\r\n\x1b\x1b[A\x1b\x1bOa\x1b[2$\x1bO3P\x1b[127;3uq\x1b]", ["q"]),
        ("\x1b]11;rgb:0/0/0\x07\x1bP>|xterm\x1b\\\x1b[" + "1;" * 300 + "cq", ["q"]),
        ("\x1b[\r\x1bO\r\x1b\x03", ["enter", "enter", "esc", "ctrl-c"]),
    ],
)
def test_keys_are_the_same_however_they_are_split(sent, inputs):
    for pieces in [sent], sent:
        decoder = KeyDecoder()
        assert [
            found for piece in pieces for found in decoder.feed(piece)
        ] + decoder.flush() == inputs


@given(
    st.lists(st.tuples(st.integers(0, 12), st.integers(0, 1), TEXTS, st.sampled_from(styles.SEATS)))
)
def test_painting_only_the_changes_gives_the_same_screen(writes):
    painter, display = Painter(Capabilities()), Display((12, 2))
    for count in range(len(writes) + 1):
        canvas = Canvas(12, 2)
        for write in writes[:count]:
            canvas.put(*write)
        display.receive(painter.paint(canvas).encode())
        assert display.rows == ["".join(row) for row in canvas.characters]
        assert [width(row) for row in display.rows] == [12, 12]
        whole = Display((12, 2))
        whole.receive(Painter(Capabilities()).paint(canvas).encode())
        for y, x in product(range(2), range(12)):
            if canvas.characters[y][x]:
                assert display.screen.buffer[y][x] == whole.screen.buffer[y][x]
    assert painter.paint(canvas) == ""


@given(TEXTS, st.integers(2, 9))
def test_clipped_and_wrapped_text_fits(text, most):
    assert all(width(line) <= most for line in (clip(text, most), *wrap(text, most)))
    assert "".join(wrap(text, most)).replace(" ", "") == text.replace(" ", "")


def test_text_cannot_drive_the_terminal_and_keeps_its_width_in_cp437():
    canvas = Canvas(12, 1)
    canvas.put(0, 0, "\x1b[2J李é●")
    assert "?[2J??éO" in Painter(Capabilities(encoding="cp437")).paint(canvas)

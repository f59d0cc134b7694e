"""Text beyond ASCII: how wide it is, where it lands, and how it is typed."""

import re

import pytest
from wcwidth import wcwidth

from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.encodings import as_printed
from atoll.terminal.ui.field import erased
from atoll.terminal.ui.painter import Capabilities, Painter
from atoll.terminal.ui.text import clip, pad, width, width_is_disputed
from tests.support.emulator import Display

FAMILY = "👩\u200d👩\u200d👧"
WIDTHS = {
    FAMILY: 2, "🇯🇵": 2, "❤\ufe0f": 2, "👍🏽": 2, "🩷": 2, "\u1112\u1161\u11ab": 2, "का": 2,
    "1\ufe0f\u20e3": 2, "علی\u200cرضا": 6, "e\u0301": 1, "\u093ea": 1, "Al\u034fder": 5,
    "क्षत्रिय": 6,
}  # fmt: skip


@pytest.mark.parametrize(("name", "cells"), WIDTHS.items())
def test_a_name_is_measured_by_grapheme(name, cells):
    assert (width(name), width(f" {pad(name, 8)} ")) == (cells, 10)


def test_what_is_measured_without_the_library_agrees_with_it():
    settled = [c for c in map(chr, range(0x10000)) if not width_is_disputed(c)]
    assert [c for c in settled if width(c) != wcwidth(c)] == []


def test_a_grapheme_is_clipped_and_erased_whole():
    assert clip(FAMILY * 3, 4) == f"{FAMILY}…"
    assert erased(f"a{FAMILY}", "backspace") == "a"


@pytest.mark.parametrize("encoding", ["utf-8", "ascii", "iso8859-1"])
@pytest.mark.parametrize("name", WIDTHS)
def test_later_columns_stay_in_place_in_a_terminal_that_measures_otherwise(name, encoding):
    painter, display = Painter(Capabilities(encoding=encoding)), Display((16, 1))
    for shown in "xxxxxx", name, "yyyyyy", name:
        canvas = Canvas(16, 1)
        canvas.put(0, 0, pad(shown, 6) + "|score")
        display.receive(painter.paint(canvas).encode(encoding).decode(encoding).encode())
        row = [display.screen.buffer[0][x].data for x in range(16)]
        assert "".join(row[6:]) == "|score    "
        assert shown != name or not re.search("[xy]", "".join(row))


@pytest.mark.parametrize(("typed", "left"), [("good game  ", "good "), ("gg", ""), ("", "")])
def test_ctrl_w_deletes_a_word(typed, left):
    assert erased(typed, "ctrl-w") == left


def test_our_marks_have_stand_ins_and_letters_are_escaped():
    assert as_printed("»Zoë Φ…«", "ascii") == r">Zo\xeb \u03a6~<"
    assert as_printed("»Zoë…«", "iso8859-1") == "»Zoë~«"

"""From what a terminal sends to keys, mouse events and pastes."""

import re
from typing import NamedTuple

from atoll.games.square import Square

ESCAPE_SECONDS = 0.05
"""How long an escape character waits for the rest of a sequence before it counts as Esc."""

ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class Mouse(NamedTuple):
    x: int
    y: int
    click: bool


class Paste(NamedTuple):
    """Pasted text is for text boxes only: it must never play moves."""

    text: str


Input = str | Mouse | Paste
"""A key is its character, or a name such as `up`, `enter` or `wheel-down`."""

_CONTROLS = {
    "\r": "enter", "\n": "enter", "\t": "tab", "\x08": "backspace", "\x7f": "backspace",
    "\x1b": "esc", "\x03": "ctrl-c", "\x0c": "ctrl-l", "\x15": "ctrl-u", "\x04": "ctrl-d",
    "\x17": "ctrl-w", "\x12": "ctrl-r", "\x1a": "ctrl-z",
}  # fmt: skip
_FINALS = {
    "A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end", "Z": "backtab",
    "K": "end", "U": "pgdn", "V": "pgup",  # SyncTERM's
}  # fmt: skip
_NUMBERED = {
    "1": "home",
    "3": "delete",
    "4": "end",
    "5": "pgup",
    "6": "pgdn",
    "7": "home",
    "8": "end",
}
_BUTTONS = {2: "right-click", 64: "wheel-up", 65: "wheel-down"}

# The keys of the Russian layout, and the one letter in which the Ukrainian differs.
_LATIN_KEYS = dict(zip("йцукенгшщзфывапролдячсмитьі", "qwertyuiopasdfghjklzxcvbnms", strict=True))
_LATIN_KEYS |= {cyrillic.upper(): latin.upper() for cyrillic, latin in _LATIN_KEYS.items()}

_LONGEST_PENDING = 256
_SEQUENCE = re.compile(
    r"\x1b(?:\[M...|\[\[.|\[[0-9]\$|\[(?!M|\[)([ -?]*)([@-~])|O[0-9;]*([@-~])"
    r"|[]P^_X][^\x00-\x1f]*(?:\x07|\x1b\\))",
    re.DOTALL,
)
_UNFINISHED = re.compile(
    r"\x1b(?:\[M.{0,2}|\[\[|\[[ -?]*|O[0-9;]*|[]P^_X][^\x00-\x1f]*\x1b?|\x1b[\[O]?)?\Z", re.DOTALL
)
# Alt sends an escape character before its key: in rxvt, also before an arrow's own sequence.
_CHORD = re.compile(r"\x1b(?:\[[ -?]*|\x1b[\[O][A-Da-d]|[^\x03\x1b])")
_PASTED = re.compile(r"[^\x03\x1b]+")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f]")
_SPACES = str.maketrans("\t\r\n", "   ")
_MOUSE = re.compile(r"<(\d{1,9});(\d{1,9});(\d{1,9})")


def moved(square: Square, arrow: str, rows: int, columns: int) -> Square:
    """Where an arrow key takes a cursor. It stops at the edge."""
    down, across = ARROWS[arrow]
    row, column = square.row + down, square.column + across
    return Square(max(0, min(rows - 1, row)), max(0, min(columns - 1, column)))


def latin_key(key: str) -> str:
    """The letter that the same key gives when the keyboard is not set to Cyrillic."""
    return _LATIN_KEYS.get(key, key)


class KeyDecoder:
    """Unknown sequences and Alt chords are swallowed whole: no part of them counts as a key."""

    def __init__(self) -> None:
        self.pending = ""
        self._previous = ""
        self._pasting = False

    def feed(self, text: str) -> list[Input]:
        text, self.pending = self.pending + text, ""
        inputs: list[Input | None] = []
        at = 0
        while at < len(text):
            if self._pasting and (match := _PASTED.match(text, at)):
                kept = _UNPRINTABLE.sub("", match[0].strip("\r\n").translate(_SPACES))
                inputs.append(Paste(kept) if kept else None)
                at = match.end()
            elif match := _SEQUENCE.match(text, at):
                inputs.append(self._sequence(match[1] or "", match[2] or match[3] or ""))
                at = match.end()
            elif _UNFINISHED.match(text, at):
                rest = text[at:]
                self.pending = rest if len(rest) <= _LONGEST_PENDING else rest[:40] + rest[-1]
                break
            elif not self._pasting and (match := _CHORD.match(text, at)):
                self._previous = match[0][-1]
                inputs.append("ctrl-w" if _CONTROLS.get(match[0][1]) == "backspace" else None)
                at = match.end()
            else:
                inputs.append(self._character(text[at]))
                at += 1
        return [found for found in inputs if found is not None]

    def flush(self) -> list[Input]:
        """Call when nothing more has come for `ESCAPE_SECONDS`."""
        # The rest of a control sequence may only be late, and must not count as keys when it comes.
        if self._pasting or self.pending.startswith(("\x1b[", "\x1bO")):
            return []
        pending, self.pending = self.pending, ""
        return [] if pending.strip("\x1b") else ["esc"] * len(pending)

    def _character(self, character: str) -> Input | None:
        previous, self._previous = self._previous, character
        if character == "\n" and previous == "\r":
            return None
        if character >= " " and character != "\x7f":
            return character
        return None if self._pasting and character != "\x03" else _CONTROLS.get(character)

    def _sequence(self, parameters: str, final: str) -> Input | None:
        self._previous = ""
        if final == "~":
            if parameters in ("200", "201"):
                self._pasting = parameters == "200"
            return _NUMBERED.get(parameters.partition(";")[0])
        if mouse := _MOUSE.fullmatch(parameters):
            button, x, y = map(int, mouse.groups())
            if final != "M":
                return None
            moved = button & 32
            return Mouse(x - 1, y - 1, not moved) if moved or button == 0 else _BUTTONS.get(button)
        return _FINALS.get(final)

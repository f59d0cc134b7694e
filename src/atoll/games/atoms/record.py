"""The record: a game as text that a person can type."""

import re
import unicodedata
from dataclasses import replace
from urllib.parse import unquote

from atoll.games.atoms.board import Size
from atoll.games.atoms.history import COLOURS, History, Move, Resignation
from atoll.games.names import clean_name
from atoll.games.refusal import Refusal, quote
from atoll.games.square import Square

VERSION = 1
LARGEST_RECORD = 1024 * 1024

_VERSION_KEY = "atoll-record"
_BOTS_KEY = "atoll-bots"
_NAME_KEYS = [f"seat{seat}" for seat in range(1, len(COLOURS) + 1)]
_WORD = re.compile(r"resign *\d+(?![^\s,;])|[^\s,;]+", re.IGNORECASE)
_MOVES_A_LINE = 20


def parse_record(text: str) -> History:
    """Read a record and play it through.

    >>> parse_record("Players: 3  # a short one\\nA0, A1; h7 A0").game.out
    (2,)
    """
    keys, lines = _split(text)
    history = _start(keys)
    for line_number, line in lines:
        for word in _WORD.finditer(unicodedata.normalize("NFKC", line)):
            try:
                history = history.play(parse_move(word[0]))
            except Refusal as refusal:
                where = f"Move {len(history.steps) + 1} ({quote(word[0])}, line {line_number})"
                raise Refusal(refusal.code, f"{where}: {refusal}") from None
    return history


def format_record(history: History) -> str:
    game = history.game
    lines = [f"{_VERSION_KEY}: {VERSION}", f"players: {game.players}", f"board: {game.board.size}"]
    for key, name, colour in zip(_NAME_KEYS, history.names, COLOURS, strict=False):
        if name != colour:
            # A bare # would start a comment.
            lines.append(f"{key}: {name.replace('%', '%25').replace('#', '%23')}")
    if history.bots:
        lines.append(f"{_BOTS_KEY}: {' '.join(map(str, history.bots))}")
    moves = [str(step.move) for step in history.steps]
    lines += [
        " ".join(moves[at : at + _MOVES_A_LINE]) for at in range(0, len(moves), _MOVES_A_LINE)
    ]
    return "\n".join(lines) + "\n"


def _split(text: str) -> tuple[dict[str, str], list[tuple[int, str]]]:
    """Part the known `key: value` lines from the numbered lines of moves."""
    keys: dict[str, str] = {}
    lines: list[tuple[int, str]] = []
    for number, raw in enumerate(text.splitlines(), 1):
        line = raw.partition("#")[0].strip()
        key, colon, value = line.partition(":")
        key, value = key.strip().lower(), value.strip()
        # `1: A0` is somebody numbering their moves. Ignoring it as a key would lose them.
        if not colon or re.fullmatch(r"[a-z]?\d+\.?", key):
            if _WORD.search(line):
                lines.append((number, line))
        elif lines:
            raise Refusal("bad_record", f"Line {number}: {quote(line)} must come before the moves.")
        elif key in (_VERSION_KEY, _BOTS_KEY, "players", "board", *_NAME_KEYS):
            value = value if key in _NAME_KEYS else value.strip(",; \t")
            if keys.setdefault(key, value) != value:
                raise Refusal(
                    "bad_record", f"Line {number}: {quote(line)} contradicts an earlier line."
                )
    return keys, lines


def _start(keys: dict[str, str]) -> History:
    version = keys.get(_VERSION_KEY, str(VERSION))
    if version != str(VERSION):
        raise Refusal(
            "newer_format", f"The record's format is {quote(version)}. Upgrade Atoll to read it."
        )
    players = keys.get("players", "2")
    if not re.fullmatch(r"\d{1,9}", players):
        raise Refusal("bad_players", f"'players' must be a number, not {quote(players)}.")
    history = History.new(int(players), Size.parse(keys.get("board", "8x8")))
    levels = keys.get(_BOTS_KEY, "").split()
    if levels and (len(levels) != int(players) or not set(levels) <= set("0123456")):
        raise Refusal("bad_record", f"'{_BOTS_KEY}' needs a level from 0 to 6 for each seat.")
    history = replace(history, bots=tuple(map(int, levels)))
    names = zip(_NAME_KEYS, history.names, strict=False)
    return replace(history, names=tuple(clean_name(unquote(keys.get(k) or n)) for k, n in names))


def parse_move(word: str) -> Move:
    if resignation := re.fullmatch(r"resign *(\d{1,9})", word, re.IGNORECASE):
        return Resignation(int(resignation[1]))
    return Square.parse(word)

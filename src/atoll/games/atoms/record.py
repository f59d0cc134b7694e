"""The record: a game as text that a person can type."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from typing import cast
from urllib.parse import unquote

from atoll.games.atoms.board import Size
from atoll.games.atoms.history import (
    COLOURS,
    HOW_LEFT,
    History,
    Move,
    Resignation,
    Stop,
    WhyStopped,
)
from atoll.games.names import clean_name
from atoll.games.refusal import Refusal, quote
from atoll.games.square import Square
from atoll.language import gettext, listing

VERSION = 1
LARGEST_RECORD = 1024 * 1024

_VERSION_KEY = "atoll-record"
_BOTS_KEY = "atoll-bots"
_OPENING_KEY, _CALLED_OFF_KEY = "atoll-opening", "atoll-called-off"
_STOPPED_KEY, _STOPPED_BY_KEY = "atoll-stopped", "atoll-stopped-by"
_OWN_KEYS = _VERSION_KEY, _BOTS_KEY, _OPENING_KEY, _CALLED_OFF_KEY, _STOPPED_KEY, _STOPPED_BY_KEY
_WHY_LEFT = {how: why for why, how in HOW_LEFT.items()}
_NAME_KEYS = [f"seat{seat}" for seat in range(1, len(COLOURS) + 1)]
_WORD = re.compile(r"resign *\d+(?![^\s,;])|[^\s,;]+", re.IGNORECASE)
_MOVES_A_LINE = 20
_LONGEST_VALUE = 1000
"""Far more than any name or move needs, however it is written."""


def parse_record(text: str) -> History:
    """Read a record and play it through.

    >>> parse_record("Players: 3  # a short one\\nA0, A1; h7 A0").game.out
    (2,)
    """
    keys, lines = _split(text)
    history = _start(keys)
    for line_number, line, comment in lines:
        # One character at a time, as sorting a long run of combining marks takes quadratic time.
        plain = line.translate({ord(c): unicodedata.normalize("NFKC", c) for c in set(line)})
        for word in _WORD.finditer(plain):
            try:
                move = parse_move(word[0])
                if isinstance(move, Resignation) and word.end() == len(word.string):
                    move = replace(move, why=_WHY_LEFT.get(comment, move.why))
                history = history.play(move)
            except Refusal as refusal:
                why = gettext(
                    "Move {number} ({word}, line {line}): {why}",
                    number=len(history.steps) + 1,
                    word=quote(word[0]),
                    line=line_number,
                    why=refusal,
                )
                raise Refusal(refusal.code, why) from None
    opening = keys.get(_OPENING_KEY, "0")
    if not re.fullmatch(r"\d{1,9}", opening):
        raise Refusal(
            "bad_record",
            gettext(
                "'{opening_key}' must be a number, not {opening}.",
                opening_key=_OPENING_KEY,
                opening=quote(opening),
            ),
        )
    history = replace(history, opening=min(int(opening), len(history.steps)))
    if _STOPPED_KEY in keys and history.game.turn:
        return replace(history, called_off=True, stop=_parse_stop(keys, history.game.players))
    called_off = keys.get(_CALLED_OFF_KEY, "").lower() == "yes" and history.game.turn is None
    return replace(history, called_off=called_off)


def format_record(history: History) -> str:
    game = history.game
    lines = [f"{_VERSION_KEY}: {VERSION}", f"players: {game.players}", f"board: {game.board.size}"]
    for key, name, colour in zip(_NAME_KEYS, history.names, COLOURS, strict=False):
        if name != colour:
            lines.append(f"{key}: {_escaped(name)}")
    if max(history.bots, default=0) > 0:
        lines.append(f"{_BOTS_KEY}: {' '.join(map(str, history.bots))}")
    if history.opening:
        lines.append(f"{_OPENING_KEY}: {history.opening}")
    if history.called_off:
        lines.append(f"{_CALLED_OFF_KEY}: yes")
    if stop := history.stop:
        lines.append(f"{_STOPPED_KEY}: {stop.why} {stop.seat or ''}".rstrip())
        if stop.by:
            lines.append(f"{_STOPPED_BY_KEY}: {_escaped(stop.by)}")
    return "\n".join([*lines, *_lines_of_moves(history)]) + "\n"


def _escaped(name: str) -> str:
    """A bare # would start a comment."""
    return name.replace("%", "%25").replace("#", "%23")


def _parse_stop(keys: dict[str, str], players: int) -> Stop:
    given, seat = keys[_STOPPED_KEY], f"[1-{players}]"
    if not re.fullmatch(f"ended|result_set( {seat})?|removed {seat}", given):
        forms = listing(["'ended'", "'result_set'", "'result_set SEAT'", "'removed SEAT'"], "or")
        raise Refusal(
            "bad_record",
            gettext(
                "'{stopped_key}' must be {forms}, not {given}.",
                stopped_key=_STOPPED_KEY,
                forms=forms,
                given=quote(given),
            ),
        )
    why, _, number = given.partition(" ")
    by = clean_name(unquote(keys[_STOPPED_BY_KEY])) if keys.get(_STOPPED_BY_KEY) else None
    return Stop(cast(WhyStopped, why), int(number) if number else None, by)


def _lines_of_moves(history: History) -> Iterator[str]:
    """A seat that left without resigning ends its line, with the reason as a comment."""
    words: list[str] = []
    for number, step in enumerate(history.steps, 1):
        words.append(str(step.move))
        why = step.move.why if isinstance(step.move, Resignation) else "resigned"
        comment = "" if why == "resigned" else f"  # {HOW_LEFT[why]}"
        if comment or len(words) == _MOVES_A_LINE or number == len(history.steps):
            yield " ".join(words) + comment
            words = []


def _split(text: str) -> tuple[dict[str, str], list[tuple[int, str, str]]]:
    """Part the known `key: value` lines from the numbered lines of moves and their comments."""
    keys: dict[str, str] = {}
    lines: list[tuple[int, str, str]] = []
    for number, raw in enumerate(text.splitlines(), 1):
        line = raw.partition("#")[0].strip()
        key, colon, value = line.partition(":")
        key, value = key.strip().lower(), value.strip()
        # `1: A0` is somebody numbering their moves. Ignoring it as a key would lose them.
        if not colon or re.fullmatch(r"[a-z]?\d+\.?", key):
            if _WORD.search(line):
                lines.append((number, line, raw.partition("#")[2].strip()))
        elif lines:
            raise Refusal(
                "bad_record",
                gettext(
                    "Line {number}: {line} must come before the moves.",
                    number=number,
                    line=quote(line),
                ),
            )
        elif key in (*_OWN_KEYS, "players", "board", *_NAME_KEYS):
            value = value if key in (*_NAME_KEYS, _STOPPED_BY_KEY) else value.strip(",; \t")
            if len(value) > _LONGEST_VALUE:
                code = "bad_name" if key in _NAME_KEYS else "bad_record"
                raise Refusal(
                    code,
                    gettext("Line {number}: {line} is too long.", number=number, line=quote(line)),
                )
            if keys.setdefault(key, value) != value:
                raise Refusal(
                    "bad_record",
                    gettext(
                        "Line {number}: {line} contradicts an earlier line.",
                        number=number,
                        line=quote(line),
                    ),
                )
    return keys, lines


def _start(keys: dict[str, str]) -> History:
    version = keys.get(_VERSION_KEY, str(VERSION))
    if version != str(VERSION):
        raise Refusal(
            "newer_format",
            gettext(
                "The record's format is {version}. Upgrade Atoll to read it.",
                version=quote(version),
            ),
        )
    players = keys.get("players", "2")
    if not re.fullmatch(r"\d{1,9}", players):
        raise Refusal(
            "bad_players",
            gettext("'players' must be a number, not {players}.", players=quote(players)),
        )
    history = History.new(int(players), Size.parse(keys.get("board", "8x8")))
    levels = keys.get(_BOTS_KEY, "").split()
    if levels and (len(levels) != int(players) or not set(levels) <= set("0123456")):
        raise Refusal(
            "bad_record",
            gettext("'{bots_key}' needs a level from 0 to 6 for each seat.", bots_key=_BOTS_KEY),
        )
    history = replace(history, bots=tuple(map(int, levels)))
    names = zip(_NAME_KEYS, history.names, strict=False)
    return replace(history, names=tuple(clean_name(unquote(keys.get(k) or n)) for k, n in names))


def parse_move(word: str) -> Move:
    if resignation := re.fullmatch(r"resign *(\d{1,9})", word, re.IGNORECASE):
        return Resignation(int(resignation[1]))
    return Square.parse(word[:_LONGEST_VALUE])

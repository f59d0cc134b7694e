"""What a BBS says about its caller, in each of the five formats. Only what is used is checked."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from hashlib import sha256
from pathlib import Path

from atoll.games.refusal import Refusal, quote_path
from atoll.terminal.door.fields import Fields, in_any_case

LONGEST_CALL = 999 * 60
"""Some boards give their sysop weeks."""

_VERSION = re.compile(r"\s*v?\d+\.\d.*", re.IGNORECASE)
_BIRTHDAY = re.compile(r"[\d/.-]+")
_CHARSETS = {"UTF-8": "utf-8", "US-ASCII": "ascii"}


@dataclass(frozen=True)
class Drop:
    form: str
    alias: str
    alias_line: int
    user: str
    """What tells this caller from another of the same alias. Blank if nothing does."""
    seconds: int | None
    """None is no limit."""
    ansi: bool
    board: str = ""
    """What the BBS calls itself, if it does."""
    lasting: bool = False
    """Whether `user` is promised never to be anyone else's."""
    socket: int | None = None
    charset: str = "cp437"
    caution: str = ""
    """For the sysop."""


def read_drop_file(path: Path, encoding: str | None = None, alias_line: int | None = None) -> Drop:
    path = in_any_case(path)
    for pattern, usual, read in _FORMS:
        if re.fullmatch(pattern, path.name, re.IGNORECASE):
            drop = read(Fields(path, encoding or usual), alias_line)
            return replace(drop, seconds=drop.seconds and max(0, min(drop.seconds, LONGEST_CALL)))
    raise Refusal(
        "unknown_drop_file",
        f"{quote_path(path)} is not a drop file that Atoll knows. Give the path of DOOR32.SYS, "
        "DOOR.SYS, DORINFOx.DEF, CHAIN.TXT or BBSDEV.DRP.",
    )


def _door32(fields: Fields, _: int | None) -> Drop:
    fields.need(11, "DOOR32.SYS")
    link, software = fields.number(1, "the kind of link"), fields.text(4)
    user = fields.number(5, "the user's number")
    left = fields.number(9, "the time left")
    return Drop(
        "DOOR32.SYS",
        *_alias(fields, 7, 6),
        user=str(user),
        # WWIV writes seconds where the format asks for minutes.
        seconds=left if re.match(r"WWIV(\W*v?\d|$)", software) else left * 60,
        ansi=fields.number(10, "the kind of terminal") != 0,
        board=_VERSION.sub("", software),
        socket=fields.maybe_number(2) if link == 2 else None,
    )


def _door(fields: Fields, alias_line: int | None) -> Drop:
    if len(fields) == 6 and not fields.text(1).upper().startswith("COM"):
        raise fields.fault(7, "the file ends here, as DOORWAY's does; Atoll needs 31 or 52 lines")
    fields.need(31, "DOOR.SYS")
    # Where the long form was cut, falling back on line 10 could show a real name.
    if alias_line != 10 and _BIRTHDAY.fullmatch(fields.text(32)):
        fields.need(52, "the long DOOR.SYS")
    has_alias = len(fields) >= 52 and not fields.text(36).startswith(";")
    line = alias_line or (36 if has_alias else 10)
    left, exact = fields.number(19, "the minutes left") * 60, fields.maybe_number(18)
    graphics = fields.text(20).upper()
    if graphics not in ("GR", "NG", "7E", "RIP"):
        raise fields.fault(20, "this should be the graphics mode: GR, NG, 7E or RIP")
    return Drop(
        "DOOR.SYS",
        *_alias(fields, line, 10),
        user=str(fields.number(26, "the user's number")),
        # The seconds stop at 32767 on some boards.
        seconds=exact if exact is not None and abs(exact - left) <= 60 else left,
        ansi=graphics in ("GR", "RIP") or fields.text(39).upper() == "Y",
        charset="ascii" if graphics == "7E" else "cp437",
        caution="Under Synchronet, line 36 is only a chat handle: add --alias-line 10."
        if has_alias and not alias_line
        else "",
    )


def _dorinfo(fields: Fields, _: int | None) -> Drop:
    fields.need(12, "DORINFOx.DEF")
    doubled = fields.text(7) == fields.text(8)
    if not (alias := fields.name(7) if doubled else fields.name(7, 8)):
        raise fields.fault(7, "this should be the caller's name, but it is blank")
    caution = "This format has no user number, so whoever has this alias has its player."
    if doubled:
        caution = "Lines 7 and 8 are one word twice, which may be only the start of the alias."
    return Drop(
        "DORINFOx.DEF",
        alias,
        7,
        # ENiGMA½ writes Captain Nemo and Captain Hook alike. Only their towns can differ.
        user="town-" + sha256(fields.text(9).encode()).hexdigest()[:6] if doubled else "",
        seconds=fields.number(12, "the minutes left") * 60,
        ansi=fields.number(10, "the graphics mode") != 0,
        board=fields.text(1),
        caution=f"{caution} Use DOOR32.SYS, or add --user.",
    )


def _chain(fields: Fields, _: int | None) -> Drop:
    fields.need(30, "CHAIN.TXT")
    user = fields.number(1, "the user's number")
    return Drop(
        "CHAIN.TXT",
        *_alias(fields, 2, 3),
        user=str(user),
        seconds=fields.number(16, "the seconds left"),
        ansi=fields.number(14, "whether the caller has ANSI") != 0,
        board=fields.text(22),
    )


def _bbsdev(fields: Fields, _: int | None) -> Drop:
    fields.need(19, "BBSDEV.DRP")
    if not re.fullmatch(r"1\.\d+", fields.text(1)):
        raise fields.fault(1, "this should be the format's version, 1.0")
    link = fields.text(2).lower()
    if link not in ("local", "stdio", "socket"):
        raise fields.fault(2, "Atoll needs a link of the kind local, stdio or socket")
    if not fields.text(5):
        raise fields.fault(5, "this should be the user's key, but it is blank")
    return Drop(
        "BBSDEV.DRP",
        *_alias(fields, 4),
        user=fields.text(5),
        seconds=_until_logoff(fields, 11),
        ansi=fields.text(8).upper() != "N",
        board=fields.text(15),
        lasting=True,
        socket=fields.number(3, "the socket's descriptor") if link == "socket" else None,
        charset=_CHARSETS.get(fields.text(12).upper(), "cp437"),
    )


def _alias(fields: Fields, *lines: int) -> tuple[str, int]:
    """A board without aliases knows its callers by name, so that is the last resort."""
    for line in lines:
        if name := fields.name(line):
            return name, line
    raise fields.fault(lines[0], "this should be the caller's alias, but it is blank")


def _until_logoff(fields: Fields, line: int) -> int | None:
    if not (text := fields.text(line)):
        return None
    try:
        logoff = datetime.fromisoformat(text.upper())
    except ValueError:
        logoff = None
    if logoff is None or logoff.tzinfo is None:
        raise fields.fault(line, "this should be blank, or a time such as 2027-03-01T18:30:00Z")
    return round(logoff.timestamp() - time.time())


_FORMS: list[tuple[str, str, Callable[[Fields, int | None], Drop]]] = [
    (r"door32\.sys", "cp437", _door32),
    (r"door\.sys", "cp437", _door),
    (r"dorinfo\w*\.def", "cp437", _dorinfo),
    (r"chain\.txt", "cp437", _chain),
    (r"bbsdev\.drp", "utf-8", _bbsdev),
]

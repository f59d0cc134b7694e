"""A call's settings, from the drop file and the sysop's flags."""

from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from atoll.games.refusal import Refusal, quote
from atoll.language import gettext
from atoll.terminal.door import line
from atoll.terminal.door.drop_file import Drop, read_drop_file


class Flags(NamedTuple):
    game: Literal["sinkem", "atoms"] | None
    charset: str | None
    file_charset: str | None
    stdio: bool
    socket: int | None
    connect: str | None
    bbs: str | None
    user: str | None
    alias_line: str | None
    minutes: float | None
    idle: float


class Launch(NamedTuple):
    drop: Drop
    """As the flags correct it."""
    flags: Flags

    @classmethod
    def read(cls, path: Path, flags: Flags) -> "Launch":
        for flag, word in ("--bbs", flags.bbs), ("--user", flags.user):
            if word is not None and not (word.strip() and word.isprintable()):
                raise Refusal(
                    "bad_usage", gettext("'{flag}' can't be {word}.", flag=flag, word=quote(word))
                )
        drop = read_drop_file(path, flags.file_charset, int(flags.alias_line or 0))
        drop = replace(drop, charset=flags.charset or drop.charset)
        if flags.user is not None:
            caution = drop.caution if drop.form == "DOOR.SYS" else ""
            drop = replace(drop, user=flags.user.strip(), lasting=False, caution=caution)
        if flags.minutes:
            most = round(flags.minutes * 60)
            drop = replace(drop, seconds=most if drop.seconds is None else min(most, drop.seconds))
        return cls(drop, flags)

    def open_line(self) -> AbstractContextManager[line.Line]:
        if self.flags.connect:
            return line.dialled(self.flags.connect)
        socket = self.flags.socket
        if socket is None and not self.flags.stdio:
            socket = line.usable_socket(self.drop.socket)
        return line.stdio() if socket is None else line.inherited(socket)

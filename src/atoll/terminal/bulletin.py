"""A league's scoreboard and yesterday's news, as files for a BBS to show."""

from collections.abc import Iterator

from atoll.games.sinkem.fleet import SHIPS
from atoll.games.sinkem.views import Scoreboard
from atoll.hall.leagues.digest import Digest
from atoll.language import gettext
from atoll.present.sinkem.digest import day_name, digest_news
from atoll.present.sinkem.words import describe_result
from atoll.terminal.ui.painter import Capabilities, Glyphs
from atoll.terminal.ui.text import clip, pad, width, wrap

_WIDTH = 78
_NAME_WIDTH = 44
# A BBS acts on codes such as |CL, @HANGUP@ and %UN in any file that it shows.
_HARMLESS = str.maketrans("|@%", "!a/")
_BAR, _HEADING, _RULE, _LABEL = "1;37;44", "1;33", "34", "36"
_TEXT, _LEADER, _AFLOAT, _SUNK = "37", "1;37", "1;36", "1;31"

Row = list[tuple[str, str]]
"""Pieces of text, each after its ANSI colours."""


def ansi_bulletin(digest: Digest) -> bytes:
    rows = ("".join(f"\x1b[0;{style}m{text}" for style, text in row) for row in _rows(digest))
    return _file((f"{row}\x1b[0m" for row in rows), "cp437")


def plain_bulletin(digest: Digest) -> bytes:
    return _file(("".join(text for _, text in row).rstrip() for row in _rows(digest)), "ascii")


def _file(rows: Iterator[str], charset: str) -> bytes:
    text = "".join(f"{row}\r\n" for row in rows).translate(Glyphs(Capabilities(encoding=charset)))
    # This comes last, since a stand-in for one of a name's characters may be a code's.
    return text.translate(_HARMLESS).encode(charset)


def _rows(digest: Digest) -> Iterator[Row]:
    title = gettext("Sink'em, league {league}", league=digest.league)
    made = f"{digest.made:%Y-%m-%d %H:%M} "
    yield [(_BAR, pad(f" {title}", _WIDTH - len(made)) + made)]
    yield from _scores(
        gettext("Season {number}, so far", number=digest.scoreboard.season), digest.scoreboard
    )
    yield from _heading(gettext("News of {day}", day=day_name(digest.yesterday)))
    for sentence in (
        *(digest_news(digest) or [gettext("Nobody fired.")]),
        *map(describe_result, digest.finished),
    ):
        for line in wrap(sentence, _WIDTH - 2):
            yield [(_TEXT, f" {line}")]
    if digest.finished and digest.finished[-1].ranking:
        last = digest.finished[-1]
        yield from _scores(gettext("Season {number}, final scores", number=last.season), last)


def _heading(title: str) -> Iterator[Row]:
    title = clip(title, _WIDTH - 3)
    yield []
    yield [(_HEADING, f" {title} "), (_RULE, "─" * (_WIDTH - width(title) - 2))]


def _scores(title: str, scoreboard: Scoreboard) -> Iterator[Row]:
    yield from _heading(title)
    if not scoreboard.ranking:
        yield [(_TEXT, " " + gettext("Nobody has entered a fleet."))]
        return
    player, score, left = gettext("Player"), gettext("Score"), gettext("Ships left")
    yield [(_LABEL, f"{'':7}{pad(player, _NAME_WIDTH - 4)}{score:>10}   {left}")]
    for standing in scoreboard.ranking:
        name = pad(standing.title, _NAME_WIDTH)
        ships = standing.ships_left
        fleet = f"{ships}  {'■' * ships}{'·' * (len(SHIPS) - ships)}"
        yield [
            (
                _LEADER if standing.place == 1 and standing.score else _TEXT,
                f"{standing.place:5}  {name}{standing.score:6}   ",
            ),
            (_AFLOAT, fleet) if ships else (_SUNK, gettext("sunk")),
        ]

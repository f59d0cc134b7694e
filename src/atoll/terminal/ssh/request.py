"""The command after `ssh NAME@SERVER`. It is only ever parsed here, and never run."""

import shlex
from argparse import ArgumentParser
from dataclasses import dataclass
from typing import NoReturn

from atoll.games.refusal import Refusal, printable, quote
from atoll.language import gettext

_LONGEST = 1000


@dataclass
class SshCommand:
    word: str | None = None
    """None for the whole hall."""
    text: bool = False
    json: bool = False
    league: str | None = None
    invitation: str | None = None
    practice: bool = False
    level: int | None = None
    table: str | None = None
    bot: int | None = None
    code: str = ""

    @property
    def on_screen(self) -> bool:
        return self.word in (None, "atoms", "sinkem") and not (self.text or self.json)


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise _bad_usage(f"{self.prog}: {printable(message)[:200]}.")


def help_text() -> str:
    commands = {
        "atoms|sinkem": gettext("That game's screens. Add -t before the address."),
        "hall --text|--json": gettext("Line mode: the inbox, challenges, tables and tournaments."),
        "sinkem --text|--json": gettext(
            "Line mode: [--league NAME [--invitation CODE] | --practice [--level N]]"
        ),
        "atoms --text|--json": gettext(
            "Line mode: [TABLE | --bot LEVEL]. With neither, it opens a table."
        ),
        "status [--json]": gettext("What waits for you, in a line or two."),
        "who [--json]": gettext("Who is online, and who seeks a game."),
        "scores [--json]": gettext(
            "The standings in your leagues, or with --league NAME in that one."
        ),
        "code": gettext("A one-time code that signs a browser in to your account."),
        "link CODE": gettext("Link your key to the account that the code came from."),
        "join CODE": gettext("Become a player of a private hall, with its invitation."),
    }
    lines = (
        gettext("With no command, you get the hall's screens. Or give one of these:"),
        *(f"  {command:22} {does}" for command, does in commands.items()),
        gettext("There is no shell here, and there are no files."),
    )
    return "\n".join(lines)


def parse(command: str) -> SshCommand:
    try:
        if len(command) > _LONGEST:
            raise ValueError(command)
        words = shlex.split(command)
    except ValueError:
        why = gettext("Can't read the command {typed}.", typed=quote(command))
        raise _bad_usage(why) from None
    words = words[1:] if words[:1] == ["atoll"] else words
    if not words:
        return SshCommand()
    if {"--help", "-h"} & set(words) or words[0] == "help":
        return SshCommand("help")
    request = _parser(words[0]).parse_args(words[1:], SshCommand(words[0]))
    if request.level is not None and not request.practice:
        raise _bad_usage(gettext("'--level' goes with '--practice'."))
    if request.on_screen and request != SshCommand(request.word):
        raise _bad_usage(gettext("Those options are for line mode: add '--text' or '--json'."))
    return request


def _parser(word: str) -> ArgumentParser:
    parser = _Parser(word, add_help=False, allow_abbrev=False)
    if word in ("atoms", "sinkem", "hall"):
        form, place = parser.add_mutually_exclusive_group(), parser.add_mutually_exclusive_group()
        form.add_argument("--text", action="store_true")
        form.add_argument("--json", action="store_true")
        if word == "atoms":
            place.add_argument("table", nargs="?", metavar="TABLE")
            place.add_argument("--bot", type=int)
        elif word == "sinkem":
            place.add_argument("--league")
            place.add_argument("--practice", action="store_true")
            parser.add_argument("--invitation")
            parser.add_argument("--level", type=int)
    elif word in ("status", "who"):
        parser.add_argument("--json", action="store_true")
    elif word == "scores":
        parser.add_argument("--json", action="store_true")
        parser.add_argument("--league")
    elif word in ("link", "join"):
        parser.add_argument("code", metavar="CODE")
    elif word != "code":
        why = gettext(
            "{typed} is not a command. This is a game hall, with no shell.", typed=quote(word)
        )
        raise _bad_usage(why)
    return parser


def _bad_usage(why: str) -> Refusal:
    advice = gettext("Try the command 'help'.")
    return Refusal("bad_usage", f"{why} {advice}")

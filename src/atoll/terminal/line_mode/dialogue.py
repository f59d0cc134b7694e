"""Reading commands and writing replies, the same for every game and every way in."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractAsyncContextManager
from typing import Any, NamedTuple, Protocol, TextIO, TypeVar

from atoll.games.refusal import Refusal, quote, unknown_language
from atoll.language import NAMES, current_language, current_reader, gettext, language_named

LONGEST_LINE = 1000


class Reply(NamedTuple):
    fields: dict[str, Any]
    text: str


Answer = TypeVar("Answer")
Bare = dict[str, Callable[[], Awaitable[Answer]]]
WithArguments = dict[str, Callable[[str], Awaitable[Answer]]]
Notify = Callable[[str], None]
"""Tells a person that an answer is being held up."""


class Dialogue(Protocol):
    async def greeting(self) -> str: ...

    async def answer(self, word: str, rest: str) -> Reply:
        """Answer a command: its first word in lower case, and the rest of its line."""
        ...


async def converse(
    opening: AbstractAsyncContextManager[Dialogue],
    next_line: Callable[[], Awaitable[str | None]],
    say: Callable[[str], None],
    as_json: bool,
    reword: Callable[[Refusal], Refusal] = lambda refusal: refusal,
) -> None:
    """Until `quit`, or until `next_line` gives None."""
    async with opening as dialogue:
        if not as_json:
            say(await dialogue.greeting())
        while (line := await next_line()) is not None and line.strip().lower() != "quit":
            outcome: Reply | Refusal
            try:
                outcome = await _answer(dialogue, *_split(line))
            except Refusal as refusal:
                outcome = reword(refusal)
            say(render(outcome, as_json))
            await asyncio.sleep(0)  # A refusal may come without a wait, and so may the next.


async def _answer(dialogue: Dialogue, word: str, rest: str) -> Reply:
    """`language` works everywhere."""
    if word == "language":
        if rest:
            if not (language := language_named(rest)):
                raise unknown_language(rest)
            await current_reader().pick(language.code)
        code = current_language().code
        said = gettext("The language is {language}.", language=NAMES[code])
        return Reply({"language": code}, said if rest else f"{said}\n{_language_commands()}")
    fields, text = await dialogue.answer(word, rest)
    return Reply(fields, f"{text}\n{_language_commands()}" if word == "help" else text)


def _language_commands() -> str:
    """It can be read in any of them."""
    return " ".join(f"language {code}: {name}." for code, name in NAMES.items())  # untranslated


def _split(line: str) -> tuple[str, str]:
    if len(line) > LONGEST_LINE:
        why = gettext("A line can have at most {most} characters.", most=LONGEST_LINE)
        raise Refusal("bad_command", why)
    word, rest = [*line.split(maxsplit=1), "", ""][:2]
    return word.lower(), rest.strip()


def render(outcome: Reply | Refusal, as_json: bool) -> str:
    if isinstance(outcome, Refusal):
        fields = {"ok": False, "error": outcome.code, "message": outcome.message}
        return json.dumps(fields) if as_json else outcome.message
    return json.dumps({"ok": True, **outcome.fields}) if as_json else outcome.text


async def dispatch(
    word: str,
    rest: str,
    bare: Bare[Answer],
    with_arguments: WithArguments[Answer],
) -> Answer:
    if word in bare and not rest:
        return await bare[word]()
    if word in with_arguments and rest:
        return await with_arguments[word](rest)
    typed = quote(f"{word} {rest}".strip())
    if word in with_arguments:
        why = gettext("{typed} needs more after it. Type help for the commands.", typed=typed)
    else:
        why = gettext("{typed} is not a command. Type help for the commands.", typed=typed)
    raise Refusal("bad_command", why)


def number(text: str, what: str = "") -> int:
    if text.isdecimal() and len(text) < 10:
        return int(text)
    typed = quote(text)
    whys = {
        "seat": gettext("{typed} is not the number of a seat.", typed=typed),
        "level": gettext("{typed} is not the number of a level.", typed=typed),
        "move": gettext("{typed} is not the number of a move.", typed=typed),
        "season": gettext("{typed} is not the number of a season.", typed=typed),
    }
    raise Refusal("bad_command", whys.get(what) or gettext("{typed} is not a number.", typed=typed))


def plain(page: str) -> str:
    """A rules page without its markup."""
    return page.strip().replace("# ", "")


def read_lines(source: TextIO, longest: int) -> Iterator[str]:
    """Lines that aren't blank. Of one that is too long, only a little too much is kept."""
    while line := source.readline(longest + 2):
        rest = line
        while rest and not rest.endswith("\n") and len(line) > longest:
            rest = source.readline(1 << 16)
        if line.strip() or len(line) > longest + 1:
            yield line.rstrip("\n")

"""Line mode: a command a line, answered in sentences or in JSON."""

import json
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Protocol, TextIO

from atoll.games.refusal import Refusal, quote

LONGEST_LINE = 1000


class Reply(NamedTuple):
    fields: dict[str, Any]
    text: str


class Dialogue(Protocol):
    def greeting(self) -> str: ...

    def answer(self, word: str, rest: str) -> Reply:
        """Answer a command: its first word in lower case, and the rest of its line."""
        ...


def converse(dialogue: Dialogue, source: TextIO, sink: TextIO, *, as_json: bool) -> None:
    if not as_json:
        print(dialogue.greeting(), file=sink, flush=True)
    for line in read_lines(source, LONGEST_LINE):
        word, rest = [*line.split(maxsplit=1), "", ""][:2]
        if line.strip().lower() == "quit":
            return
        try:
            if len(line) > LONGEST_LINE:
                raise Refusal("bad_command", f"A line can have at most {LONGEST_LINE} characters.")
            fields, text = dialogue.answer(word.lower(), rest.strip())
            fields = {"ok": True, **fields}
        except Refusal as refusal:
            text = refusal.message
            fields = {"ok": False, "error": refusal.code, "message": text}
        print(json.dumps(fields) if as_json else text, file=sink, flush=True)


def dispatch(
    word: str,
    rest: str,
    bare: dict[str, Callable[[], Reply]],
    with_arguments: dict[str, Callable[[str], Reply]],
) -> Reply:
    if word in bare and not rest:
        return bare[word]()
    if word in with_arguments and rest:
        return with_arguments[word](rest)
    typed = f"{word} {rest}".strip()
    problem = "needs more after it" if word in with_arguments else "is not a command"
    raise Refusal("bad_command", f"{quote(typed)} {problem}. Type help for the commands.")


def number(text: str, what: str) -> int:
    if not (text.isdecimal() and len(text) < 10):
        raise Refusal("bad_command", f"{quote(text)} is not the number of a {what}.")
    return int(text)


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

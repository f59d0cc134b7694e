"""`python -m tools.catalogues [CODE...]` brings the catalogues up to date, and compiles them.

It adds the sentences that are new, drops those that have gone, and lists what is still wrong.
"""

import ast
import sys
from collections.abc import Iterator
from functools import cache
from gettext import NullTranslations
from io import BytesIO
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment, nodes

from atoll.language import CATALOGUES, NAMES, Language
from atoll.web.scripts import served

SOURCE = CATALOGUES.parent
TRANSLATED = [code for code in NAMES if code != "en"]

_CALLS = {"gettext": 1, "ngettext": 2, "pgettext": 2}
"""How many of each one's first arguments are text."""

Call = tuple[str, list[str]]


def _in_python(file: Path) -> Iterator[Call]:
    """Babel's own reader misses the calls inside f-strings on Python 3.11."""
    calls = (one for one in ast.walk(ast.parse(file.read_bytes())) if isinstance(one, ast.Call))
    for call in sorted(calls, key=lambda one: one.lineno):
        if (name := getattr(call.func, "id", "")) in _CALLS:
            yield name, [getattr(one, "value", "") for one in call.args[: _CALLS[name]]]


def _in_template(file: Path) -> Iterator[Call]:
    for call in Environment().parse(file.read_text("utf-8")).find_all(nodes.Call):
        if (name := getattr(call.node, "name", "")) in _CALLS:
            yield name, [getattr(one, "value", "") for one in call.args[: _CALLS[name]]]


class _Recorder(NullTranslations):
    def __init__(self) -> None:
        super().__init__()
        self.calls: list[Call] = []

    def gettext(self, message: str) -> str:
        self.calls.append(("gettext", [message]))
        return message

    def pgettext(self, context: str, message: str) -> str:
        self.calls.append(("pgettext", [context, message]))
        return message

    def ngettext(self, one: str, many: str, count: int) -> str:
        if count == 1:
            self.calls.append(("ngettext", [one, many]))
        return many


def _in_script(file: Path) -> Iterator[Call]:
    """Whatever the hall looks up as it serves the script."""
    served(file, Language("en", recorder := _Recorder()))
    return iter(recorder.calls)


@cache
def sentences() -> Catalog:
    """All that the source says. The command line stays in English."""
    found, readers = Catalog(), {".py": _in_python, ".html": _in_template, ".js": _in_script}
    for file in sorted(one for one in SOURCE.rglob("*") if one.suffix in readers):
        place = file.relative_to(SOURCE).as_posix()
        for name, texts in readers[file.suffix](file) if not place.startswith("cli/") else ():
            context = texts.pop(0) if name == "pgettext" else None
            id = tuple(texts) if name == "ngettext" else texts[0]
            found.add(id, locations=[(place, 0)], context=context)
    return found


def read(code: str) -> Catalog:
    """A language's catalogue as it is on disk, or an empty one."""
    if not (file := CATALOGUES / f"{code}.po").exists():
        people = dict.fromkeys(("last_translator", "language_team", "msgid_bugs_address"), "Atoll")
        return Catalog(code, None, f"# {NAMES[code]}", "Atoll", "1", fuzzy=False, **people)
    with file.open("rb") as source:
        return read_po(source, code)


def compiled(catalogue: Catalog) -> bytes:
    write_mo(file := BytesIO(), catalogue)
    return file.getvalue()


def save(code: str, catalogue: Catalog) -> None:
    with (CATALOGUES / f"{code}.po").open("wb") as file:
        write_po(file, catalogue, width=None, ignore_obsolete=True, include_lineno=False)
    (CATALOGUES / f"{code}.mo").write_bytes(compiled(read(code)))


def updated(code: str) -> Catalog:
    catalogue = read(code)
    catalogue.update(sentences(), no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def _forms(text: object) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [str(text or "")]


def _parameters(text: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def _fault(message: Message, plurals: int) -> str | None:
    english, forms = _forms(message.id), _forms(message.string)
    if message.fuzzy or not all(forms) or len(forms) != (plurals if message.pluralizable else 1):
        return "missing"
    # A form for one number only may leave the number out.
    spare = {"count"} if message.pluralizable else set()
    wanted = _parameters(" ".join(english)) - spare
    try:
        return "wrong parameters" if any(_parameters(f) - spare != wanted for f in forms) else None
    except ValueError:
        return "a stray brace"


def faults(catalogue: Catalog) -> list[str]:
    entries = {(one.context, *_forms(one.id)): one for one in catalogue if one.id}
    wanted = {(one.context, *_forms(one.id)) for one in sentences() if one.id}
    found = dict.fromkeys(wanted - entries.keys(), "missing")
    for key, message in entries.items():
        if fault := _fault(message, catalogue.num_plurals) if key in wanted else "stale":
            found[key] = fault
    return sorted(f"{catalogue.locale}: {fault}: {key[1]!r}" for key, fault in found.items())


if __name__ == "__main__":
    codes = sys.argv[1:] or TRANSLATED
    for code in codes:
        save(code, updated(code))
    sys.exit("\n".join(fault for code in codes for fault in faults(read(code))) or None)

"""`python -m tools.sentences [PATH...]` lists text that would not reach a translator as it should.

It reads Python and templates; `check-sentences.js` reads the scripts. Text that only looks like a
sentence, such as a header's value, is marked with the comment `untranslated` on its line.
"""

import ast
import re
import sys
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path
from string import Formatter

from jinja2 import Environment, nodes

SOURCE = Path(__file__).parent.parent / "src" / "atoll"

IN_ENGLISH = (
    # What the command line and the log say, to operators and to those who write bots.
    "__init__.py",
    "arena",
    "bots/process.py",
    "bots/protocol.py",
    "cli",
    "envs",
    "hall/notifications/channel_post.py",
    "language.py",
    "hall/runtime/http_client.py",
    "hall/runtime/outbox.py",
    "server",
    "store",
    "terminal/door/check.py",
    "terminal/door/drop_file.py",
    "terminal/door/fields.py",
    "web/app.py",
    "web/guard.py",
    "web/metrics.py",
    "web/site.py",
    "web/tls.py",
)

_CALLS = {"gettext": 1, "ngettext": 2, "pgettext": 2}
"""How many of each one's first arguments are text."""
_FOR_PROGRAMMERS = re.compile(
    r"(log|re|regex|router|_operations)\..*|Field|warnings\..*|Job|PlayerRows|ContextVar|Receipt\.of|TypeVar|ParamSpec|APIRouter|\w*Error"
)
_PROSE = re.compile(r"^\W*[A-Z][a-z']+(?![\w-])|[A-Za-z']{2},? [a-z]{2}|\0 [a-z]{2}|[a-z]{2} \0")
_NAMES = re.compile(r"Atoll|Atoms|Sink'em|Enter|Esc|Tab|Space|Up/Dn|Bearer|Lo|Mc|Atoms · \0")
_READ_ALOUD = ("alt", "aria-label", "placeholder", "title", "label", "data-empty")

Finding = tuple[int, str]


def _is_prose(text: str) -> bool:
    return bool(_PROSE.search(text)) and not _NAMES.fullmatch(text.strip())


def in_python(source: str) -> Iterator[Finding]:
    lines = source.splitlines()

    def visit(node: ast.AST, at_import: bool) -> Iterator[Finding]:
        children = list(ast.iter_child_nodes(node))
        match node:
            case ast.Expr(value=ast.Constant()) | ast.Assert():
                return
            case ast.Call(func=ast.Name(id=name)) if name in _CALLS:
                yield from ((node.lineno, fault) for fault in _misuse(node, name, at_import))
                children = [*node.args[_CALLS[name] :], *node.keywords]
            case ast.Call() if _FOR_PROGRAMMERS.fullmatch(ast.unparse(node.func)):
                return
            case ast.Constant(value=str()) | ast.JoinedStr():
                parts = node.values if isinstance(node, ast.JoinedStr) else [node]
                text = "".join(str(p.value) if isinstance(p, ast.Constant) else "\0" for p in parts)
                marked = any(
                    "untranslated" in one for one in lines[node.lineno - 1 : node.end_lineno]
                )
                if _is_prose(text) and not marked:
                    yield node.lineno, f"not in a catalogue: {text[:60]!r}"
                children = [part for part in parts if isinstance(part, ast.FormattedValue)]
            case ast.arg() | ast.AnnAssign(value=None):
                return
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                yield from visit(node.args, at_import)
                children = node.body if isinstance(node.body, list) else [node.body]
                at_import = False
        for child in children:
            yield from visit(child, at_import)

    return visit(ast.parse(source), at_import=True)


def _misuse(call: ast.Call, name: str, at_import: bool) -> Iterator[str]:
    texts = [one.value for one in call.args[: _CALLS[name]] if isinstance(one, ast.Constant)]
    if len(texts) < _CALLS[name]:
        yield f"{name} needs its English written out"
        return
    if at_import:
        yield "worded on import, before the reader's language is known"
    used = {field for text in texts for _, field, _, _ in Formatter().parse(str(text))} - {None}
    given = {keyword.arg for keyword in call.keywords}
    if name == "ngettext":
        used.discard("count")
    if used != given:
        yield f"uses {sorted(map(str, used))} and is given {sorted(map(str, given))}"


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[Finding] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if name in _READ_ALOUD:
                self.handle_data(value or "")

    def handle_data(self, data: str) -> None:
        if re.search("[A-Za-z]{2}", data) and not _NAMES.fullmatch(data.strip()):
            self.found.append((self.getpos()[0], f"not in a catalogue: {data.strip()[:60]!r}"))


def in_template(source: str) -> Iterator[Finding]:
    page, jinja = _Page(), Environment()
    markup = (
        text if kind == "data" else "\n" * text.count("\n") for _, kind, text in jinja.lex(source)
    )
    page.feed(re.sub(r"<code>.*?</code>", "", "".join(markup)))
    yield from page.found
    tree = jinja.parse(source)
    calls = (call for call in tree.find_all(nodes.Call) if getattr(call.node, "name", "") in _CALLS)
    worded = {id(argument) for call in calls for argument in call.args}
    for text in tree.find_all(nodes.Const):
        if isinstance(text.value, str) and id(text) not in worded and _is_prose(text.value):
            yield text.lineno, f"not in a catalogue: {text.value[:60]!r}"


def faults(*paths: Path) -> list[str]:
    files = [file for path in paths for file in (path.rglob("*") if path.is_dir() else [path])]
    readers = {".py": in_python, ".html": in_template}
    return [
        f"{file.relative_to(SOURCE)}:{line}: {fault}"
        for file in sorted(file.resolve() for file in files if file.suffix in readers)
        if not any(file.is_relative_to(SOURCE / part) for part in IN_ENGLISH)
        for line, fault in readers[file.suffix](file.read_text("utf-8"))
    ]


if __name__ == "__main__":
    found = faults(*map(Path, sys.argv[1:] or [str(SOURCE)]))
    sys.exit("\n".join(found) or None)

"""A script or style sheet as it is served: without its comments, and in the reader's language."""

import json
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from babel import Locale
from pygments.lexers import CssLexer, JavascriptLexer
from pygments.token import Comment, Whitespace

from atoll.language import ENGLISH, Language

_STYLE_SIGNS = {"{", "}", ";", ","}
_SCRIPT_SIGNS = _STYLE_SIGNS | {"(", ")", "[", "]", ":", "=", "=>", "===", "!==", "&&", "||"}
"""Those that need no space beside them."""


class Served(NamedTuple):
    text: str
    tag: str


@lru_cache(maxsize=1024)
def served(file: Path, language: Language, version: str = "") -> Served:
    """Every line keeps its number, so that an error in a browser still points into the source."""
    gaps, words = _split(file)
    if language != ENGLISH:
        _translate(words, language)
    text = "".join(gap + word for gap, word in zip(gaps, words, strict=True))
    return Served(text, f'"{sha256(text.encode()).hexdigest()[:32]}"')


def _split(file: Path) -> tuple[list[str], list[str]]:
    """The file's tokens, and before each the least space that it needs."""
    is_script = file.suffix == ".js"
    lexer, signs = (JavascriptLexer(), _SCRIPT_SIGNS) if is_script else (CssLexer(), _STYLE_SIGNS)
    gaps, words, skipped = [""], [""], ""
    for kind, text in lexer.get_tokens(file.read_text("utf-8")):
        # Pygments counts `!important` among the comments.
        if (kind in Comment and kind is not Comment.Preproc) or kind in Whitespace:
            skipped += text
        elif text:
            apart = bool(skipped) and signs.isdisjoint((words[-1], text))
            gaps.append("\n" * skipped.count("\n") or " " * apart)
            words.append(text)
            skipped = ""
    return gaps, words


def _translate(words: list[str], language: Language) -> None:
    """Replace the English in the calls of `static/js/language.js`.

    It is read as JSON, which `tools/check-sentences.js` insists on. Python 3.11's `ast` would
    fail now and then, since several threads run this at once.
    """
    catalogue = language.catalogue
    for at in range(2, len(words)):
        if words[at - 1] != "(" or words[at][0] != '"':
            continue
        if words[at - 2] in ("gettext", "gettextParts"):
            words[at] = _literal(catalogue.gettext(json.loads(words[at])))
        elif words[at - 2] == "pgettext":
            context, sentence = json.loads(words[at]), json.loads(words[at + 2])
            words[at + 2] = _literal(catalogue.pgettext(context, sentence))
        elif words[at - 2] == "ngettext":
            one, many = json.loads(words[at]), json.loads(words[at + 2])
            name_of = Locale.parse(language.locale).plural_form
            forms = {name_of(count): catalogue.ngettext(one, many, count) for count in range(102)}
            words[at], words[at + 2] = _literal(forms), _literal(catalogue.ngettext(one, many, 100))


def _literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)

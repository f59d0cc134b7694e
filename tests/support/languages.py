"""A made-up language, in which English that bypasses the catalogues stands out."""

import os
import re
from gettext import NullTranslations
from pathlib import Path
from string import ascii_letters

import pytest

from atoll import language

PSEUDO = "ru"
"""It borrows this code, so that dates and lists come in Cyrillic too."""
_CYRILLIC = str.maketrans(ascii_letters, "".join(chr(0x410 + n) for n in range(52)))
_NEVER_TRANSLATED = """Atoll ATOLL Atoms Sink Ann Bob main Enter Esc Tab Ctrl PgUp PgDn UTC
    English Deutsch Espa Polski Pseudo http Etc"""


def _disguised(sentence):
    parts = re.split(r"(\{.*?\})", sentence)
    return "".join(part if at % 2 else part.translate(_CYRILLIC) for at, part in enumerate(parts))


class _Pseudo(NullTranslations):
    def gettext(self, message):
        return _disguised(message)

    def ngettext(self, one, many, count):
        return _disguised(one if count == 1 else many)

    def pgettext(self, context, message):
        return _disguised(message)


@pytest.fixture
def pseudo(monkeypatch):
    """Adds it to the languages of this process, and gives its code."""
    real = language._catalogue
    monkeypatch.setitem(language.NAMES, PSEUDO, "Pseudo")
    monkeypatch.setattr(
        language, "_catalogue", lambda code: _Pseudo() if code == PSEUDO else real(code)
    )
    return PSEUDO


def english_in(text, *besides):
    """The words of three Latin letters or more, but for names, keys and addresses."""
    for known in besides:
        text = text.replace(known, "")
    words = re.findall("[A-Za-z]{3,}", re.sub(r"https?://\S+", "", text))
    return set(words) - set(_NEVER_TRANSLATED.split())


def picture_path(name):
    """Where to save what a test saw, if `ATOLL_TEST_PICTURES` names a folder."""
    if folder := os.environ.get("ATOLL_TEST_PICTURES"):
        Path(folder).mkdir(parents=True, exist_ok=True)
        return Path(folder, name)
    return None

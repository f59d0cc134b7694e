"""Sentences, lists, ordinals, durations and dates, in the reader's language.

A sentence is written whole, in English, where it is used, and looked up in a gettext catalogue:

>>> gettext("You beat {name}", name="Ann")
'You beat Ann'
>>> ngettext("{count} shot left", "{count} shots left", 2)
'2 shots left'

The language is that of the task that is running. So word a sentence when it is read, and never as
a module is imported or a row is stored. Babel is imported on first use, to spare the first screen.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import Literal, NamedTuple

Unit = Literal["second", "minute", "hour", "day"]

_SECONDS_IN: dict[Unit, int] = {"day": 86400, "hour": 3600, "minute": 60, "second": 1}


NAMES = {"en": "English", "de": "Deutsch", "es": "Español", "pl": "Polski"}
"""The languages, by code, as their own speakers call them."""
CATALOGUES = Path(__file__).parent / "catalogues"


class Language(NamedTuple):
    locale: str
    """As Babel names it."""
    catalogue: NullTranslations

    @property
    def code(self) -> str:
        return self.locale.partition("_")[0]


ENGLISH = Language("en_GB", NullTranslations())


@cache
def language_of(code: str) -> Language:
    """One of `NAMES`."""
    if code == "en":
        return ENGLISH
    with (CATALOGUES / f"{code}.mo").open("rb") as file:
        return Language(code, GNUTranslations(file))


_current = ContextVar("language", default=ENGLISH)
current_language = _current.get


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Word everything inside in `language`, in the tasks that it starts too."""
    before = _current.set(language)
    try:
        yield
    finally:
        _current.reset(before)


def gettext(sentence: str, /, **parameters: object) -> str:
    return current_language().catalogue.gettext(sentence).format_map(parameters)


def ngettext(one: str, many: str, count: int, /, **parameters: object) -> str:
    """A sentence that depends on a number, which it knows as `{count}`."""
    form = current_language().catalogue.ngettext(one, many, count)
    return form.format(count=count, **parameters)


def pgettext(context: str, sentence: str, /, **parameters: object) -> str:
    """For English that has two meanings. The `context` tells a translator which this is."""
    return current_language().catalogue.pgettext(context, sentence).format_map(parameters)


def listing(items: Sequence[str], joined_by: Literal["and", "or"] = "and") -> str:
    """
    >>> listing(["Ann", "Bob", "Cy"]), listing(["Y", "N"], "or")
    ('Ann, Bob and Cy', 'Y or N')
    """
    if len(items) < 2:
        return "".join(items)
    from babel.lists import format_list

    style: Literal["standard", "or"] = "or" if joined_by == "or" else "standard"
    return format_list(items, style, current_language().locale)


def ordinal(number: int) -> str:
    """
    >>> [ordinal(number) for number in (1, 2, 11, 23, 112)]
    ['1st', '2nd', '11th', '23rd', '112th']
    """
    from babel import Locale

    match Locale.parse(current_language().locale).ordinal_form(number):
        case "one":
            return pgettext("ordinal", "{number}st", number=number)
        case "two":
            return pgettext("ordinal", "{number}nd", number=number)
        case "few":
            return pgettext("ordinal", "{number}rd", number=number)
    return pgettext("ordinal", "{number}th", number=number)


def amount(number: float, unit: Unit, short: bool = False) -> str:
    """
    >>> amount(1.5, "hour"), amount(1, "minute"), amount(30, "second", short=True)
    ('1.5 hours', '1 minute', '30 secs')
    """
    from babel.units import format_unit

    length: Literal["short", "long"] = "short" if short else "long"
    return format_unit(number, f"duration-{unit}", length, locale=current_language().locale)


def duration(seconds: int, short: bool = False) -> str:
    """A length of time in the largest unit that is exact.

    >>> duration(90), duration(180, short=True), duration(2 * 86400)
    ('90 seconds', '3 mins', '2 days')
    """
    unit = next(unit for unit, size in _SECONDS_IN.items() if not seconds % size)
    return amount(seconds // _SECONDS_IN[unit], unit, short)


def date_words(day: date, fields: str = "yMMMMd") -> str:
    """A date with the parts that `fields` names, in Unicode's letters for them.

    >>> date_words(date(2027, 3, 1)), date_words(date(2027, 3, 1), "EEEE")
    ('1 March 2027', 'Monday')
    """
    from babel import Locale
    from babel.dates import format_date

    locale = Locale.parse(current_language().locale)
    return format_date(day, str(locale.datetime_skeletons.get(fields, fields)), locale)

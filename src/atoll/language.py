"""Sentences, lists, ordinals, durations and dates, in the reader's language.

A sentence is written whole, in English, where it is used, and looked up in a gettext catalogue:

>>> gettext("You beat {name}", name="Ann")
'You beat Ann'
>>> ngettext("{count} shot left", "{count} shots left", 2)
'2 shots left'

The language is that of the task that is running. So word a sentence when it is read, and never as
a module is imported or a row is stored. Babel is imported on first use, to spare the first screen.
"""

import re
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from datetime import date
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import Literal, NamedTuple

Unit = Literal["second", "minute", "hour", "day"]

_SECONDS_IN: dict[Unit, int] = {"day": 86400, "hour": 3600, "minute": 60, "second": 1}


NAMES = {"en": "English", "de": "Deutsch", "es": "Español", "pl": "Polski"}  # untranslated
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
    return ENGLISH if code == "en" else Language(code, _catalogue(code))


def _catalogue(code: str) -> NullTranslations:
    with (CATALOGUES / f"{code}.mo").open("rb") as file:
        return GNUTranslations(file)


class _SpeltOut(NullTranslations):
    """Its fallback's sentences with ss for ß, which needs two cells where there is only ASCII."""

    def gettext(self, message: str) -> str:
        return super().gettext(message).replace("ß", "ss")

    def ngettext(self, one: str, many: str, count: int) -> str:
        return super().ngettext(one, many, count).replace("ß", "ss")

    def pgettext(self, context: str, message: str) -> str:
        return super().pgettext(context, message).replace("ß", "ss")


@cache
def _spelt_out(language: Language) -> Language:
    catalogue = _SpeltOut()
    catalogue.add_fallback(language.catalogue)
    return language if language == ENGLISH else Language(language.locale, catalogue)


def language_named(name: str | None) -> Language | None:
    """That of a code or a locale, if Atoll has it.

    >>> language_named("pl_PL.UTF-8").code, language_named("DE-at").code, language_named("C")
    ('pl', 'de', None)
    """
    code = re.split("[-_.@]", (name or "").strip().lower())[0]
    return language_of(code) if code in NAMES else None


def language_in(environment: Mapping[str, str], kept: str = "") -> Language | None:
    """What a terminal asks for: `ATOLL_LANG`, or else a `kept` choice, or else its locale."""
    locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    names = environment.get("ATOLL_LANG"), kept, locale
    return next(filter(None, map(language_named, names)), None)


class Reader:
    """Whom a request or a terminal is for. Its tasks share it, so all change language together."""

    __slots__ = "asked", "keep", "language", "only_ascii", "unkept"

    def __init__(self, asked: Language | None = None, otherwise: Language = ENGLISH) -> None:
        self.asked = asked
        """What their browser or terminal asks for. A player's own choice comes before it."""
        self.language = asked or otherwise
        self.keep: Callable[[str], Awaitable[None]] | None = None
        """Stores the code of a language that they pick."""
        self.only_ascii = False
        """Whether that is all that their terminal shows."""
        self.unkept = ""
        """What they picked while there was nowhere to store it."""

    async def pick(self, code: str) -> None:
        if self.keep:
            await self.keep(code)
        else:
            self.unkept = code
        self.language = self.asked = language_of(code)

    def prefer(self, own: str | None) -> None:
        """Go by a player's own choice, if they have made one."""
        if own:
            self.language = language_named(own) or self.language

    @contextmanager
    def restored(self) -> Iterator[None]:
        """Around one player's visit, at a terminal that another may use next."""
        before = self.asked, self.language, self.keep
        try:
            yield
        finally:
            self.asked, self.language, self.keep = before


_reader: ContextVar[Reader | None] = ContextVar("reader", default=None)


def current_reader() -> Reader:
    """Where nobody is reading, such as in a job, a new one, so that changing it affects nothing."""
    return _reader.get() or Reader()


def current_language() -> Language:
    if not (reader := _reader.get()):
        return ENGLISH
    return _spelt_out(reader.language) if reader.only_ascii else reader.language


@contextmanager
def speaking_to(reader: Reader | None) -> Iterator[None]:
    """Word everything inside for `reader`, in the tasks that it starts too. None gets English."""
    before = _reader.set(reader)
    try:
        yield
    finally:
        _reader.reset(before)


def speaking(language: Language) -> AbstractContextManager[None]:
    return speaking_to(Reader(language))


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
    return _amount(number, unit, "short" if short else "long", current_language().locale)


@lru_cache(maxsize=256)
def _amount(number: float, unit: Unit, length: Literal["short", "long"], locale: str) -> str:
    from babel.units import format_unit

    return format_unit(number, f"duration-{unit}", length, locale=locale)


def duration(seconds: int, short: bool = False) -> str:
    """A length of time in the largest unit that is exact.

    >>> duration(90), duration(180, short=True), duration(2 * 86400)
    ('90 seconds', '3 mins', '2 days')
    """
    unit = next(unit for unit, size in _SECONDS_IN.items() if not seconds % size)
    return amount(seconds // _SECONDS_IN[unit], unit, short)


def ago(seconds: int) -> str:
    """
    >>> ago(60), ago(2 * 86400)
    ('1 minute ago', '2 days ago')
    """
    from babel.dates import format_timedelta

    locale = current_language().locale
    return format_timedelta(-seconds, threshold=1, add_direction=True, locale=locale)


def date_words(day: date, fields: str = "yMMMMd") -> str:
    """A date with the parts that `fields` names, in Unicode's letters for them.

    >>> date_words(date(2027, 3, 1)), date_words(date(2027, 3, 1), "EEEE")
    ('1 March 2027', 'Monday')
    """
    from babel import Locale
    from babel.dates import format_date

    locale = Locale.parse(current_language().locale)
    return format_date(day, str(locale.datetime_skeletons.get(fields, fields)), locale)

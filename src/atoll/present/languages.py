"""The choice of a language."""

from dataclasses import dataclass

from atoll.language import NAMES, Language, gettext
from atoll.present.parts import Option


@dataclass(frozen=True, slots=True)
class LanguageChoice:
    title: str
    meaning: str
    chosen: str
    options: list[Option]


def language_of_hall(chosen: Language) -> LanguageChoice:
    meaning = gettext("For whoever has chosen none, and whose device asks for none of these.")
    return _choice(gettext("The hall's language"), meaning, chosen)


def language_of_league(chosen: Language) -> LanguageChoice:
    meaning = gettext("For the channel and the bulletin. Players each read their own.")
    return _choice(gettext("Language of posts"), meaning, chosen)


def _choice(title: str, meaning: str, chosen: Language) -> LanguageChoice:
    return LanguageChoice(title, meaning, chosen.code, [Option(*one) for one in NAMES.items()])

"""The choices for a new table of Atoms."""

from dataclasses import dataclass

from atoll.games.atoms.game import PLAYERS
from atoll.games.atoms.online.terms import DAY, Terms
from atoll.language import gettext, ngettext
from atoll.present.atoms.words import colour_name
from atoll.present.parts import Option
from atoll.present.terms import bot_levels, describe_clock, terms_value

_BANKS = (60, 2), (180, 2), (300, 3), (600, 5), (1800, 0)
_MOVE_CLOCKS = 5, 10, 15, 30, 60, 120, 300, 3600, 8 * 3600, DAY, 3 * DAY, 7 * DAY, 14 * DAY

CLOCKS = (
    Terms(),
    *(Terms(bank=bank, increment=added) for bank, added in _BANKS),
    *(Terms(clock=seconds) for seconds in _MOVE_CLOCKS),
)


@dataclass(frozen=True, slots=True)
class TableForm:
    """The first board and the first clock are the defaults."""

    seats: list[str]
    """Each one's label."""
    bots: list[Option]
    boards: list[Option]
    clocks: list[Option]
    length: str


def table_form(terms: Terms) -> TableForm:
    boards = {
        "8x8": "8x8",
        "9x6": gettext("9x6, tall"),
        "6x6": "6x6",
        "5x5": gettext("5x5, quick"),
        "4x4": "4x4",
        "3x3": gettext("3x3, tiny"),
    }
    return TableForm(
        [gettext("{colour} seat", colour=colour_name(n)) for n in range(1, max(PLAYERS) + 1)],
        bot_levels(),
        [Option(size, label) for size, label in boards.items()],
        [Option(terms_value(one), describe_clock(one)) for one in CLOCKS],
        _length_for_two(terms),
    )


def _length_for_two(terms: Terms) -> str:
    if terms.usual_minutes is None:
        return gettext("It is played over days: come and go as you like.")
    return ngettext(
        "A game for two takes about {count} minute.",
        "A game for two takes about {count} minutes.",
        terms.usual_minutes,
    )

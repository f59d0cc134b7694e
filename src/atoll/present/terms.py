"""The board, the clock and the bots of a game of Atoms, in words."""

from msgspec.structs import asdict

from atoll.games.atoms.online.terms import OFFERED, Terms
from atoll.language import duration, gettext, ngettext
from atoll.present.parts import Option


def describe_clock(terms: Terms) -> str:
    """
    >>> describe_clock(Terms(bank=180, increment=2)), describe_clock(Terms(clock=86400))
    ('3 mins each + 2 secs a move', '1 day a move')
    """
    if terms.bank and terms.increment:
        bank, added = duration(terms.bank, short=True), duration(terms.increment, short=True)
        return gettext("{bank} each + {added} a move", bank=bank, added=added)
    if terms.bank:
        return gettext("{bank} each", bank=duration(terms.bank, short=True))
    if terms.clock:
        return gettext("{time} a move", time=duration(terms.clock, short=True))
    return gettext("no clock")


def describe_terms(terms: Terms) -> str:
    return f"{terms.board}, {describe_clock(terms)}"


def describe_game_length(terms: Terms) -> str:
    if terms.usual_minutes is None:
        return gettext("A game is played over days.")
    return ngettext(
        "A game takes about {count} minute.",
        "A game takes about {count} minutes.",
        terms.usual_minutes,
    )


def describe_pace(terms: Terms) -> str:
    """A game's length, short enough for a list."""
    if terms.usual_minutes is None:
        return gettext("at your own pace")
    return gettext("about {minutes} min", minutes=terms.usual_minutes)


def terms_fields(terms: Terms) -> dict[str, object]:
    """As a command takes them."""
    return asdict(terms)


def offered_terms() -> list[tuple[str, Terms]]:
    """The few kinds of game that the hall offers, with their names. The first is the default."""
    names = gettext("Quick"), gettext("Medium"), gettext("Original"), gettext("Over days")
    return list(zip(names, OFFERED.values(), strict=True))


def terms_value(terms: Terms) -> str:
    """As the value of an option, which `terms_from` and the pages' scripts read."""
    return f"{terms.board} {terms.clock or 0} {terms.bank or 0} {terms.increment}"


def terms_from(value: str) -> Terms:
    board, *times = value.split()
    clock, bank, increment = map(int, times)
    return Terms(board, clock or None, bank or None, increment)


def bot_manners() -> list[str]:
    """How each level plays, from level 1."""
    return [
        gettext("plays at random"),
        gettext("grabs what it can"),
        gettext("looks a move ahead"),
        gettext("plans a little"),
        gettext("plans far ahead"),
        gettext("plays its best"),
    ]


def bot_levels() -> list[Option]:
    return [
        Option(str(level), gettext("Bot level {level}: {manner}", level=level, manner=manner))
        for level, manner in enumerate(bot_manners(), 1)
    ]

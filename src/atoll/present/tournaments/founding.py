"""The form that founds a tournament, and how long one would take."""

from dataclasses import dataclass
from math import ceil

from atoll.games.atoms.online.terms import DAY, Terms
from atoll.games.tournaments.events import Plan
from atoll.language import amount, duration, gettext, ngettext
from atoll.present.parts import Option
from atoll.present.terms import (
    describe_clock,
    describe_game_length,
    describe_terms,
    offered_terms,
    terms_value,
)
from atoll.present.tournaments.words import count_players, format_name

_SLOWEST_GAME = 1.3
"""A round lasts as long as its slowest game."""
_BANKS = (60, 2), (60, 0), (120, 1), (180, 2), (300, 3), (600, 5)
_MOVE_CLOCKS = 5, 10, 30, 60, 8 * 3600, DAY, 3 * DAY


@dataclass(frozen=True, slots=True)
class TournamentForm:
    """The first of each list is its default."""

    games: list[Option]
    boards: list[Option]
    clocks: list[Option]
    formats: list[Option]
    rounds: list[Option]
    pauses: list[Option]


@dataclass(frozen=True, slots=True)
class TournamentLength:
    game: str
    whole: str


def tournament_form() -> TournamentForm:
    clocks = [Terms(bank=bank, increment=added) for bank, added in _BANKS]
    clocks += [Terms(clock=seconds) for seconds in _MOVE_CLOCKS]
    automatic = gettext("For a Swiss: as many as leave one player unbeaten, so 5 for 28 players.")
    return TournamentForm(
        [Option(terms_value(one), f"{name}, {one.board}") for name, one in offered_terms()],
        [Option(size, size) for size in ("5x5", "3x3", "4x4", "6x6", "7x7", "9x6", "8x8")],
        [Option(terms_value(one), describe_clock(one)) for one in clocks],
        [
            Option("swiss", format_name("swiss"), gettext("A few rounds, against equal scores.")),
            Option(
                "round_robin",
                format_name("round_robin"),
                gettext("Everybody plays everybody. It suits up to about eight."),
            ),
        ],
        [
            Option("0", gettext("Automatic"), automatic),
            *(Option(str(rounds), str(rounds)) for rounds in range(1, 16)),
        ],
        [
            *(Option(str(seconds), duration(seconds)) for seconds in (15, 30, 60, 300, 3600, DAY)),
            Option("0", gettext("No pause")),
        ],
    )


def describe_length(plan: Plan, players: int) -> TournamentLength:
    """
    >>> describe_length(Plan("", "swiss", None, Terms("5x5", None, 60, 2), 15, True), 28).whole
    'With 28 players: 5 rounds, about 20 minutes in all.'
    """
    most = players - 1 + players % 2  # Nobody meets an opponent twice.
    wanted = (plan.rounds or (players - 1).bit_length()) if plan.format == "swiss" else most
    rounds, field = min(wanted, most), count_players(players)
    if wanted > most:
        played = ngettext("only {count} round", "only {count} rounds", rounds)
    else:
        played = ngettext("{count} round", "{count} rounds", rounds)
    if (minutes := plan.terms.usual_minutes) is None:
        whole = gettext(
            "With {players}: {rounds}, played over days or weeks.", players=field, rounds=played
        )
    else:
        whole = gettext(
            "With {players}: {rounds}, about {time} in all.",
            players=field,
            rounds=played,
            time=_roughly(rounds * minutes * _SLOWEST_GAME + (rounds - 1) * plan.pause / 60),
        )
    game = f"{describe_terms(plan.terms)}. {describe_game_length(plan.terms)}"
    return TournamentLength(game, whole)


def _roughly(minutes: float) -> str:
    if minutes >= 2 * 1440:
        return amount(round(minutes / 1440), "day")
    if minutes >= 100:
        return amount(round(minutes / 30) / 2, "hour")
    return amount(ceil(minutes) if minutes < 15 else 5 * round(minutes / 5), "minute")

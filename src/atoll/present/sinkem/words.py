"""A shot, a sinking and a season's end, each in its one wording.

A `viewer` is told of as "you". With None, as for a channel, everybody is named.
"""

from collections.abc import Callable, Sequence
from unicodedata import bidirectional

from atoll.games.sinkem.fleet import ship_label
from atoll.games.sinkem.views import IDLE_DAYS, Ending, NoResult, Scoreboard, Shot
from atoll.language import gettext, listing, ngettext

MOST_NAMED = 4
"""More winners than this are counted."""

Named = Callable[[str], str]
"""Sets a player's name into a sentence."""


def isolated(name: str) -> str:
    """For pages, where a right-to-left name would otherwise reorder its sentence."""
    if name.isascii() or not any(bidirectional(one) in ("R", "AL", "AN") for one in name):
        return name
    return f"\u2068{name}\u2069"


def count_points(points: int) -> str:
    return ngettext("{count} point", "{count} points", points)


def shots_left(shots: int) -> str:
    return ngettext("{count} shot left", "{count} shots left", shots)


def describe_shot(shot: Shot, viewer: int | None = None, named: Named = str) -> str:
    shooter, target, square = named(shot.shooter), named(shot.target), shot.square
    ship = ship_label(shot.ship) if shot.ship else ""
    match (
        "fatal" if shot.fatal else shot.result,
        shot.shooter_id == viewer,
        shot.target_id == viewer,
    ):
        case "miss", True, _:
            return gettext("You missed {target} at {square}.", target=target, square=square)
        case "miss", _, True:
            return gettext("{shooter} missed you at {square}.", shooter=shooter, square=square)
        case "miss", _, _:
            return gettext(
                "{shooter} missed {target} at {square}.",
                shooter=shooter,
                target=target,
                square=square,
            )
        case "hit", True, _:
            return gettext("You hit {target} at {square}.", target=target, square=square)
        case "hit", _, True:
            return gettext("{shooter} hit you at {square}.", shooter=shooter, square=square)
        case "hit", _, _:
            return gettext(
                "{shooter} hit {target} at {square}.", shooter=shooter, target=target, square=square
            )
        case "sunk", True, _:
            return gettext(
                "You sank {target}'s {ship} at {square}!", target=target, ship=ship, square=square
            )
        case "sunk", _, True:
            return gettext(
                "{shooter} sank your {ship} at {square}!", shooter=shooter, ship=ship, square=square
            )
        case "sunk", _, _:
            return gettext(
                "{shooter} sank {target}'s {ship} at {square}!",
                shooter=shooter,
                target=target,
                ship=ship,
                square=square,
            )
        case _, True, _:
            return gettext(
                "You sank {target}'s last ship, the {ship}, at {square}!",
                target=target,
                ship=ship,
                square=square,
            )
        case _, _, True:
            return gettext(
                "{shooter} sank your last ship, the {ship}, at {square}!",
                shooter=shooter,
                ship=ship,
                square=square,
            )
    return gettext(
        "{shooter} sank {target}'s last ship, the {ship}, at {square}!",
        shooter=shooter,
        target=target,
        ship=ship,
        square=square,
    )


def describe_own_shot(shot: Shot, named: Named = str) -> str:
    """The answer to firing, with what it scored."""
    told = describe_shot(shot, shot.shooter_id, named)
    return f"{told} {count_points(shot.points)}." if shot.points else told


def describe_ending(ending: Ending) -> str:
    return {
        "last_afloat": gettext("Only one fleet was left afloat."),
        "idle": ngettext(
            "Nobody fired for {count} playing day.",
            "Nobody fired for {count} playing days.",
            IDLE_DAYS,
        ),
        "end_date": gettext("The last day passed."),
        "host": gettext("The organiser ended the season."),
        "withdrawn": gettext("The operator withdrew the season."),
        "given_up": gettext("The game was given up."),
        "walked_out": gettext("Too few players stayed to go on."),
    }[ending]


def explain_ending(ending: Ending, no_result: NoResult | None) -> str:
    """Why a season ended and, where that doesn't say it, why nobody won."""
    told = describe_ending(ending)
    if no_result is None or ending in ("given_up", "withdrawn"):
        return told
    if no_result == "no_shots":
        return f"{told} {gettext('Not a shot was fired.')}"
    return f"{told} {gettext('It takes two fleets to have a winner.')}"


def explain_battle_ending(board: Scoreboard) -> str:
    """Unlike a season, a battle may end with every fleet sunk."""
    afloat = any(one.ships_left and not one.out for one in board.players)
    if not afloat and board.ending == "last_afloat":
        return gettext("The last fleets went down in the same round.")
    if board.ending == "given_up":
        return gettext("It was not played to the end.")
    return explain_ending(board.ending or "given_up", board.no_result)


def describe_win(names: Sequence[str], points: int) -> str:
    """A heading, with no full stop.

    >>> describe_win(["Ann"], 34), describe_win(["Ann", "Bo"], 1), describe_win([], 0)
    ('Ann won with 34 points', 'Ann and Bo shared the win with 1 point', 'No result')
    """
    if not names:
        return gettext("No result")
    if len(names) == 1:
        return ngettext(
            "{name} won with {count} point", "{name} won with {count} points", points, name=names[0]
        )
    many = ngettext("{count} player", "{count} players", len(names))
    return ngettext(
        "{names} shared the win with {count} point",
        "{names} shared the win with {count} points",
        points,
        names=listing(names) if len(names) <= MOST_NAMED else many,
    )


def describe_winners(board: Scoreboard, viewer: int | None = None, named: Named = str) -> str:
    winners = [] if board.no_result else board.winners
    points = winners[0].score if winners else 0
    if all(one.player != viewer for one in winners):
        return describe_win([named(one.name) for one in winners], points)
    if len(winners) == 1:
        return ngettext("You won with {count} point", "You won with {count} points", points)
    return ngettext(
        "You shared the win with {count} point", "You shared the win with {count} points", points
    )


def describe_result(board: Scoreboard, viewer: int | None = None) -> str:
    """All of a finished season's end, in one paragraph."""
    over = gettext("Season {number} is over.", number=board.season)
    why = explain_ending(board.ending or "host", board.no_result)
    return f"{over} {describe_winners(board, viewer)}. {why}"


def describe_season(number: int, day: int | None, days: int | None, playing: bool = True) -> str:
    """`day` is of `days`, in a season with a length. With no play today, it is the next."""
    if not day:
        return gettext("Season {number}", number=number)
    if playing:
        return gettext("Season {number}, day {day} of {days}", number=number, day=day, days=days)
    return gettext("Season {number}, before day {day} of {days}", number=number, day=day, days=days)

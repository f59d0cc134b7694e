"""The lesson's target practice: one zone, the real rules, and nothing stored."""

from collections.abc import Iterable

from atoll.games.sinkem import commands, views
from atoll.games.sinkem.events import Joined
from atoll.games.sinkem.fleet import Berth, Fleet
from atoll.games.sinkem.options import MOST_SHOTS, Options
from atoll.games.sinkem.season import Season
from atoll.games.square import Square

PUPIL, _TARGET = 1, 2
_BERTHS = (1, "J0", "E"), (2, "A9", "S"), (3, "E1", "S"), (4, "H5", "E"), (5, "C4", "E")


def drill(squares: Iterable[Square]) -> views.Zone:
    """The zone after these shots.

    >>> drill(map(Square.parse, ["C3", "C4", "C5"])).shots[-1].ship
    'Destroyer'
    """
    fleet = Fleet()
    for ship, square, heading in _BERTHS:
        fleet = fleet.place(Berth(ship, Square.parse(square), heading))
    season = Season(commands.first_season(Options(shots=MOST_SHOTS), 0))
    season.names.update({PUPIL: "Pupil", _TARGET: "Robo"})  # untranslated
    season.apply(Joined(0, player, fleet.chart) for player in season.names)
    for shot in squares:
        season.apply(commands.fire(season, 0, PUPIL, _TARGET, shot))
    return views.zone(season, 0, PUPIL, _TARGET)

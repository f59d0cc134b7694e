"""The Sink'em captains: shots to sink a fleet, and points in a league.

Level 3's fleets take about twenty minutes. `ATOLL_FLEETS=500` gives a quicker, rougher figure.
"""

import os
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import fmean, stdev

from atoll.bots.sinkem import captain
from atoll.bots.sinkem.captain import TOP, Report
from atoll.games.sinkem import commands, views
from atoll.games.sinkem.fleet import SHIPS, Fleet
from atoll.games.sinkem.options import Options
from atoll.games.sinkem.season import Season

SEED = 1991
"""No setting was chosen on these fleets."""
CAPTAINS, DAY = 6, 86400


def shots_to_sink(fleet: Fleet, level: int, rng: Random) -> int:
    unhit, shots = {ship: ship.length for ship in SHIPS.values()}, list[Report]()
    while any(unhit.values()):
        square = captain.aim(shots, level, rng)
        if ship := fleet.ship_at(square):
            unhit[ship] -= 1
            shots.append(
                Report(square, "hit") if unhit[ship] else Report(square, "sunk", ship.name)
            )
        else:
            shots.append(Report(square, "miss"))
    return len(shots)


def hunts(level: int, fleets: int) -> Iterator[int]:
    placer = Random(SEED)
    for number in range(fleets):
        yield shots_to_sink(Fleet.random(placer), level, Random(number))


def season_points(rng: Random) -> tuple[float, float]:
    """Mean scores of three captains who choose their zones, and three who draw them by lot."""
    season, players = Season(commands.first_season(Options(), 0)), list(range(CAPTAINS))
    for player in players:
        season.names[player] = str(player)
        season.apply(commands.join(season, 0, player, Fleet.random(rng)))
    now = 0
    while not season.ended:
        now += DAY
        for player in rng.sample(players, CAPTAINS):
            while not season.ended and (targets := views.targets(season, now, player)):
                targets = [rng.choice(targets)] if player % 2 else targets
                zones = {target.player: captain.reports(target.shots) for target in targets}
                shot = captain.choose(zones, season.shots_left(player, now), TOP, rng)
                season.apply(commands.fire(season, now, player, *shot))
    scores = [season.captains[player].score for player in players]
    return fmean(scores[::2]), fmean(scores[1::2])


def league_figures(seasons: int) -> dict[str, float]:
    rng = Random(SEED)
    choosing, drawing = zip(*(season_points(rng) for _ in range(seasons)), strict=True)
    leads = [one - other for one, other in zip(choosing, drawing, strict=True)]
    return {
        "league_seasons": seasons,
        "league_points_choosing_zones": fmean(choosing),
        "league_points_random_zones": fmean(drawing),
        "league_lead_standard_error": stdev(leads) / seasons**0.5,
    }


def level_figures(level: int, fleets: int) -> dict[str, float]:
    captain.prepare(level)
    began = time.process_time()
    shots = list(hunts(level, fleets))
    return {
        f"level_{level}_fleets": fleets,
        f"level_{level}_mean_shots": fmean(shots),
        f"level_{level}_standard_error": stdev(shots) / fleets**0.5,
        f"level_{level}_cpu_ms_a_shot": (time.process_time() - began) * 1000 / sum(shots),
    }


def measure(folder: Path) -> dict[str, float]:
    fleets = max(20, int(os.environ.get("ATOLL_FLEETS", 10_000)))
    figures: dict[str, float] = {}
    for level in captain.LEVELS:
        figures |= level_figures(level, fleets if level == TOP else fleets // 10)
    return figures | league_figures(max(2, fleets // 50))

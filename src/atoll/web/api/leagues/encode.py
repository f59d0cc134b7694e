"""Sink'em, in the API's shapes. They are built from `views`, so hold nothing that is hidden."""

from math import isinf

from msgspec import to_builtins
from pydantic import TypeAdapter

from atoll.commands.answer import shot
from atoll.games.sinkem import views
from atoll.games.sinkem.drill import PUPIL
from atoll.games.sinkem.fleet import SHIPS, SQUARES, Fleet
from atoll.games.sinkem.options import Options
from atoll.hall.leagues.views import Damage, ListedLeague, Overview
from atoll.web.api.leagues.shapes import (
    BattleJson,
    BerthJson,
    DamageJson,
    DrillJson,
    FleetJson,
    FormerFleetJson,
    LeagueCardJson,
    LeagueJson,
    OptionsJson,
    ShipJson,
    ZoneJson,
)
from atoll.web.api.shapes import person
from atoll.web.problems import problem

_CARD = TypeAdapter(LeagueCardJson)


def _ships() -> list[ShipJson]:
    return [
        {"number": ship.number, "name": ship.name, "length": ship.length, "label": ship.label}
        for ship in SHIPS.values()
    ]


def league(of: Overview) -> LeagueJson:
    day, board, own = of.day, of.scoreboard, of.for_organiser
    level = day.options.practice
    return {
        "id": of.league.id,
        "name": of.league.name,
        "host": person(of.organiser) if of.organiser else None,
        "options": options(day.options),
        "ships": _ships(),
        "season": board.season,
        "running_season": of.running_season,
        "ending": board.ending,
        "state": of.state,
        "first_day": day.first_day.isoformat() if day.first_day else None,
        "season_day": day.season_day,
        "season_ends": _if_known(day.season_ends),
        "last_day": day.last_day.day.isoformat() if day.last_day else None,
        "last_day_text": day.last_day.text if day.last_day else None,
        "paused": of.paused,
        "shots": of.shots,
        "zones": [_zone(one) for one in of.zones],
        "version": of.version,
        "partial": of.partial,
        "shots_left": day.shots_left if day.has_fleet and not board.ending else 0,
        "next_day": _if_known(of.now + day.next_day),
        "day_ends": _if_known(day.ends),
        "no_shooting": problem(day.no_shooting) if day.no_shooting else None,
        "no_joining": problem(day.no_joining) if day.no_joining else None,
        "refit_at": _if_known(day.refit_at),
        "practice": {"level": level, "day": day.number or 1} if level else None,
        "battle": _battle(of),
        "invitation": own.invitation if own else None,
        "guests": own.guests if own else [],
        "invited": [person(one) for one in own.invited] if own else [],
        "removed": [person(one) for one in own.removed] if own else [],
        "recoverable": [person(one) for one, refusal in of.recoveries.items() if not refusal],
        "removal_ends_season": own.removal_ends_season if own else [],
    }


def _battle(of: Overview) -> BattleJson | None:
    if not (battle := of.day.battle):
        return None
    return {
        "round": battle.round,
        "seconds": of.day.options.round_seconds or 0,
        "waiting_for": [{"id": id, "name": name} for id, name in battle.waiting_for.items()],
        "seeking": battle.seeking,
        "out": [one.player for one in of.scoreboard.players if one.out],
    }


def card(of: ListedLeague) -> LeagueCardJson:
    summary = of.summary
    return {
        "id": of.id,
        "name": summary.name,
        "host": person(of.organiser) if of.organiser else None,
        "season": summary.season,
        "fleets": summary.fleets,
        "afloat": summary.afloat,
        "state": summary.state,
        "options": options(summary.options),
        "has_fleet": of.has_fleet,
        "shots_left": of.shots_left,
        "has_target": of.has_target,
        "played_before": of.played_before,
        "next_day": _if_known(of.next_day),
        "season_day": summary.season_day,
        "may_refit": of.may_refit,
    }


def written_card(of: ListedLeague) -> bytes:
    """All who have nothing to do with a league share its entry, which is written once."""
    return of.presented.once(written_card, lambda: _CARD.dump_json(_CARD.validate_python(card(of))))


def damage(of: Damage) -> DamageJson:
    return {"shots": of.shots, "hits": of.hits, "sunk": of.sunk, "by": [person(p) for p in of.by]}


def fleet(of: Fleet) -> FleetJson:
    berths: list[BerthJson] = [
        {"ship": ship, "square": str(SQUARES[at]), "heading": "E" if across else "S"}
        for ship in SHIPS
        if (at := of.chart.find(str(ship))) >= 0
        for across in [of.chart[at + 1] == str(ship)]
    ]
    missing = [ship.number for ship in of.missing]
    return {"berths": berths, "chart": views.rows(of.chart), "missing": missing}


def drill(zone: views.Zone) -> DrillJson:
    return {
        "ships": _ships(),
        "marks": views.rows(zone.marks),
        "afloat": list(zone.afloat),
        "shots": [shot(*one, PUPIL) for one in enumerate(zone.shots, 1)],
    }


def _zone(of: views.ZoneSummary) -> ZoneJson:
    standing = of.standing
    return {
        "player": {"id": standing.player, "name": standing.name},
        "level": standing.level,
        "score": standing.score,
        "place": standing.place,
        "marks": views.rows(of.marks),
        "chart": views.rows(of.chart) if of.chart else None,
        "wrecks": [str(square) for square in of.wrecks],
        "afloat": list(of.afloat),
        "shots_left": of.shots_left,
        "room_left": of.room_left,
        "fired_today": of.fired_today,
        "fleet": standing.fleet,
        "former": [_former(one) for one in of.former],
    }


def _former(of: views.FormerFleet) -> FormerFleetJson:
    return {
        "fleet": of.number,
        "chart": views.rows(of.chart),
        "marks": views.rows(of.marks),
        "wrecks": [str(square) for square in of.wrecks],
        "replaced_at": of.replaced_at,
        "replaced_after": of.replaced_after,
    }


def _if_known(moment: float) -> float | None:
    return None if isinf(moment) else moment


def options(of: Options) -> OptionsJson:
    """The reply's model leaves out what is not the API's."""
    plain: OptionsJson = to_builtins(of)
    return plain

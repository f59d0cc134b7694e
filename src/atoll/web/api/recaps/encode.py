"""Finished seasons, in the API's shapes."""

from collections.abc import Mapping

from atoll.commands.answer import PersonJson
from atoll.games.sinkem.recap import Career, Feat, Finisher, SeasonResult
from atoll.hall.leagues.recaps import PlayerShooting, SeasonRecap, SeasonTable
from atoll.present.sinkem.recap import luck_figures, recap_page
from atoll.present.sinkem.seasons import seasons_page
from atoll.present.sinkem.words import isolated
from atoll.web.api.recaps.shapes import (
    CareerJson,
    FeatJson,
    FinisherJson,
    RecapJson,
    SeasonResultJson,
    SeasonTableJson,
    ShootingJson,
)

Names = Mapping[int, str]


def recap(of: SeasonRecap, viewer: int | None) -> RecapJson:
    told, names, ranking = of.recap, of.names, of.recap.result.ranking
    return {
        "result": _result(told.result, names),
        "ranking": [_finisher(one, names) for one in ranking],
        "race": {
            "by": told.race.by,
            "steps": [
                {"shots": shots, "day": str(day), "scores": [scores[f.player] for f in ranking]}
                for shots, day, scores in told.race.steps
            ],
        },
        "honours": [
            {"kind": kind, "feats": [_feat(one, names) for one in feats]}
            for kind, feats in told.honours
        ],
        "shots_for_aim": told.shots_for_aim,
        "page": recap_page(of, viewer, isolated),
    }


def table(of: SeasonTable, viewer: int | None) -> SeasonTableJson:
    return {
        "id": of.outline.league.id,
        "name": of.outline.league.name,
        "practice": of.outline.practice,
        "running_season": of.outline.running_season,
        "fleets": of.outline.fleets,
        "seasons": [_result(one, of.names) for one in of.seasons],
        "standings": [_career(one, of.names) for one in of.careers],
        "page": seasons_page(of, viewer, isolated),
    }


def shooting(of: PlayerShooting) -> ShootingJson:
    return {
        "player": {"id": of.player, "name": of.name},
        "shots": of.shooting.shots,
        "hits": of.shooting.hits,
        "expected": round(of.shooting.expected, 2),
        "luck": round(of.shooting.luck, 2),
        "aim": round(of.shooting.aim, 3),
        "figures": luck_figures(of),
    }


def _result(of: SeasonResult, names: Names) -> SeasonResultJson:
    return {
        "season": of.season,
        "first_day": str(of.first_day),
        "last_day": str(of.last_day),
        "players": len(of.ranking),
        "shots": of.shots,
        "no_result": of.no_result,
        "winners": [_finisher(one, names) for one in of.winners],
    }


def _finisher(of: Finisher, names: Names) -> FinisherJson:
    player = _person(of.player, names)
    return {"player": player, "level": of.level, "score": of.score, "place": of.place}


def _feat(of: Feat, names: Names) -> FeatJson:
    return {"player": _person(of.player, names), "amount": of.amount, "out_of": of.out_of}


def _career(of: Career, names: Names) -> CareerJson:
    return {
        "player": _person(of.player, names),
        "level": of.level,
        "place": of.place,
        "wins": of.wins,
        "seasons": of.seasons,
        "points": of.points,
    }


def _person(player: int, names: Names) -> PersonJson:
    return {"id": player, "name": names[player]}

"""Routes for profiles and leaderboards."""

import sys
from typing import Annotated

from fastapi import APIRouter, Query

from atoll.hall.ratings.service import PAGE, Game, PastGame, PastTournament, Rating
from atoll.present.people import person_offers
from atoll.present.ratings.leaders import Leaderboard, leaderboards
from atoll.present.ratings.profile import ProfilePage, profile_page, tell_unrated, tournament_name
from atoll.web.api.caller import InPath, TheActor, TheHall, TheViewer
from atoll.web.api.ratings.shapes import (
    LadderJson,
    ProfileJson,
    RatingJson,
    ResultJson,
    TournamentResultJson,
)
from atoll.web.api.shapes import person

router = APIRouter(tags=["Players"])


@router.get("/players/{player}")
async def profile(
    hall: TheHall,
    viewer: TheViewer,
    player: InPath,
    before: Annotated[float | None, Query(allow_inf_nan=False)] = None,
) -> ProfileJson:
    until = sys.float_info.max if before is None else before
    found = await hall.ratings.profile(viewer, player, until)
    return {
        "player": person(found.player),
        "bot": found.bot,
        "owner": found.owner and person(found.owner),
        "bots": [person(one) for one in found.bots],
        "deleted": found.deleted,
        "ratings": [_rating(one) for one in found.ratings],
        "tournaments": [_placing(one) for one in found.tournaments],
        "history": [_result(one) for one in found.history],
    }


@router.get("/players/{player}/page")
async def profile_as_shown(
    hall: TheHall,
    viewer: TheViewer,
    player: InPath,
    before: Annotated[float | None, Query(allow_inf_nan=False)] = None,
) -> ProfilePage:
    """What the caller is told of a player, with up to 50 games from `before` that time."""
    until = sys.float_info.max if before is None else before
    found = await hall.ratings.profile(viewer, player, until, PAGE + 1)
    offers = person_offers(await hall.pairing.relation(viewer, player), viewer)
    return profile_page(found, offers, viewer.id)


@router.get("/me/ladder")
async def ladder(hall: TheHall, actor: TheActor) -> LadderJson:
    found = await hall.ratings.ladder(actor)
    return {"beaten": found.beaten, "next": found.next}


@router.get("/leaderboards/page")
async def leaderboards_as_shown(hall: TheHall, viewer: TheViewer) -> list[Leaderboard]:
    return leaderboards(await hall.ratings.boards(viewer))


@router.get("/leaderboards/{game}")
async def leaderboard(hall: TheHall, game: Game, bots: bool = False) -> list[RatingJson]:
    """Of people, or with `bots` of bot accounts. Provisional ratings come after the others."""
    return [_rating(one) for one in await hall.ratings.leaders(game, bots)]


def _rating(one: Rating) -> RatingJson:
    return {
        "player": {"id": one.player, "name": one.name},
        "game": one.game,
        "rating": one.rating,
        "games": one.games,
        "wins": one.wins,
        "provisional": one.provisional,
    }


def _placing(past: PastTournament) -> TournamentResultJson:
    row = past.row
    return {
        "tournament": row.id if past.linked else None,
        "name": tournament_name(past),
        "at": row.ended or 0,
        "place": row.place or 0,
        "shared": bool(row.shared),
        "players": row.players,
    }


def _result(past: PastGame) -> ResultJson:
    result = past.result
    return {
        "game": result.game,
        "at": result.at,
        "table": result.table_id if past.linked else None,
        "league": result.league_id if past.linked else None,
        "season": result.season,
        "title": past.title,
        "place": result.place,
        "players": result.players,
        "rating": result.rating,
        "unrated": past.unrated and tell_unrated(past.unrated),
    }

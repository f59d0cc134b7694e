"""Routes for looking at finished seasons."""

from fastapi import APIRouter

from atoll.web.api.caller import InPath, TheHall, TheViewer
from atoll.web.api.recaps import encode
from atoll.web.api.recaps.shapes import RecapJson, SeasonTableJson, ShootingJson

router = APIRouter(tags=["Sink'em"])


@router.get("/leagues/{league}/seasons")
async def seasons(hall: TheHall, viewer: TheViewer, league: InPath) -> SeasonTableJson:
    """Every finished season, and the all-time standings."""
    return encode.table(await hall.recaps.table(viewer, league), viewer.id)


@router.get("/leagues/{league}/seasons/{season}")
async def recap(hall: TheHall, viewer: TheViewer, league: InPath, season: InPath) -> RecapJson:
    """Refused with `season_running` until it is over."""
    return encode.recap(await hall.recaps.season(viewer, league, season), viewer.id)


@router.get("/leagues/{league}/seasons/{season}/luck")
async def luck(
    hall: TheHall, viewer: TheViewer, league: InPath, season: InPath
) -> list[ShootingJson]:
    """Each player's luck apart from their aim, in a finished season."""
    return list(map(encode.shooting, await hall.recaps.luck(viewer, league, season)))

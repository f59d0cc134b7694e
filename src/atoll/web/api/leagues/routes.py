"""Routes for looking at Sink'em leagues."""

from random import SystemRandom

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from atoll.commands.answer import ShotJson, shot
from atoll.commands.leagues import Berths, Squares
from atoll.games.sinkem.drill import drill
from atoll.games.sinkem.fleet import Fleet
from atoll.games.sinkem.options import PRESETS
from atoll.games.square import Square
from atoll.present.sinkem.news import describe_unread
from atoll.present.sinkem.page import league_page
from atoll.present.sinkem.words import isolated
from atoll.web.api.caller import (
    InPath,
    InQuery,
    RootInQuery,
    TheActor,
    TheHall,
    TheViewer,
    root_for_others,
)
from atoll.web.api.leagues import encode
from atoll.web.api.leagues.shapes import (
    BattleLinkJson,
    DrillJson,
    FleetJson,
    LeagueCardJson,
    LeagueJson,
    NewsJson,
    OptionsJson,
    ShownLeagueJson,
)
from atoll.web.links import is_local, qr_code
from atoll.web.shared_answers import shared_json

router = APIRouter(tags=["Sink'em"])

_PAGE = 1000
_NEWS, _NEWS_AT_ME = 200, 50


@router.get("/leagues", response_model=list[LeagueCardJson])
async def list_leagues(
    request: Request, hall: TheHall, viewer: TheViewer, after: InQuery = None, most: InQuery = None
) -> Response:
    """The open ones, and those that the caller was invited to, in order of id.

    For a page of them, ask for at `most` so many, `after` the last id of the page before.
    """
    found = await hall.leagues.queries.listing(viewer, after or 0, most)
    return shared_json(request, b"[%s]" % b",".join(map(encode.written_card, found)))


@router.get("/leagues/{league}")
async def league(
    hall: TheHall, viewer: TheViewer, league: InPath, season: InQuery = None, known: str = ""
) -> LeagueJson:
    return encode.league(await hall.leagues.queries.overview(viewer, league, season or None, known))


@router.get("/leagues/{league}/page")
async def shown_league(
    hall: TheHall, viewer: TheViewer, league: InPath, season: InQuery = None, known: str = ""
) -> ShownLeagueJson:
    """The league, with what the caller is told and offered in it."""
    shown = await hall.leagues.queries.overview(viewer, league, season or None, known)
    return {
        "league": encode.league(shown),
        "page": league_page(shown, viewer),
        "latest": None if shown.latest is None else [shot(*one, viewer.id) for one in shown.latest],
    }


@router.get("/leagues/{league}/link")
async def battle_link(
    request: Request,
    hall: TheHall,
    actor: TheActor,
    league: InPath,
    root: RootInQuery = None,
) -> BattleLinkJson:
    """For a battle's host to invite others by. `root` is as for a tournament's link."""
    path = await hall.leagues.battles.link(actor, league)
    root = await root_for_others(request, root)
    picture = await run_in_threadpool(qr_code, root + path)
    return {"link": root + path, "qr_code": picture, "local": is_local(root)}


@router.get("/leagues/{league}/shots")
async def shots(
    hall: TheHall, viewer: TheViewer, league: InPath, season: InQuery = None, since: InQuery = None
) -> list[ShotJson]:
    fired = await hall.leagues.queries.shots(viewer, league, season or None, since or 0, _PAGE)
    return [shot(*one, viewer.id) for one in fired]


@router.get("/leagues/{league}/news")
async def news(hall: TheHall, actor: TheActor, league: InPath, at_me: bool = False) -> NewsJson:
    """With `at_me`, `shots` are only the latest 50 at the caller's zone."""
    unread = await hall.leagues.queries.unread(
        actor, league, at_me, _NEWS_AT_ME if at_me else _NEWS
    )
    return {
        "first_time": unread.first_time,
        "finished_season": unread.finished_season,
        "total": unread.total,
        "shots": [shot(*one, actor.id) for one in unread.shots],
        "at_me": encode.damage(unread.at_me),
        "text": describe_unread(unread, actor.id, isolated),
    }


@router.get("/leagues/{league}/odds/{target}")
async def odds(hall: TheHall, actor: TheActor, league: InPath, target: InPath) -> list[float]:
    """In reading order. The first call takes about 10 seconds, while the captain is compiled."""
    return await hall.leagues.practice.odds(actor, league, target)


@router.get("/sinkem/presets")
async def presets() -> dict[str, OptionsJson]:
    """`original`, `office` and `team`, as options for `create_league`. Add the time zone."""
    return {name: encode.options(preset) for name, preset in PRESETS.items()}


@router.get("/sinkem/random-fleet")
async def random_fleet() -> FleetJson:
    return encode.fleet(Fleet.random(SystemRandom()))


@router.post("/sinkem/fleet")
async def check_fleet(body: Berths) -> FleetJson:
    """The berths come back heading east or south."""
    return encode.fleet(body.fleet())


@router.post("/sinkem/drill")
async def fire_drill(body: Squares) -> DrillJson:
    return encode.drill(drill(map(Square.parse, body.squares)))

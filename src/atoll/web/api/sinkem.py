"""Looking at Sink'em leagues."""

from random import SystemRandom

from fastapi import APIRouter

from atoll.games.refusal import Refusal
from atoll.games.sinkem.drill import drill
from atoll.games.sinkem.fleet import Berth, Fleet
from atoll.games.square import Square
from atoll.store import leagues
from atoll.web.api import requests, shapes, sinkem_views
from atoll.web.api.caller import COSTLY, Anyone, InPath, InQuery, Someone, TheHall

router = APIRouter(tags=["Sink'em"])

_PAGE = 1000
_NEWS, _NEWS_AT_ME = 200, 50


@router.get("/leagues", dependencies=COSTLY)
async def list_leagues(hall: TheHall, player: Anyone) -> list[shapes.LeagueCard]:
    """The open ones, and those that the caller was invited to."""
    return [sinkem_views.card(entry) for entry in await hall.run(hall.harbour.listing, player)]


@router.get("/leagues/{league}")
async def league(
    hall: TheHall, player: Anyone, league: InPath, season: InQuery = None
) -> shapes.League:
    mooring = await hall.run(hall.harbour.enter, league, player)
    hall.stoke(mooring)
    return await hall.run(sinkem_views.league, mooring, player, season)


@router.get("/leagues/{league}/shots")
async def shots(
    hall: TheHall, player: Anyone, league: InPath, season: InQuery = None, since: InQuery = None
) -> list[shapes.Shot]:
    def read() -> list[shapes.Shot]:
        moored = hall.harbour.enter(league, player).league
        with moored.season(season) if season else moored.running() as chosen:
            return sinkem_views.shots(chosen, since or 0, _PAGE)

    return await hall.run(read)


@router.get("/leagues/{league}/news")
async def news(hall: TheHall, player: Someone, league: InPath, at_me: bool = False) -> shapes.News:
    """With `at_me`, `shots` are only the latest 50 at the caller's zone."""
    mark = await hall.read(leagues.bookmark, league, player.id)

    def read() -> shapes.News:
        with hall.harbour.enter(league, player).league.running() as season:
            fired = len(season.shots)
            seen = min(mark.shots, fired) if mark and mark.season >= season.number else 0
            if at_me:
                chosen = [n for n in range(seen, fired) if season.shots[n].target == player.id]
                told = [sinkem_views.shots(season, n, 1)[0] for n in chosen[-_NEWS_AT_ME:]]
            else:
                told = sinkem_views.shots(season, max(seen, fired - _NEWS), _NEWS)
            return {
                "first_time": mark is None,
                "finished_season": mark.season if mark and mark.season < season.number else None,
                "total": fired - seen,
                "shots": told,
            }

    return await hall.run(read)


@router.get("/leagues/{league}/odds/{target}")
async def odds(hall: TheHall, player: Someone, league: InPath, target: InPath) -> list[float]:
    """In reading order. The first call takes about 10 seconds, while the captain is compiled."""

    def weigh() -> list[float]:
        practice = hall.harbour.practice_in(player, league)
        if not (zone := practice.outlook(target).enemy):
            raise Refusal("unknown_player", "That player has no fleet in this season.")
        return practice.odds(zone)

    return await hall.captains(weigh)


@router.get("/sinkem/random-fleet")
async def random_fleet() -> shapes.Fleet:
    return sinkem_views.fleet(Fleet.random(SystemRandom()))


@router.post("/sinkem/fleet")
async def check_fleet(body: requests.Berths) -> shapes.Fleet:
    """The berths come back heading east or south."""
    return sinkem_views.fleet(fleet_of(body))


@router.post("/sinkem/drill")
async def fire_drill(body: requests.Squares) -> shapes.Drill:
    return sinkem_views.drill(drill(map(Square.parse, body.squares)))


def fleet_of(body: requests.Berths) -> Fleet:
    fleet = Fleet()
    for berth in body.berths:
        fleet = fleet.place(Berth(berth.ship, Square.parse(berth.square), berth.heading))
    return fleet

"""Routes for the list of leagues and for an organiser's page, as the caller is told them."""

from dataclasses import replace

from fastapi import APIRouter

from atoll.present.sinkem.listing import LeagueListPage, league_list
from atoll.present.sinkem.organiser import LeagueOrganiserPage, organiser_page
from atoll.web.api.caller import InPath, InQuery, TheActor, TheHall, TheViewer

router = APIRouter(tags=["Sink'em"])


@router.get("/league-list")
async def league_list_page(
    hall: TheHall, viewer: TheViewer, rows: InQuery = None
) -> LeagueListPage:
    """The caller's leagues and the first `rows` open ones, and the form that founds one."""
    return league_list(await hall.leagues.queries.listing(viewer), viewer, rows)


@router.get("/leagues/{league}/organiser")
async def organiser(hall: TheHall, actor: TheActor, league: InPath) -> LeagueOrganiserPage:
    """What the league's organiser is told and offered."""
    hook = await hall.webhooks.status(actor, league)
    seen = await hall.leagues.queries.overview(actor, league)
    page = organiser_page(seen, hook, await hall.languages.of_league(league))
    if not page.options.get("invite_only"):
        return page
    return replace(page, invite_link=await hall.admission.league_link(actor, league))

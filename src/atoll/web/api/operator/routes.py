"""Routes of the operator's page. What changes the hall is a command."""

from collections.abc import Iterator
from importlib.metadata import version
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse
from typing_extensions import TypedDict

from atoll.commands.fields import Body, Text
from atoll.hall.actors import Actor, Operator, signed_in
from atoll.hall.leagues.queries import unknown_league
from atoll.present.languages import LanguageChoice, language_of_hall
from atoll.present.operator.acts import ActRow, act_row
from atoll.present.operator.backups import backup_health
from atoll.present.operator.games import (
    OperatedLeague,
    OperatedRow,
    league_row,
    operated_league,
    tournament_row,
)
from atoll.present.operator.page import OperatorPage, health_lines, operator_page
from atoll.present.operator.players import ManagedPlayers, ModeratedRow, message_row, players_page
from atoll.web.api import caller
from atoll.web.api.accounts.shapes import SignedInJson, me
from atoll.web.api.caller import InPath, TheHall, TheOperator, TheStaff, TheViewer

router = APIRouter(prefix="/operator", tags=["Running the hall"])

_CHUNK = 256 * 1024


class OperatorClaim(Body):
    code: Text
    """From the link that `atoll serve` prints."""
    name: Text | None = None
    """With `password`, for a caller who has no account yet."""
    password: Text = ""


class Confirmation(Body):
    password: Text | None = None
    """The operator's own."""


class BbsCallerJson(TypedDict):
    alias: str
    bbs: str
    plays_as: str


class HallSetupJson(TypedDict):
    name: str
    welcome: str
    language: LanguageChoice
    ntfy_server: str | None
    callers: list[BbsCallerJson]


@router.post("/claim")
async def claim_hall(
    request: Request, response: Response, hall: TheHall, viewer: TheViewer, body: OperatorClaim
) -> SignedInJson:
    """Makes the caller the hall's first operator."""
    if isinstance(viewer, Actor) or body.name is None:
        actor = signed_in(viewer)
        await hall.roles.claim(actor, body.code)
        account = await hall.accounts.account(actor)
    else:
        signed = await hall.roles.claim_as_newcomer(body.code, body.name, body.password)
        account = await caller.sign_browser_in(request, response, signed)
    return {"me": me(account), "token": None}


@router.get("/page")
async def operators_page(hall: TheHall, who: TheStaff) -> OperatorPage:
    health = []
    if isinstance(who, Operator):
        health = health_lines(await hall.moderation.wellbeing(who), version("atoll-games"))
        health.insert(-1, backup_health(await hall.backups.view(who), hall.clock()))
    company_login = bool(await hall.accounts.company.offer(""))
    return operator_page(who, await hall.moderation.waiting_reports(who), health, company_login)


@router.get("/players")
async def managed_players(
    hall: TheHall, who: TheStaff, search: Annotated[str, Query(max_length=100)] = ""
) -> ManagedPlayers:
    return players_page(*await hall.moderation.find_players(who, search), who)


@router.get("/messages")
async def latest_messages(hall: TheHall, who: TheStaff) -> list[ModeratedRow]:
    return [message_row(*one) for one in await hall.moderation.latest_messages(who)]


@router.get("/leagues")
async def operated_leagues(hall: TheHall, who: TheOperator) -> list[OperatedRow]:
    return [league_row(one) for one in await hall.leagues.queries.listing(who)]


@router.get("/leagues/{league}")
async def one_operated_league(hall: TheHall, who: TheOperator, league: InPath) -> OperatedLeague:
    listed = [one for one in await hall.leagues.queries.listing(who) if one.id == league]
    if not listed:
        raise unknown_league(league)
    board, _ = await hall.leagues.queries.scores(who, league)
    return operated_league(listed[0], board, await hall.webhooks.status(who, league), hall.clock())


@router.get("/tournaments")
async def operated_tournaments(hall: TheHall, who: TheOperator) -> list[OperatedRow]:
    return [tournament_row(one) for one in await hall.tournaments.admin.every(who, 100)]


@router.get("/hall")
async def hall_setup(hall: TheHall, who: TheOperator) -> HallSetupJson:
    name, welcome = await hall.settings.read_nameplate()
    callers = await hall.accounts.callers.every(who)
    return {
        "name": name,
        "welcome": welcome,
        "language": language_of_hall(await hall.languages.read_default()),
        "ntfy_server": await hall.reminders.ntfy_server(who),
        "callers": [{"alias": c.alias, "bbs": c.bbs, "plays_as": c.player.name} for c in callers],
    }


@router.get("/record")
async def record_of_acts(
    hall: TheHall, who: TheOperator, last: Annotated[int, Query(ge=1, le=10_000)] = 100
) -> list[ActRow]:
    """Newest first."""
    return [act_row(one) for one in await hall.moderation.latest_acts(who, last)]


@router.post("/download", response_class=StreamingResponse)
async def download_backup(hall: TheHall, who: TheOperator, body: Confirmation) -> Response:
    """A fresh backup, as `atoll admin backup` writes it."""
    backup = await hall.downloads.backup(who, body.password)

    def chunks() -> Iterator[bytes]:
        with backup:
            while chunk := backup.read(_CHUNK):
                yield chunk

    headers = {"Content-Disposition": "attachment", "Cache-Control": "no-store"}
    return StreamingResponse(chunks(), headers=headers, media_type="application/vnd.sqlite3")

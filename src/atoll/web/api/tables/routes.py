"""Routes for looking at Atoms tables."""

from contextlib import suppress

from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse

from atoll.games.atoms.record import format_record
from atoll.games.refusal import Refusal
from atoll.hall.actors import Stranger
from atoll.web.api import caller
from atoll.web.api.caller import TheActor, TheHall, TheViewer
from atoll.web.api.tables import encode
from atoll.web.api.tables.shapes import (
    HintJson,
    LobbyJson,
    ObstacleJson,
    Record,
    ReplayJson,
    TableJson,
)

router = APIRouter(tags=["Atoms"])


@router.get("/lobby")
async def lobby(hall: TheHall, viewer: TheViewer) -> LobbyJson:
    waiting, playing, mine = (
        [encode.card(*listed) for listed in part]
        for part in await hall.tables.queries.lobby(viewer)
    )
    return {"waiting": waiting, "playing": playing, "mine": mine}


@router.get("/tables/{table}")
async def table(request: Request, hall: TheHall, table: str) -> TableJson:
    """The same for everyone. A tournament's player who asks for it has come to their game."""
    viewer = (
        await caller.identify(request)
        if hall.admission.private
        else Stranger(caller.address_of(request))
    )
    shown = await hall.tables.queries.get(viewer, table)
    if shown.table.must_come(2):
        with suppress(Refusal):
            shown = await hall.tables.queries.come_to(await caller.identify(request), table)
    return encode.table(shown)


@router.get("/tables/{table}/obstacle")
async def obstacle(hall: TheHall, actor: TheActor, table: str) -> ObstacleJson:
    """Why the caller can't sit down with this table's players, or have a rematch with them."""
    return {"text": await hall.tables.queries.obstacle(actor, table)}


@router.get("/tables/{table}/replay")
async def replay(hall: TheHall, viewer: TheViewer, table: str) -> ReplayJson:
    return await hall.tables.queries.replay(viewer, table, encode.replay)


@router.get("/tables/{table}/record", responses={200: {"content": {"text/plain": {}}}})
async def record(hall: TheHall, viewer: TheViewer, table: str) -> PlainTextResponse:
    text = format_record(await hall.tables.queries.history(viewer, table))
    saving = {"Content-Disposition": f'attachment; filename="atoms-{table}.txt"'}
    return PlainTextResponse(text, headers=saving)


@router.get("/tables/{table}/hint")
async def hint(hall: TheHall, actor: TheActor, table: str) -> HintJson:
    square, chance = await hall.tables.queries.hint(actor, table)
    return {"square": str(square), "quick": chance is None}


@router.post("/atoms/replay")
async def replay_record(hall: TheHall, viewer: TheViewer, body: Record) -> ReplayJson:
    """Play a record through. Nothing is stored."""
    return await hall.tables.queries.replay_record(viewer, body.record, encode.replay)

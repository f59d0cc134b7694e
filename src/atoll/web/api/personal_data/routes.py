"""Routes for a player's data."""

from typing import Any

from fastapi import APIRouter, Request, Response

from atoll.commands.answer import DoneJson
from atoll.web.api import caller
from atoll.web.api.caller import InPath, InQuery, TheActor, TheHall, TheOperator

router = APIRouter(tags=["Players"])


@router.get("/me/export")
async def export_own_data(hall: TheHall, actor: TheActor) -> dict[str, Any]:
    """All that the hall holds about the caller: lists of rows, by feature and then by title."""
    return await hall.personal_data.export(actor)


@router.delete("/me")
async def delete_own_account(
    request: Request, response: Response, hall: TheHall, actor: TheActor, player: InQuery = None
) -> DoneJson:
    """It can't be undone. With `player`, it is refused unless the caller has that id."""
    await hall.personal_data.delete(actor, player)
    caller.take_cookie(request, response)
    return {"ok": True}


@router.post("/operator/players/{player}/export")
async def export_players_data(hall: TheHall, who: TheOperator, player: InPath) -> dict[str, Any]:
    """As `/me/export`, without the ships of running seasons. It goes into the record of acts."""
    return await hall.personal_data.export_for(who, player)

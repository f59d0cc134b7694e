"""Routes for the daily backups."""

from fastapi import APIRouter

from atoll.commands.answer import DoneJson
from atoll.present.operator.backups import BackupsPage, backups_page
from atoll.web.api.caller import TheHall, TheOperator

router = APIRouter(prefix="/operator/backups", tags=["Running the hall"])


@router.get("")
async def daily_backups(hall: TheHall, who: TheOperator) -> BackupsPage:
    return backups_page(await hall.backups.view(who), hall.clock())


@router.post("")
async def take_backup(hall: TheHall, who: TheOperator) -> DoneJson:
    """Begins the day's backup now. It answers before that is done."""
    await hall.backups.take_now(who)
    return {"ok": True}

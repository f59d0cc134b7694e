"""Routes for the inbox and for reminders. Each change answers with the settings as they now are."""

from typing import cast

from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool

from atoll.commands.answer import DoneJson
from atoll.hall.actors import Actor
from atoll.hall.hall import Hall
from atoll.present.accounts.reminders import reminders_page
from atoll.web.api.caller import InPath, TheActor, TheHall, site_of
from atoll.web.api.notifications import shapes
from atoll.web.api.notifications.shapes import (
    DeviceJson,
    InboxEntryJson,
    NewChoices,
    NewSubscription,
    NewTopic,
    RemindersJson,
)

router = APIRouter(tags=["Notifications"])


@router.get("/me/inbox")
async def inbox(request: Request, hall: TheHall, actor: TheActor) -> list[InboxEntryJson]:
    """What waits for the caller now."""
    return shapes.inbox(await hall.inbox.of(actor), site_of(request))


@router.get("/me/reminders")
async def reminders(request: Request, hall: TheHall, actor: TheActor) -> RemindersJson:
    return await _settings(request, hall, actor)


@router.put("/me/reminders")
async def choose_reminders(
    request: Request, hall: TheHall, actor: TheActor, body: NewChoices
) -> RemindersJson:
    await hall.reminders.choose(actor, body.model_dump(exclude_unset=True))
    return await _settings(request, hall, actor)


@router.post("/me/reminders/push")
async def add_browser(
    request: Request, hall: TheHall, actor: TheActor, body: NewSubscription
) -> RemindersJson:
    await hall.reminders.add_browser(
        actor, body.endpoint, body.p256dh, body.auth, body.label, body.timezone, body.replaces
    )
    return await _settings(request, hall, actor)


@router.post("/me/reminders/ntfy")
async def add_topic(
    request: Request, hall: TheHall, actor: TheActor, body: NewTopic | None = None
) -> RemindersJson:
    """A private topic, in place of any that the caller had."""
    await hall.reminders.add_topic(actor, body.timezone if body else None)
    return await _settings(request, hall, actor)


@router.delete("/me/reminders/devices/{device}")
async def remove_device(
    request: Request, hall: TheHall, actor: TheActor, device: InPath
) -> RemindersJson:
    await hall.reminders.remove_device(actor, device)
    return await _settings(request, hall, actor)


@router.post("/me/reminders/devices/{device}/test")
async def test_device(hall: TheHall, actor: TheActor, device: InPath) -> DoneJson:
    """Sends one now, whatever the hour."""
    await hall.reminders.test(actor, device)
    return {"ok": True}


async def _settings(request: Request, hall: Hall, actor: Actor) -> RemindersJson:
    choices, devices, server = settings = await hall.reminders.settings(actor)
    url = next((one.url for one in devices if one.url), None)
    # The link that the hall gives out, since a phone can't reach a browser's `localhost`.
    link = await hall.settings.link() or str(request.url.replace(path=f"{site_of(request).path}/"))
    qr_code = url and await run_in_threadpool(shapes.ntfy_qr_code, link, url)
    return {
        "kinds": list(choices.kinds),
        "quiet_from": choices.quiet_from,
        "quiet_until": choices.quiet_until,
        "timezone": choices.timezone,
        "devices": [cast(DeviceJson, one._asdict()) for one in devices],
        "push_key": await hall.reminders.push_key(),
        "ntfy_server": server,
        "ntfy_qr_code": qr_code,
        "page": reminders_page(settings),
    }

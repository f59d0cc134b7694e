"""Routes for coming into a private hall, and for the operator to say who may."""

from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool

from atoll.hall.admission.codes import code_of
from atoll.hall.admission.service import HallEntrance
from atoll.present.operator.registration import registration_choices, replace_invitation_action
from atoll.web.api.admission.shapes import (
    EntranceJson,
    HallInvitationJson,
    InvitationJson,
    NewRegistration,
    TypedInvitation,
)
from atoll.web.api.caller import RootInQuery, TheHall, TheOperator, root_for_others
from atoll.web.links import is_local, qr_code

router = APIRouter(tags=["Players"])


@router.post("/invitation")
async def look_up_invitation(hall: TheHall, body: TypedInvitation) -> InvitationJson:
    """What a code is for. Nothing is used up."""
    entry = await hall.admission.look_up(body.code)
    return {
        "kind": entry.kind,
        "code": code_of(entry),
        "path": entry.path,
        "tournament": entry.tournament,
    }


@router.get("/operator/registration")
async def registration(
    request: Request, hall: TheHall, operator: TheOperator, root: RootInQuery = None
) -> EntranceJson:
    """`root` is as for a tournament's link."""
    return await _entrance(request, await hall.admission.entrance(operator), root)


@router.put("/operator/registration")
async def set_registration(
    request: Request, hall: TheHall, operator: TheOperator, body: NewRegistration
) -> EntranceJson:
    """A hall that changes to `invite` gets a new invitation."""
    entrance = await hall.admission.set_registration(operator, body.registration)
    return await _entrance(request, entrance)


@router.post("/operator/registration/invitation")
async def replace_invitation(
    request: Request, hall: TheHall, operator: TheOperator
) -> EntranceJson:
    """Organisers' and projectors' links end with the old one."""
    return await _entrance(request, await hall.admission.replace_invitation(operator))


async def _entrance(
    request: Request, entrance: HallEntrance, root: str | None = None
) -> EntranceJson:
    invitation: HallInvitationJson | None = None
    if entry := entrance.invitation:
        link = await root_for_others(request, root) + entry.path
        invitation = {
            "link": link,
            "code": code_of(entry),
            "qr_code": await run_in_threadpool(qr_code, link),
            "local": is_local(link),
            "replace": replace_invitation_action(),
        }
    return {
        "registration": entrance.registration,
        "choices": registration_choices(entrance),
        "invitation": invitation,
    }

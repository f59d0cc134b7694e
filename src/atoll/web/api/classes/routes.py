"""Routes for classes, for letting a guest back in, and for the hall's switches."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, Request, Response
from starlette.concurrency import run_in_threadpool

from atoll.commands.answer import DoneJson
from atoll.hall.classes.service import NewCard
from atoll.present import classes as present
from atoll.present.classes import ClassesPage, ClassPage, ListPreview, ReturnRow
from atoll.web.api import caller
from atoll.web.api.accounts.shapes import me
from atoll.web.api.caller import InPath, TheActor, TheHall, TheOperator
from atoll.web.api.classes.shapes import (
    AnswerReturn,
    AskedToReturnJson,
    AskToReturn,
    AwaitReturn,
    CardSheetJson,
    CardsWanted,
    MadeClassJson,
    NewClass,
    NewPupils,
    PastedList,
    PupilCardJson,
    ReturnedJson,
    SwitchChange,
    SwitchesJson,
)
from atoll.web.links import is_local, qr_code

router = APIRouter(tags=["Classes"])


async def _root(request: Request, root: caller.RootInQuery = None) -> str:
    return await caller.root_for_others(request, root)


_Id = Annotated[str, Path(pattern="^[0-9a-z]{1,64}$")]
_Root = Annotated[str, Depends(_root)]


@router.get("/classes")
async def own_classes(hall: TheHall, actor: TheActor) -> ClassesPage:
    return present.classes_page(await hall.classes.of(actor))


@router.post("/classes")
async def create_class(hall: TheHall, actor: TheActor, body: NewClass) -> MadeClassJson:
    return {"id": await hall.classes.create(actor, body.name)}


@router.get("/classes/{group}")
async def own_class(hall: TheHall, actor: TheActor, group: _Id) -> ClassPage:
    return present.class_page(await hall.classes.get(actor, group))


@router.delete("/classes/{group}")
async def remove_class(hall: TheHall, actor: TheActor, group: _Id) -> DoneJson:
    """Its cards end. Its pupils' accounts stay."""
    await hall.classes.remove(actor, group)
    return {"ok": True}


@router.post("/classes/{group}/list")
async def read_class_list(
    hall: TheHall, actor: TheActor, group: _Id, body: PastedList
) -> ListPreview:
    """Finds the names in pasted text, and changes nothing."""
    return present.list_preview(*await hall.classes.preview(actor, group, body.text, body.columns))


@router.post("/classes/{group}/pupils")
async def add_pupils(
    request: Request, hall: TheHall, actor: TheActor, group: _Id, root: _Root, body: NewPupils
) -> CardSheetJson:
    """Makes an account and a card for each name that the class doesn't have yet."""
    made = await hall.classes.add(actor, caller.address_of(request), group, body.names)
    return await run_in_threadpool(_sheet, root, made)


@router.delete("/classes/{group}/pupils/{player}")
async def remove_pupil(hall: TheHall, actor: TheActor, group: _Id, player: InPath) -> DoneJson:
    await hall.classes.remove(actor, group, player)
    return {"ok": True}


@router.post("/classes/{group}/cards")
async def replace_cards(
    hall: TheHall, actor: TheActor, group: _Id, root: _Root, body: CardsWanted
) -> CardSheetJson:
    """An old card ends, with every sign-in that came of it."""
    made = await hall.classes.replace_cards(actor, group, body.player)
    return await run_in_threadpool(_sheet, root, made)


@router.post("/session/request")
async def ask_to_return(request: Request, hall: TheHall, body: AskToReturn) -> AskedToReturnJson:
    """Asks a guest's organiser, or else the moderators, to let the caller in as that guest."""
    secret, number, expires = await hall.returns.ask(caller.address_of(request), body.name)
    return {"secret": secret, "number": number, "expires": expires}


@router.post("/session/request/answer")
async def await_return(
    request: Request, response: Response, hall: TheHall, body: AwaitReturn
) -> ReturnedJson:
    """Ask every few seconds, until the request expires. A no is refused as `not_allowed`."""
    await caller.check_cookie(request, None)
    if not (signed := await hall.returns.collect(body.secret)):
        return {"me": None}
    return {"me": me(await caller.sign_browser_in(request, response, signed))}


@router.get("/me/requests")
async def return_requests(hall: TheHall, actor: TheActor) -> list[ReturnRow]:
    """The requests to be let back in that the caller may answer."""
    return [present.return_row(one) for one in await hall.returns.waiting(actor)]


@router.post("/me/requests/{asked}")
async def answer_return(hall: TheHall, actor: TheActor, asked: _Id, body: AnswerReturn) -> DoneJson:
    await hall.returns.answer(actor, asked, body.allow)
    return {"ok": True}


@router.put("/operator/switches")
async def set_switches(hall: TheHall, operator: TheOperator, body: SwitchChange) -> SwitchesJson:
    """`GET /session` says how they stand."""
    chat, free_names = await hall.settings.set_switches(operator, body.chat, body.free_names)
    return {"chat": chat, "free_names": free_names}


def _sheet(root: str, made: list[NewCard]) -> CardSheetJson:
    def card(one: NewCard) -> PupilCardJson:
        link = f"{root}card#{one.scanned}"
        return {
            "player": {"id": one.player, "name": one.name},
            "code": one.code,
            "link": link,
            "qr_code": qr_code(link),
        }

    return {"cards": [card(one) for one in made], "address": f"{root}card", "local": is_local(root)}

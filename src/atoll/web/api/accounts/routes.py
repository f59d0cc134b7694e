"""Routes for accounts."""

from typing import Annotated

from fastapi import APIRouter, Path, Request, Response

from atoll.commands.answer import DoneJson
from atoll.games.refusal import Refusal
from atoll.hall.accounts.credentials import SignedIn
from atoll.hall.accounts.service import SecretKind
from atoll.hall.actors import Actor, Stranger, signed_in
from atoll.language import current_language
from atoll.present.accounts.account import AccountPage, account_page
from atoll.web.api import caller
from atoll.web.api.accounts.shapes import (
    MeJson,
    NewPassword,
    NewToken,
    Redeem,
    SecretJson,
    SessionJson,
    SignedInJson,
    SignIn,
    SignUp,
    TokenJson,
    me,
)
from atoll.web.api.caller import TheActor, TheHall, TheViewer

router = APIRouter(tags=["Players"])

_Digest = Annotated[str, Path(pattern="^[0-9a-f]{64}$")]


@router.get("/session")
async def session(
    request: Request, response: Response, hall: TheHall, viewer: TheViewer
) -> SessionJson:
    if isinstance(viewer, Stranger):
        account = None
    elif caller.token_of(request):
        account = await hall.accounts.account(viewer)
    else:
        account = await caller.give_cookie(request, response, viewer, caller.secret_of(request))
    registration, switches = await hall.admission.registration(), await hall.settings.switches()
    offer = await hall.accounts.company.offer(caller.secret_of(request))
    return {
        "me": me(account) if account else None,
        "company_login": {
            "only": offer.only,
            "unlinked_name": offer.unlinked_name,
            "lapsed": offer.lapsed,
        }
        if offer
        else None,
        "registration_open": registration == "open",
        "registration": registration,
        "projector": await hall.admission.projected(viewer)
        if isinstance(viewer, Stranger)
        else None,
        "chat": switches.chat,
        "free_names": switches.free_names,
        "language": current_language().code,
        "ssh_port": caller.site_of(request).ssh_port,
        "banned": viewer.banned if isinstance(viewer, Stranger) else None,
        "signed_in_elsewhere": isinstance(viewer, Actor)
        and await hall.accounts.signed_in_elsewhere(viewer),
        "now": hall.clock(),
        "epoch": hall.epoch,
    }


@router.post("/players")
async def sign_up(
    request: Request, response: Response, hall: TheHall, body: SignUp
) -> SignedInJson:
    address, kind = caller.address_of(request), _kind(body.token)
    if not body.token and (banned := await caller.check_cookie(request, body.replaces)):
        raise Refusal("banned", banned)
    signed = await hall.accounts.sign_up(address, kind, body.name, body.password, body.invitation)
    return await _let_in(request, response, signed, body.token)


@router.post("/session")
async def sign_in(
    request: Request, response: Response, hall: TheHall, body: SignIn
) -> SignedInJson:
    address, kind = caller.address_of(request), _kind(body.token)
    if not body.token:
        await caller.check_cookie(request, body.replaces)
    signed = await hall.accounts.sign_in(
        address, kind, body.name, body.password, caller.device_of(request)
    )
    return await _let_in(request, response, signed, body.token)


@router.post("/session/code")
async def redeem(request: Request, response: Response, hall: TheHall, body: Redeem) -> SignedInJson:
    await caller.check_cookie(request, body.replaces)
    signed = await hall.accounts.redeem(caller.address_of(request), "session", body.code)
    return await _let_in(request, response, signed, False)


@router.delete("/session")
async def sign_out(
    request: Request, response: Response, hall: TheHall, viewer: TheViewer, for_good: bool = False
) -> DoneJson:
    """Ends this cookie or token. `for_good`, which is for guests, ends all others and codes too."""
    if for_good:
        await hall.accounts.sign_out_for_good(signed_in(viewer))
    elif isinstance(viewer, Actor):
        await hall.accounts.sign_out(viewer, unless_last=caller.from_page(request))
    else:
        await hall.accounts.end_session(caller.secret_of(request))
    caller.take_cookie(request, response)
    return {"ok": True}


@router.get("/me/page")
async def own_page(hall: TheHall, actor: TheActor) -> AccountPage:
    """What the caller is told of their account, and offered."""
    return account_page(await hall.accounts.overview(actor), await hall.pairing.privacy(actor))


@router.put("/me/password")
async def set_password(
    request: Request, response: Response, hall: TheHall, actor: TheActor, body: NewPassword
) -> MeJson:
    """Ends unused codes. Replacing one also signs out other browsers, and SSH without a key."""
    await hall.accounts.set_password(actor, body.password, body.current)
    if not caller.token_of(request):
        await caller.give_cookie(request, response, actor, caller.secret_of(request))
    return me(await hall.accounts.account(actor))


@router.delete("/me/later-sign-ins")
async def end_later_sign_ins(hall: TheHall, actor: TheActor) -> MeJson:
    """Ends the organisers' links that `Me.later_sign_in` tells of, and all that came of them."""
    await hall.accounts.end_later_sign_ins(actor)
    return me(await hall.accounts.account(actor))


@router.post("/me/later-sign-ins/keep")
async def keep_later_sign_ins(hall: TheHall, actor: TheActor) -> MeJson:
    """Says that the caller opened those links, so their sign-ins count as this one does."""
    await hall.accounts.keep_later_sign_ins(actor)
    return me(await hall.accounts.account(actor))


@router.get("/me/tokens")
async def tokens(hall: TheHall, actor: TheActor) -> list[TokenJson]:
    held = await hall.accounts.tokens(actor)
    return [{"id": one.digest, "label": one.label, "created": one.created} for one in held]


@router.post("/me/tokens")
async def new_token(hall: TheHall, actor: TheActor, body: NewToken) -> SecretJson:
    secret = await hall.accounts.new_token(actor, body.label)
    holder = await hall.accounts.identify(secret, "token")
    return {"secret": secret, "id": (holder and holder.credential) or ""}


@router.delete("/me/tokens/{token}")
async def revoke_token(hall: TheHall, actor: TheActor, token: _Digest) -> DoneJson:
    """The codes and tokens that it made end too, with whatever those let in."""
    await hall.accounts.revoke_token(actor, token)
    return {"ok": True}


@router.post("/me/code")
async def new_code(hall: TheHall, actor: TheActor) -> SecretJson:
    """It works once, within ten minutes."""
    secret = await hall.accounts.new_code(actor)
    codes = (await hall.accounts.overview(actor)).codes
    return {"secret": secret, "expires": max(codes, default=0)}


@router.delete("/me/keys/{key}")
async def remove_key(hall: TheHall, actor: TheActor, key: _Digest) -> DoneJson:
    """An SSH key, by its `id` in `AccountPage`."""
    await hall.accounts.keys.remove(actor, key)
    return {"ok": True}


def _kind(token: bool) -> SecretKind:
    return "token" if token else "session"


async def _let_in(
    request: Request, response: Response, signed: SignedIn, token: bool
) -> SignedInJson:
    if token:
        account = await caller.hall_of(request).accounts.account(signed.actor)
    else:
        account = await caller.sign_browser_in(request, response, signed)
    return {"me": me(account), "token": signed.secret if token else None}

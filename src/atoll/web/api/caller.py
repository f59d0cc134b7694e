"""Who is asking."""

import re
import secrets
from dataclasses import replace
from typing import Annotated, cast

from fastapi import Depends, Path, Query, Request, Response
from fastapi.security import HTTPBearer
from starlette.requests import HTTPConnection

from atoll.games.refusal import Refusal
from atoll.hall.accounts.credentials import SignedIn
from atoll.hall.accounts.service import Account
from atoll.hall.actors import Actor, Operator, Staff, Stranger, Viewer, signed_in
from atoll.hall.hall import Hall
from atoll.language import current_reader, gettext
from atoll.web import languages
from atoll.web.links import is_local
from atoll.web.site import Site

_COOKIE_SECONDS = 400 * 86400
"""The most that browsers allow. Each visit starts it again."""
_DEVICE = re.compile(r"[\w-]{22}", re.ASCII)


def hall_of(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.scope["hall"]
    return hall


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.scope["site"]
    return site


async def root_for_others(request: Request, root: str | None = None) -> str:
    """The hall's front page, for a link that goes to another device. `root` is the caller's."""
    site = site_of(request)
    root = root or f"{request.url.scheme}://{request.url.netloc}{site.path}/"
    if site.origin or is_local(root):
        return await hall_of(request).settings.link() or root
    return root


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def token_of(connection: HTTPConnection) -> str:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def secret_of(connection: HTTPConnection) -> str:
    return token_of(connection) or _cookie(connection)[0]


def device_of(connection: HTTPConnection) -> str:
    """A random name for this browser, once a player with a password has used it."""
    return _cookie(connection)[1]


async def identify(connection: HTTPConnection) -> Viewer:
    """A bad token is refused. A stale or banned cookie leaves its browser free to look."""
    if known := getattr(connection.state, "viewer", None):
        return cast(Viewer, known)  # As the gate found them.
    stranger = Stranger(
        address_of(connection), projector=connection.query_params.get("projector", "")[:100]
    )
    if not (secret := secret_of(connection)):
        return stranger
    try:
        actor = await hall_of(connection).accounts.identify(secret, "session", "token")
    except Refusal as refusal:
        if refusal.code not in ("banned", "signed_out") or token_of(connection):
            raise
        return replace(stranger, banned=str(refusal)) if refusal.code == "banned" else stranger
    if actor is None and token_of(connection):
        raise Refusal("signed_out", gettext("That token is wrong, or was revoked."))
    current_reader().prefer(actor.language if actor else None)
    return actor or stranger


async def sign_browser_in(
    request: Request, response: Response, signed: SignedIn, page: str = ""
) -> Account:
    """The new session may give way to the one that it has. `page` is as for `give_cookie`."""
    if (page or from_page(request)) and (earlier := _cookie(request)[0]):
        signed = await hall_of(request).accounts.keep_one_session(earlier, signed)
    return await give_cookie(request, response, *signed, page)


async def give_cookie(
    request: Request, response: Response, actor: Actor, secret: str, page: str = ""
) -> Account:
    """Set or renew this browser's cookie, and note it as one of the player's devices.

    `page` is an address of the hall's, for a request that comes from another site's page.
    """
    accounts, device = hall_of(request).accounts, device_of(request)
    if (account := await accounts.account(actor)).has_password:
        device = device or secrets.token_urlsafe(16)
        await accounts.note_device(actor, device)
    if picked := languages.picked_in(request, hall_of(request)):
        own = account.language or await hall_of(request).languages.adopt(actor, picked.code)
        account = account._replace(language=own)
        give_language_cookie(request, response, "")  # Or the next player here would adopt it too.
    current_reader().prefer(account.language)
    _set_cookie(request, response, secret, device, page)
    return account


def give_language_cookie(request: Request, response: Response, code: str) -> None:
    name, path = languages.cookie_name(hall_of(request)), site_of(request).path or "/"
    seconds = _COOKIE_SECONDS if code else 0
    response.set_cookie(name, code, seconds, path=path, httponly=True, samesite="lax")


def from_page(request: Request) -> bool:
    """A page may be out of date. A program sends no `Origin`, and looks after its own cookies."""
    return "origin" in request.headers and not token_of(request)


async def check_cookie(request: Request, replaces: int | None) -> str | None:
    """Refuse to replace a guest's cookie unawares. Return what to tell a banned player."""
    if not from_page(request):
        return None
    viewer = await identify(request)
    if isinstance(viewer, Stranger):
        return viewer.banned
    await hall_of(request).accounts.check_leaving(viewer, replaces)
    return None


def take_cookie(request: Request, response: Response) -> None:
    """The browser's name stays, and says nothing of who used it."""
    _set_cookie(request, response, "", device_of(request))


def _cookie(connection: HTTPConnection) -> tuple[str, str]:
    """Its secret and its device, either of which may be empty."""
    secret, _, device = connection.cookies.get(_cookie_name(connection), "").partition(".")
    return secret, device if _DEVICE.fullmatch(device) else ""


def _set_cookie(
    request: Request, response: Response, secret: str, device: str, page: str = ""
) -> None:
    value = f"{secret}.{device}" if device else secret
    site = site_of(request)
    page = (
        page or request.headers.get("origin") or request.headers.get("referer") or str(request.url)
    )
    response.set_cookie(
        _cookie_name(request),
        value,
        max_age=_COOKIE_SECONDS if value else 0,
        path=site.path or "/",
        secure=page.startswith("https:"),
        httponly=True,
        samesite="lax",
    )


def _cookie_name(connection: HTTPConnection) -> str:
    # Cookies ignore ports, so two halls on one computer would otherwise share theirs.
    return f"atoll-{hall_of(connection).id}"


async def _hall(request: Request) -> Hall:
    return hall_of(request)


class _Identify(HTTPBearer):
    """OpenAPI lists it as a bearer token. Each further dependency would slow every request."""

    async def __call__(self, request: Request) -> Viewer:  # type: ignore[override]
        return await identify(request)


class _IdentifyPlayer(_Identify):
    async def __call__(self, request: Request) -> Actor:  # type: ignore[override]
        return signed_in(await identify(request))


async def _operator(hall: "TheHall", actor: "TheActor") -> Operator:
    return await hall.roles.operator(actor)


async def _staff(hall: "TheHall", actor: "TheActor") -> Staff:
    return await hall.roles.staff(actor)


TheHall = Annotated[Hall, Depends(_hall)]
TheViewer = Annotated[Viewer, Depends(_Identify(scheme_name="HTTPBearer"))]
TheActor = Annotated[Actor, Depends(_IdentifyPlayer(scheme_name="HTTPBearer"))]
TheOperator = Annotated[Operator, Depends(_operator)]
TheStaff = Annotated[Staff, Depends(_staff)]
InPath = Annotated[int, Path(ge=0, lt=2**31)]
InQuery = Annotated[int | None, Query(ge=0, lt=2**31)]
RootInQuery = Annotated[str | None, Query(max_length=200, pattern=r"^https?://[!-~]+/$")]

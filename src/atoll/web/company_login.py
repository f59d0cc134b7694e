"""A browser's trip to the company's provider and back.

The trip's secrets wait in a cookie that is named by its `state`. So only the browser that began it
can finish it, at any node, and each tab has its own.
"""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from hashlib import sha256

from fastapi import APIRouter, Request, Response
from msgspec import Struct, json

from atoll.games.refusal import Refusal, quote
from atoll.hall.accounts.company_login import Browser
from atoll.hall.accounts.provider import Attempt
from atoll.hall.actors import Actor
from atoll.language import gettext
from atoll.web import pages
from atoll.web.api import caller
from atoll.web.problems import problem_response

CALLBACK = "auth/oidc/callback"

_TRIP_SECONDS = 1800
_MOST_TRIPS = 5
_COOKIE = "atoll-oidc-"
_PAGE = re.compile(r"(?:[\w-]+(?:/[\w-]+)*)?(?:[?#][!-~]*)?", re.ASCII)
_LONGEST_PAGE = 300
_NOT_KEPT = {"Cache-Control": "no-store"}

router = APIRouter(include_in_schema=False)


class _Trip(Struct, array_like=True):
    attempt: Attempt
    next: str
    session: str
    """A digest of the browser's session. One that signs in meanwhile didn't ask to be linked."""
    keep_account: bool
    recovery_code: str


async def begin(
    request: Request, response: Response, page: str, keep_account: bool = False, code: str = ""
) -> str:
    """Put the trip's cookie on `response`, and return the address of the provider's page."""
    site = caller.site_of(request)
    origin = site.origin or str(request.base_url).rstrip("/")
    url, attempt = await caller.hall_of(request).accounts.company.begin(
        caller.address_of(request), f"{origin}{site.path}/{CALLBACK}"
    )
    page = page if len(page) <= _LONGEST_PAGE and _PAGE.fullmatch(page) else ""
    trip = _Trip(attempt, page, _session_digest(request), keep_account, code[:100])
    older = [name for name in request.cookies if name.startswith(_COOKIE)]
    for name in older[:-_MOST_TRIPS]:
        response.delete_cookie(name, site.path or "/")
    response.set_cookie(
        _COOKIE + attempt.state,
        urlsafe_b64encode(json.encode(trip)).decode().rstrip("="),
        max_age=_TRIP_SECONDS,
        path=site.path or "/",
        secure=origin.startswith("https:"),
        httponly=True,
        samesite="lax",
    )
    return url


@router.get("/auth/oidc")
async def leave(request: Request, next: str = "") -> Response:
    response = Response(status_code=303, headers=_NOT_KEPT)
    await pages.speak_to_player(request)
    try:
        response.headers["location"] = await begin(request, response, next)
    except Refusal as refusal:
        return _failure(request, refusal)
    return response


@router.get(f"/{CALLBACK}")
async def come_back(request: Request, state: str = "", code: str = "", error: str = "") -> Response:
    trip, response = _trip(request, state), Response(status_code=303, headers=_NOT_KEPT)
    await pages.speak_to_player(request)
    try:
        _check_answer(code, error)  # Not every provider sends the state with an error.
        if trip:
            await _finish(request, response, trip, code)
        elif not isinstance(await caller.identify(request), Actor):  # Or else it was only Back.
            why = gettext("That sign-in took too long, or was begun in another browser.")
            raise Refusal("bad_code", why)
        response.headers["location"] = f"../../{trip.next if trip else ''}"
    except Refusal as refusal:
        response = _failure(request, refusal)
    if trip:
        response.delete_cookie(_COOKIE + state, caller.site_of(request).path or "/")
    return response


def _check_answer(code: str, error: str) -> None:
    if error == "access_denied":
        raise Refusal("not_allowed", gettext("The company's login didn't let you in."))
    if error or not code:
        why = gettext(
            "The company's login isn't working. Try again, or tell the hall's operator this:"
            " {cause}.",
            cause=quote(error if re.fullmatch(r"[a-z_]{1,40}", error) else "invalid_request"),
        )
        raise Refusal("provider_failed", why)


async def _finish(request: Request, response: Response, trip: _Trip, code: str) -> None:
    secret = caller.secret_of(request) if trip.session == _session_digest(request) else ""
    browser = Browser(caller.address_of(request), secret, trip.keep_account, trip.recovery_code)
    signed = await caller.hall_of(request).accounts.company.finish(browser, trip.attempt, code)
    await caller.sign_browser_in(request, response, signed, page=trip.attempt.redirect_uri)


def _trip(request: Request, state: str) -> _Trip | None:
    try:
        trip = json.decode(urlsafe_b64decode(request.cookies[_COOKIE + state] + "=="), type=_Trip)
    except (KeyError, ValueError):
        return None
    return trip if state.isalnum() and trip.attempt.state == state and trip.attempt.nonce else None


def _session_digest(request: Request) -> str:
    return sha256(f"trip:{caller.secret_of(request)}".encode(errors="replace")).hexdigest()[:32]


def _failure(request: Request, refusal: Refusal) -> Response:
    """A page that says why. `problem` keeps the database's whereabouts out of it."""
    told = problem_response(refusal)
    why = json.decode(told.body)["message"]
    response = pages.sign_in_failed(request, why, told.status_code)
    response.headers.update(_NOT_KEPT)
    return response

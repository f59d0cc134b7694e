"""Keeps strangers out of a private hall. Whatever is not listed here is for its players alone.

It finds out who is asking, so that even a route that doesn't care answers in their language.
"""

import re
from contextlib import suppress
from fnmatch import translate

from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from atoll.games.refusal import Refusal
from atoll.web import pages
from atoll.web.api import caller
from atoll.web.problems import problem_response

PUBLIC = (
    # None of these may give a stranger a name.
    "GET /static/*",
    "GET /static-*",
    "GET /manifest.webmanifest",
    "GET /service-worker.js",
    "GET /healthz",
    "GET /metrics",
    "GET /api/v1/openapi.json",
    "PUT /api/v1/language",
    # The ways to sign in.
    "GET /api/v1/session",
    "POST /api/v1/session",
    "DELETE /api/v1/session",
    "POST /api/v1/session/code",
    "POST /api/v1/session/company",
    "POST /api/v1/players",
    "POST /api/v1/invitation",
    "GET /recover",
    "GET /card",
    "POST /api/v1/session/request",
    "POST /api/v1/session/request/answer",
    "GET /operator",
    "POST /api/v1/operator/claim",
    "GET /auth/oidc",
    "GET /auth/oidc/*",
)
_FOR_A_PROJECTOR = re.compile(r"GET /(?:c/(\w+)/projector|api/v1/tournaments/(\w+)/(?:page|link))")
_PUBLIC = re.compile("|".join(map(translate, PUBLIC)))


def is_public(method: str, path: str) -> bool:
    return bool(_PUBLIC.match(f"{method} {path}"))


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] == "http":
            request, asked = Request(scope), f"{scope['method']} {scope['path']}"
            is_page = asked.startswith("GET ") and not scope["path"].startswith("/api/")
            request.state.public = is_public(scope["method"], scope["path"])
            try:
                if not request.state.public:
                    await _check(request, asked, is_page)
            except Refusal as refusal:
                app = pages.gate(request) if is_page else problem_response(refusal)
        await app(scope, receive, send)


async def _check(request: Request, asked: str, is_page: bool) -> None:
    admission = caller.hall_of(request).admission
    if not admission.private and is_page:
        return  # It doesn't wait for the database.
    if not admission.private and caller.secret_of(request):
        with suppress(Refusal):  # A route that needs the caller will refuse them itself.
            request.state.viewer = await caller.identify(request)
        return
    shown = _FOR_A_PROJECTOR.fullmatch(asked)
    tournament = shown[1] or shown[2] if shown else None
    request.state.viewer = await admission.let_look(await caller.identify(request), tournament)

"""The ASGI application."""

import json
import re
from functools import cache
from threading import Lock
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from pydantic import TypeAdapter
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from atoll.commands.answer import DoneJson
from atoll.games.refusal import Refusal
from atoll.hall.hall import Hall
from atoll.language import speaking_to
from atoll.web import company_login, installable, metrics, pages
from atoll.web.api import commands
from atoll.web.api.accounts import routes as accounts
from atoll.web.api.admission import routes as admission
from atoll.web.api.bot_accounts import routes as bot_accounts
from atoll.web.api.caller import TheHall, site_of
from atoll.web.api.classes import routes as classes
from atoll.web.api.company_login import routes as company
from atoll.web.api.languages import routes as languages
from atoll.web.api.leagues import routes as leagues
from atoll.web.api.notifications import routes as notifications
from atoll.web.api.operator import backups
from atoll.web.api.operator import routes as operator
from atoll.web.api.organising import routes as organising
from atoll.web.api.pairing import routes as pairing
from atoll.web.api.personal_data import routes as personal_data
from atoll.web.api.puzzles import routes as puzzles
from atoll.web.api.ratings import routes as ratings
from atoll.web.api.recaps import routes as recaps
from atoll.web.api.reviews import routes as reviews
from atoll.web.api.shapes import ProblemJson
from atoll.web.api.socket import connection
from atoll.web.api.socket.shapes import AnyFrame, SocketRequest
from atoll.web.api.tables import routes as tables
from atoll.web.api.tournaments import routes as tournaments
from atoll.web.api.webhooks import routes as webhooks
from atoll.web.gate import Gate
from atoll.web.guard import LARGEST_REQUEST, Guard
from atoll.web.languages import reader_of
from atoll.web.problems import malformed, problem_response
from atoll.web.shared_answers import shared_json
from atoll.web.site import Site

API = "/api/v1"
_FEATURES = (
    accounts,
    admission,
    personal_data,
    bot_accounts,
    classes,
    company,
    backups,
    ratings,
    tables,
    pairing,
    tournaments,
    reviews,
    puzzles,
    leagues,
    organising,
    recaps,
    webhooks,
    notifications,
    languages,
    operator,
    commands,
)


class _Application(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """OpenAPI has no words for a socket, so its frames are listed among the schemas."""
        document = super().openapi()
        schemas = document["components"]["schemas"]
        kinds: dict[str, Any] = {"Frame": AnyFrame, "SocketRequest": SocketRequest}
        for name, kind in kinds.items():
            schema = TypeAdapter(kind).json_schema(ref_template="#/components/schemas/{model}")
            for part, definition in schema.pop("$defs").items():
                schemas.setdefault(part, definition)
            schemas[name] = schema
        # The suffix only tells a shape from the hall's own type of that name.
        named: dict[str, Any] = json.loads(
            re.sub(r'(?<=\w)Json(?=[" _])', "", json.dumps(document))
        )
        return named


@cache
def create_app(sub_path: str = "") -> FastAPI:
    """It is slow to build, so it outlasts a restore. Each request brings its `hall` and `site`."""
    app = _Application(
        title="Atoll",
        summary=f"Atoms and Sink'em. The socket at {API}/socket takes SocketRequest, sends Frame.",
        version="1",
        openapi_url=None,
        servers=[{"url": sub_path}] if sub_path else None,
        docs_url=None,  # Both of FastAPI's viewers load scripts from elsewhere.
        redoc_url=None,
        redirect_slashes=False,
        separate_input_output_schemas=False,
        generate_unique_id_function=lambda route: route.name,
    )
    failures: dict[int | str, dict[str, Any]] = {
        status: {"model": ProblemJson, "description": meaning}
        for status, meaning in (("4XX", "Refused"), ("503", "Try again"))
    }
    for feature in _FEATURES:
        app.include_router(feature.router, prefix=API, responses=failures)
    app.include_router(_operations, responses=failures)
    app.include_router(installable.router)
    app.include_router(company_login.router)
    pages.add_pages(app)
    for failure in Refusal, RequestValidationError, HTTPException:
        app.add_exception_handler(failure, _explain)
    app.add_middleware(Gate)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    # For a body of no stated length. The guard refuses the others, in the API's words.
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=LARGEST_REQUEST)
    return app


def create_server(hall: Hall, site: Site) -> ASGIApp:
    """A socket needs none of FastAPI's layers."""
    app = create_app(site.path)

    async def route(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket" or scope["method"] == "GET":
            await hall.turns.wait("requests")  # A round sends a whole crowd to new pages at once.
        scope.update(hall=hall, site=site)
        if scope["type"] == "http":
            await app(scope, receive, send)
        elif scope["path"] == f"{API}/socket":
            await send({"type": "websocket.accept"})
            await connection.begin(HTTPConnection(scope), scope["socket"])

    guarded = Guard(route, site)

    async def in_their_language(scope: Scope, receive: Receive, send: Send) -> None:
        with speaking_to(reader_of(HTTPConnection(scope), hall)):
            await guarded(scope, receive, send)

    return in_their_language


_operations = APIRouter(tags=["Operations"])
_describing = Lock()


@_operations.get(f"{API}/openapi.json", include_in_schema=False)
def describe_api(request: Request) -> Response:
    """In a thread, since the first time takes a second."""
    with _describing:
        return shared_json(request, _description(request.app))


@cache
def _description(app: FastAPI) -> bytes:
    return json.dumps(app.openapi(), separators=(",", ":")).encode()


@_operations.get("/healthz")
async def health(hall: TheHall) -> DoneJson:
    """200 while this process can use the database."""
    hall.heartbeat.check()
    await hall.settings.link()
    return {"ok": True}


@_operations.get("/metrics", include_in_schema=False)
async def show_metrics(request: Request, hall: TheHall) -> Response:
    metrics.check_may_read(request, site_of(request).metrics_from)
    return Response(metrics.exposition(hall), media_type=CONTENT_TYPE_PLAIN_0_0_4)


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        return problem_response(malformed(error.errors()))
    if isinstance(error, HTTPException):
        if error.status_code == 404 and not request.url.path.startswith("/api/"):
            await pages.speak_to_player(request)
            return pages.not_found(request)
        code = {404: "not_found", 413: "too_large"}.get(error.status_code, "bad_request")
        response = problem_response(Refusal(code, f"{error.detail}."), error.status_code)
        response.headers.update(error.headers or {})
        return response
    assert isinstance(error, Refusal)
    return problem_response(error)

"""Refusals, as the API words them."""

from collections.abc import Sequence
from typing import Any

from starlette.responses import JSONResponse

from atoll.games.refusal import Refusal, printable, quote
from atoll.hall.runtime.runtime import log
from atoll.language import gettext
from atoll.web.api.shapes import ProblemJson
from atoll.web.metrics import REFUSALS

_STATUSES = {
    401: ("signed_out", "wrong_password"),
    403: (
        "banned",
        "not_host",
        "not_invited",
        "not_allowed",
        "not_seated",
        "registration_closed",
        "wrong_origin",
        "company_only",
        "blocked",
        "chat_off",
        "muted",
        "last_operator",
    ),
    404: (
        "unknown_table",
        "unknown_league",
        "unknown_player",
        "unknown_season",
        "unknown_token",
        "unknown_device",
        "unknown_tournament",
        "unknown_puzzle",
        "unknown_class",
        "unknown_request",
    ),
    413: ("too_large",),
    429: ("too_fast", "too_many"),
    502: ("provider_failed",),
    503: ("unavailable", "restored", "busy", "damaged"),
}
_STATUS = {code: status for status, codes in _STATUSES.items() for code in codes}


def problem(refusal: Refusal) -> ProblemJson:
    code, message = refusal.code, refusal.message
    if code in ("unavailable", "restored"):
        # The cause names the server's files or addresses, so it is for the log alone.
        log.debug("%s", refusal)
        code = "unavailable"
        message = gettext(
            "The hall can't reach its database just now. Nothing is lost; play resumes soon."
        )
    return {"ok": False, "error": code, "message": message}


def problem_response(refusal: Refusal, status: int | None = None) -> JSONResponse:
    """Whatever is neither listed nor malformed is against the rules just now: 409."""
    status = status or _STATUS.get(refusal.code, 422 if refusal.code.startswith("bad_") else 409)
    headers = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}.get(status)
    REFUSALS.labels(refusal.code).inc()
    return JSONResponse(problem(refusal), status, headers)


def malformed(errors: Sequence[Any]) -> Refusal:
    """From Pydantic's errors, without the input, which may be a password."""
    where = ".".join(str(part) for part in errors[0]["loc"] if part != "body")
    why = printable(errors[0]["msg"][:200]).rstrip(".")
    return Refusal("bad_request", f"{quote(where)}: {why}." if where else f"{why}.")

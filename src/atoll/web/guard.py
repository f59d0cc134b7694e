"""What every request passes first: the sub-path, where it came from, and its size."""

from base64 import b64encode
from hashlib import sha256

from starlette.datastructures import Headers
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from atoll.games.refusal import Refusal, quote
from atoll.web.pages import INLINE_SCRIPT
from atoll.web.problems import problem_response
from atoll.web.site import Site

LARGEST_REQUEST = 16 * 1024
_LONGEST_HOST = 260
"""The longest name that DNS has, and a port. It goes into links and their QR codes."""

_INLINE_HASH = b64encode(sha256(INLINE_SCRIPT.encode()).digest()).decode()
_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'self';"
    f" form-action 'self'; frame-ancestors 'none'; script-src 'self' 'sha256-{_INLINE_HASH}'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers, prefix, app = Headers(scope=scope), self._site.path, self._app
        # A proxy may or may not take the sub-path off. Pages use relative links, so need not know.
        if prefix and scope["path"].startswith(prefix + "/"):
            scope = {**scope, "path": scope["path"].removeprefix(prefix)}
        elif prefix and scope["path"] == prefix and scope["type"] == "http":
            app = RedirectResponse(prefix + "/")
        if scope["type"] == "websocket":
            refused = self._foreign(headers)
            await (send({"type": "websocket.close"}) if refused else app(scope, receive, send))
            return
        if scope["method"] == "HEAD":
            scope = {**scope, "method": "GET"}  # The server still knows, and leaves the body out.
        if scope["method"] != "GET" and self._foreign(headers):
            why = f"A page at {quote(headers.get('origin'))} may not act in this hall."
            advice = "If that is the hall's own address, its operator must give it with '--url'."
            app = problem_response(Refusal("wrong_origin", f"{why} {advice}"))
        elif int(headers.get("content-length", 0)) > LARGEST_REQUEST:
            why = f"A request may have {LARGEST_REQUEST // 1024} KB."
            app = problem_response(Refusal("too_large", why))
        elif len(headers.get("host", "")) > _LONGEST_HOST:
            app = problem_response(Refusal("bad_request", "No host has so long a name."))
        private = [(b"cache-control", b"no-store")] if scope["path"].startswith("/api/") else []

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS, *private]
            await send(message)

        await app(scope, receive, send_with_headers)

    def _foreign(self, headers: Headers) -> bool:
        """Browsers say which page is asking. Programs don't, and carry nobody else's cookie."""
        origin, fetched = headers.get("origin"), headers.get("sec-fetch-site")
        if fetched == "same-origin" or (origin and origin == self._site.origin):
            return False
        if origin is None:
            return fetched not in (None, "none")
        hosts = headers.get("host"), headers.get("x-forwarded-host")
        return origin.partition("://")[2] not in hosts

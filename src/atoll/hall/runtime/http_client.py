"""The one HTTP client, for every request that leaves the hall.

It trusts the system's certificate authorities as well as the public ones that requests brings,
follows no redirect, and gives a try one limit in all. A URL may be a password, so none is quoted.
"""

import ssl
import threading
import time
from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from http import HTTPStatus
from http.cookiejar import DefaultCookiePolicy
from typing import Any, NamedTuple
from urllib.parse import unquote_to_bytes, urlsplit

import requests
from requests.adapters import HTTPAdapter

PATIENCE_SECONDS = 10
_LONGEST_BODY = 65536


class Answer(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: bytes = b""
    """Kept only for a 429, where it may say how long to wait."""


class NoAnswer(NamedTuple):
    why: str


Heard = Answer | NoAnswer
_TOO_SLOW = NoAnswer("it did not answer in time")


def post(
    url: str, body: bytes, headers: Mapping[str, str], patience: float = PATIENCE_SECONDS
) -> Heard:
    """Post once, and block for at most `patience`. A login in the URL is sent as UTF-8."""
    parts = urlsplit(url)
    login, _, host = parts.netloc.rpartition("@")
    if login:
        basic = b64encode(unquote_to_bytes(login)).decode()
        headers = {**headers, "Authorization": f"Basic {basic}"}

    def send() -> None:
        plain = parts._replace(netloc=host).geturl()
        request = _session().prepare_request(requests.Request("POST", plain, headers, data=body))
        settings = _session().merge_environment_settings(plain, {}, True, None, None)
        # Straight to the adapter, since a session reads the whole of a redirect's body.
        with _session().get_adapter(plain).send(request, timeout=patience, **settings) as response:
            _read_body(response, this_try.deadline)  # So that the connection can be used again.

    this_try = _Try(time.monotonic() + patience)
    this_try.run(send)
    return this_try.heard[0]


def through_library(work: Callable[[], object], patience: float) -> tuple[bool, list[Heard]]:
    """Run a library's call that uses requests. Return whether it worked, and what it heard.

    After a 429 or past `patience` it can send nothing more, so it never repeats a post that the
    caller has given up and will try again.
    """
    # Apprise takes no session, and calls `requests.post`, which makes one from this name.
    requests.sessions.HTTPAdapter = _Adapter  # type: ignore[attr-defined]
    this_try = _Try(time.monotonic() + patience)
    return this_try.run(work), this_try.heard


def new_session() -> requests.Session:
    """A session that trusts what the hall trusts, for a caller that reads answers itself."""
    return configure(requests.Session())


def configure(session: requests.Session) -> requests.Session:
    """As `new_session`, for one that a library has made."""
    session.headers["User-Agent"] = "Atoll"
    session.cookies.set_policy(DefaultCookiePolicy(allowed_domains=[]))
    session.auth = lambda request: request  # Or a .netrc file would replace Authorization.
    for scheme in "http://", "https://":
        session.mount(scheme, _Adapter())
    return session


_session = cache(new_session)


@dataclass
class _Try:
    deadline: float
    heard: list[Heard] = field(default_factory=list)
    throttled: bool = False

    def run(self, work: Callable[[], object]) -> bool:
        """In a thread, since a socket's time-out covers neither DNS nor an answer that trickles."""
        results = []

        def run() -> None:
            _current_try.set(self)
            try:
                results.append(work())
            except Exception as error:  # A thread would print it, and its text may hold the URL.
                self.heard.append(NoAnswer(f"the hall could not send it ({type(error).__name__})"))

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        thread.join(self.deadline - time.monotonic())
        if thread.is_alive():
            self.heard.append(_TOO_SLOW)
        return any(results)


_current_try: ContextVar[_Try | None] = ContextVar("current try", default=None)


class _Adapter(HTTPAdapter):
    """Adds the system's authorities, and tells the current try what became of each request."""

    def build_connection_pool_key_attributes(
        self, request: requests.PreparedRequest, verify: Any, cert: Any = None
    ) -> Any:
        host, options = super().build_connection_pool_key_attributes(request, verify, cert)
        if verify and not cert and host["scheme"] == "https":
            options = {**options, "ssl_context": _system_trust()}  # Requests adds its own to it.
        return host, options

    def send(
        self, request: requests.PreparedRequest, *arguments: Any, **options: Any
    ) -> requests.Response:
        if not (this_try := _current_try.get()):
            return super().send(request, *arguments, **options)
        if this_try.throttled or time.monotonic() > this_try.deadline:
            raise requests.ConnectionError("The try is over.")
        try:
            response = super().send(request, *arguments, **options)
        except requests.RequestException as error:
            this_try.heard.append(_explain(error))
            raise
        this_try.heard.append(answer := Answer(response.status_code, response.headers))
        if answer.status == HTTPStatus.TOO_MANY_REQUESTS:
            this_try.throttled = True
            with response:
                this_try.heard[-1] = answer._replace(body=_read_body(response, this_try.deadline))
            raise requests.ConnectionError("The other side asked for time.")
        return response


@cache
def _system_trust() -> ssl.SSLContext:
    return ssl.create_default_context()


def _read_body(response: requests.Response, deadline: float) -> bytes:
    body = b""
    with suppress(Exception):  # The status has come, and it stands whatever becomes of the body.
        while len(body) < _LONGEST_BODY and time.monotonic() < deadline:
            if not (more := response.raw.read1(_LONGEST_BODY, decode_content=True)):
                break
            body += more
    return body


def _explain(error: requests.RequestException) -> NoAnswer:
    """An exception's own text may hold the URL. The system's word for a fault does not."""
    if isinstance(error, requests.Timeout):
        return _TOO_SLOW
    for cause in _causes(error):
        if isinstance(cause, ssl.SSLCertVerificationError):
            return NoAnswer("its certificate is not trusted")
        if isinstance(cause, OSError) and cause.strerror and not isinstance(cause, ssl.SSLError):
            return NoAnswer(str(cause.strerror).lower())
    return NoAnswer("it gave no proper answer")


def _causes(error: BaseException) -> Iterator[BaseException]:
    cause: BaseException | None = error
    while cause := cause and (cause.__cause__ or cause.__context__):
        if not isinstance(cause, requests.RequestException):
            yield cause

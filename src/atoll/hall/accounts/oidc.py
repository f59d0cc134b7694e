"""OpenID Connect's code flow, by Authlib. Each function blocks, for at most ten seconds.

Nothing of the provider's is remembered, so a change of its keys or addresses counts at once.
The causes of failure are for the operator, and stay in English.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import requests
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.base_client import BaseApp, OAuth2Mixin, OpenIDMixin
from authlib.integrations.requests_client import OAuth2Session
from joserfc.errors import JoseError

from atoll.games.refusal import Refusal, printable, quote, quote_path
from atoll.hall.accounts.provider import DISCOVERY, GOOGLE, Attempt, Identity, Provider, is_secure
from atoll.hall.runtime import http_client
from atoll.hall.runtime.runtime import log
from atoll.language import gettext

Outcome = TypeVar("Outcome")

_NAME_CLAIMS = "name", "preferred_username", "given_name", "nickname"
_AUTHLIBS_ADVICE = " If the provider"  # untranslated
"""It follows word of a wrong issuer, and is for programmers."""
_BASIC, _POST = "client_secret_basic", "client_secret_post"


class _SetUpWrongly(Exception):
    """The provider answers, but not so that it can be used."""


class _Session(OAuth2Session):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        super().__init__(default_timeout=http_client.PATIENCE_SECONDS, **options)
        http_client.configure(self)

    def request(self, method: str, url: str, **options: Any) -> Any:
        if not is_secure(str(url)):
            raise _SetUpWrongly(f"its address {quote_path(url)} is not HTTPS")  # untranslated
        return super().request(method, url, **{**options, "allow_redirects": False})


class _Client(OAuth2Mixin, OpenIDMixin, BaseApp):  # type: ignore[misc]
    client_cls = _Session


def begin(provider: Provider, redirect_uri: str) -> tuple[str, Attempt]:
    """Return where to send the browser, and what it must bring back."""

    def work() -> tuple[str, Attempt]:
        hints = {"hd": provider.domain} if provider.domain else {}
        made = _client(provider).create_authorization_url(redirect_uri, **hints)
        if not is_secure(made["url"]):
            raise _SetUpWrongly("its sign-in page is not HTTPS")  # untranslated
        attempt = Attempt(made["state"], made["nonce"], made["code_verifier"], redirect_uri)
        return made["url"], attempt

    return _explaining_failure(work)


def finish(provider: Provider, attempt: Attempt, code: str) -> Identity:
    """Exchange the code for an ID token, and check that."""

    def work() -> dict[str, Any]:
        client = _client(provider)
        token = client.fetch_access_token(
            attempt.redirect_uri,
            grant_type="authorization_code",
            code=code,
            code_verifier=attempt.verifier,
        )
        issuers = [client.server_metadata["issuer"]]
        if provider.issuer == GOOGLE:  # It documents both spellings.
            issuers.append(GOOGLE.removeprefix("https://"))
        claims = client.parse_id_token(token, attempt.nonce, {"iss": {"values": issuers}})
        if not claims or not claims["sub"]:
            raise _SetUpWrongly("it gave no ID token that names anybody")  # untranslated
        if "name" not in claims and "userinfo_endpoint" in client.server_metadata:
            # A provider may keep the name out of the token. It is not worth failing for.
            with suppress(AuthlibBaseError, OSError, ValueError, _SetUpWrongly):
                profile = client.userinfo(token={**token, "userinfo": claims})
                return {**{name: profile.get(name) for name in _NAME_CLAIMS}, **claims}
        return dict(claims)

    claims = _explaining_failure(work)
    if provider.domain and str(claims.get("hd")).lower() != provider.domain:
        why = gettext("This hall is only for accounts of {domain}.", domain=provider.domain)
        raise Refusal("not_allowed", why)
    names = (claims.get(name) for name in _NAME_CLAIMS)
    # A user name is often an e-mail address, which other players have no business knowing.
    return Identity(
        str(claims["sub"]), tuple(one.partition("@")[0] for one in names if isinstance(one, str))
    )


def _client(provider: Provider) -> _Client:
    client = _Client(
        None,
        client_id=provider.client_id,
        client_secret=provider.secret,
        server_metadata_url=provider.issuer + DISCOVERY,
        client_kwargs={"scope": "openid profile", "code_challenge_method": "S256"},  # untranslated
        user_agent="Atoll",
    )
    methods = client.load_server_metadata().get("token_endpoint_auth_methods_supported") or [_BASIC]
    client.client_kwargs["token_endpoint_auth_method"] = _BASIC if _BASIC in methods else _POST
    return client


def _explaining_failure(work: Callable[[], Outcome]) -> Outcome:
    outcomes: list[Outcome] = []
    faults: list[Exception] = []

    def run() -> None:
        try:
            outcomes.append(work())
        except Exception as fault:  # A provider may answer with anything.
            faults.append(fault)

    _, heard = http_client.through_library(run, http_client.PATIENCE_SECONDS)
    if outcomes:
        return outcomes[0]
    cause = printable(_cause(faults[0] if faults else None, heard[-1] if heard else None)[:400])
    log.warning("Company login failed: %s.", cause, extra={"event": "company_login_failed"})
    why = gettext(
        "The company's login isn't working. Try again, or tell the hall's operator this: {cause}.",
        cause=cause,
    )
    raise Refusal("provider_failed", why)


def _cause(fault: Exception | None, last: http_client.Heard | None) -> str:
    if isinstance(last, http_client.NoAnswer):
        return f"the provider can't be reached ({last.why})"  # untranslated
    if isinstance(fault, _SetUpWrongly):
        return str(fault)
    if isinstance(fault, AuthlibBaseError | JoseError):
        if fault.error in ("invalid_client", "unauthorized_client"):
            return "the provider refuses '--oidc-client-id' or ATOLL_OIDC_SECRET"  # untranslated
        detail = (fault.description or "").partition(_AUTHLIBS_ADVICE)[0].rstrip(".")
        return f"{quote(fault.error)} ({detail})" if detail else quote(fault.error)
    if last and last.status != requests.codes.ok:
        return f"the provider says HTTP {last.status}; check '--oidc-issuer'"  # untranslated
    return "the provider's answer is not OpenID Connect; check '--oidc-issuer'"  # untranslated

"""The company's OpenID Connect provider: its settings, and what it says of a person."""

from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from atoll.games.refusal import Refusal, quote_path
from atoll.language import gettext

GOOGLE = "https://accounts.google.com"
DISCOVERY = "/.well-known/openid-configuration"


@dataclass(frozen=True)
class Provider:
    issuer: str
    """With no slash at its end."""
    client_id: str
    secret: str = field(repr=False)
    domain: str | None = None
    """The Google Workspace domain that a person must belong to."""

    @classmethod
    def at(cls, issuer: str, client_id: str, secret: str, domain: str | None = None) -> "Provider":
        """From what the operator typed, which may be the address of the discovery document."""
        address = issuer.strip().rstrip("/").removesuffix(DISCOVERY)
        if not is_secure(address) or "?" in address or "#" in address:
            why = gettext(
                "The issuer {issuer} is not like https://login.example.org. Only one on this"
                " computer may use http://.",
                issuer=quote_path(issuer),
            )
            raise Refusal("bad_url", why)
        domain = (domain or "").strip().lstrip("@").lower() or None
        if address == GOOGLE and not domain:
            why = gettext(
                "Anybody can have a Google account, so name your organisation's '--oidc-domain'."
            )
            raise Refusal("bad_usage", why)
        return cls(address, client_id.strip(), secret.strip(), domain)


class Identity(NamedTuple):
    subject: str
    """With the issuer, it is what an account belongs to."""
    names: tuple[str, ...] = ()
    """What a new player might be called, best first."""


class Attempt(NamedTuple):
    """The secrets of one sign-in. The browser keeps them while it is away at the provider."""

    state: str
    nonce: str
    verifier: str
    redirect_uri: str


def is_secure(url: str) -> bool:
    """Whether a secret may be sent there: by HTTPS, or without leaving this computer."""
    try:
        parts = urlsplit(url)
        if not parts.hostname or parts.username or parts.port == 0:
            return False
        return parts.scheme == "https" or (
            parts.scheme == "http"
            and (parts.hostname == "localhost" or ip_address(parts.hostname).is_loopback)
        )
    except ValueError:
        return False

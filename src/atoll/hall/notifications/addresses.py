"""Which service a webhook's URL belongs to. The URL is a password, so nothing here quotes it."""

import re
from contextlib import suppress
from typing import Literal
from urllib.parse import SplitResult, urlsplit
from urllib.parse import quote as percent_encode

from atoll.games.refusal import Refusal, quote
from atoll.language import gettext

_BRANDS = {
    "discord": "Discord",  # untranslated
    "slack": "Slack",  # untranslated
    "teams": "Teams",  # untranslated
    "google-chat": "Google Chat",  # untranslated
    "ntfy": "ntfy",
}
ChatService = Literal["discord", "slack", "teams", "google-chat", "ntfy", "apprise"]

_QUERY = r"\?[\w%=&/.~+-]+"
_OWN_URLS = {
    "discord": (
        r"(?:ptb\.|canary\.)?discord(?:app)?\.com",
        r"/api(?:/v\d+)?/webhooks/\d+/[\w-]+/?(?:\?(?:&?(?:thread_id|wait)=\w+){1,2})?",
    ),
    "slack": (r"hooks\.slack\.com", r"/services(?:/\w+){3}/?"),
    "teams": (
        r"(?:[a-z0-9-]+\.)+(?:logic\.azure|api\.powerplatform)\.com",
        rf"(?:/[\w-]+)*/workflows/[\w-]+/triggers/[\w-]+/paths/invoke/?{_QUERY}",
    ),
    "google-chat": (r"chat\.googleapis\.com", rf"/v1/spaces/[\w-]+/messages{_QUERY}"),
}
"""Each one's hosts, and the rest of a webhook's URL there."""
_DOMAINS = {"discord.com": "discord", "discordapp.com": "discord", "slack.com": "slack"}
_LONGEST_URL = 2000
_LOGIN = re.compile(r"^([a-z][a-z0-9]*://)([^/?#:]*:[^/?]*)@", re.IGNORECASE)


def service_label(service: str) -> str:
    return _BRANDS.get(service) or gettext("a service that the operator chose")


def service_for_organiser(url: str) -> str:
    """The whole URL must match, so that no parser can find another host, port or login in it."""
    for service, (host, rest) in _OWN_URLS.items():
        pattern = rf"(?i:https://{host})(?::443)?{rest}"
        if len(url) <= _LONGEST_URL and re.fullmatch(pattern, url, re.ASCII):
            return service
    why = gettext(
        "That is not a webhook's URL from Slack, Discord, Teams or Google Chat. Paste all of it,"
        " from https:// on. The hall's operator can set one for another service."
    )
    raise Refusal("bad_url", why)


def service_for_operator(url: str, named: str | None = None) -> str:
    """Whether Apprise knows a URL is for Apprise to say."""
    scheme = re.match(r"([a-z][a-z0-9]*)://", url.lower())
    if scheme and (named == "apprise" or not (named or scheme[1] in ("http", "https"))):
        return "apprise"
    if not (parts := web_address(url)):
        raise bad_url(
            url, gettext("That is not a webhook's URL, which is like https://HOST/SECRET.")
        )
    host = parts.hostname or ""
    if named:
        return named
    if host.startswith("ntfy."):
        return "ntfy"
    for service, (hosts, _) in _OWN_URLS.items():
        if re.fullmatch(hosts, host):
            return service
    if found := _DOMAINS.get(".".join(host.split(".")[-2:])):
        return found
    why = gettext(
        "Can't tell what {host} is. Add --service discord, slack, teams, google-chat or"
        " ntfy, or give an Apprise URL such as mmosts://HOST/TOKEN.",
        host=quote(host),
    )
    raise Refusal("bad_url", why)


def public_part(service: str, url: str) -> str:
    """In an Apprise URL even the host may be a token.

    >>> public_part("ntfy", "https://me:secret@ntfy.example:8443/topic?auth=secret")
    'https://ntfy.example:8443/...'
    >>> public_part("apprise", "tgram://123:secret/456")
    'tgram://...'
    """
    if service == "apprise":
        return f"{url.partition(':')[0]}://..."
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}/..."


def with_login_encoded(url: str) -> str:
    """The URL with its USER:PASSWORD, which may be typed as it is, made fit for a URL.

    >>> with_login_encoded("https://me:gr\u00fcn#1@ntfy.example/topic")
    'https://me:gr%C3%BCn%231@ntfy.example/topic'
    >>> with_login_encoded("matrixs://me:a#b+c@matrix.example/#room")
    'matrixs://me:a%23b+c@matrix.example/#room'
    """

    def encoded(found: re.Match[str]) -> str:
        if found[1].lower() not in ("http://", "https://"):  # Apprise reads all else as typed.
            return found[0].replace("#", "%23")
        return f"{found[1]}{percent_encode(found[2], ':%', errors='surrogateescape')}@"

    return _LOGIN.sub(encoded, url)


def web_address(url: str) -> SplitResult | None:
    """The parts of an HTTP or HTTPS URL that the operator typed, or None if it is not one."""
    with suppress(ValueError):
        parts = urlsplit(url := with_login_encoded(url))
        plain = url.isascii() and url.isprintable() and " " not in url
        if plain and parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts
    return None


def bad_url(url: str, why: str) -> Refusal:
    """The refusal of a URL, which blames its password where that is the likely cause."""
    if re.match(r"https?://[^/?]*:[^/?]*[/?].*@", url):
        why = gettext("The password in that URL has a / or a ? in it. Write them as %2F and %3F.")
    return Refusal("bad_url", why)

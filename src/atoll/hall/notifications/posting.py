"""One try at a post to a league's channel. The URL is a password, so nothing here quotes it.

A webhook's own URL is posted to directly. Apprise knows Discord and Slack only at their own hosts,
and takes options from a query, one of which reads a file.
"""

import logging
import re
from collections.abc import Callable
from importlib.metadata import version
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from atoll.games.refusal import Refusal
from atoll.hall.notifications.answers import judge
from atoll.hall.notifications.channel_post import ChannelPost, for_any_service, request_body
from atoll.hall.runtime import http_client
from atoll.hall.runtime.http_client import PATIENCE_SECONDS
from atoll.hall.runtime.outbox import Delivery
from atoll.language import gettext

if TYPE_CHECKING:
    from apprise import Apprise, NotifyBase

_LONGEST_THROUGH_APPRISE = 3500


def send(
    to: str, service: str, url: str, post: ChannelPost, patience: float = PATIENCE_SECONDS
) -> Delivery:
    if service == "apprise":
        # Apprise loads its services first, and Matrix takes several requests.
        return _through_apprise(to, url, post, 3 * patience)
    content_type, body = request_body(service, post)
    headers = {"Content-Type": content_type}
    if service == "discord":
        headers["User-Agent"] = f"DiscordBot (atoll, {version('atoll-games')})"
        url = discord_url(url)
    return judge(to, http_client.post(url, body, headers, patience))


def check_apprise_url(url: str) -> None:
    if len(_apprise(url)) != 1:
        why = gettext(
            "That is neither a webhook's URL, like https://HOST/SECRET, nor one of Apprise's."
        )
        raise Refusal("bad_url", why)


def discord_url(url: str) -> str:
    """Where to post for a Discord webhook's URL.

    A URL as Discord gives it out names no version, and gets one that counts waits in milliseconds.
    Without `wait`, Discord answers before it knows whether the post was saved.
    """
    parts = urlsplit(url)
    if re.search(r"(^|\.)discord(app)?\.com$", parts.hostname or ""):
        parts = parts._replace(path=re.sub(r"^/api(/v\d+)?/", "/api/v10/", parts.path))
    others = [pair for pair in parts.query.split("&") if pair and not pair.startswith("wait=")]
    return parts._replace(query="&".join([*others, "wait=true"])).geturl()


def _through_apprise(to: str, url: str, post: ChannelPost, patience: float) -> Delivery:
    def notify() -> object:
        apprise = _apprise(url)
        service = apprise[0]
        if service.service_name == "ntfy" and service.user and service.password:
            # Apprise has requests send a login as Latin-1, and ntfy reads it as UTF-8.
            service.user = service.user.encode().decode("latin-1")
            service.password = service.password.encode().decode("latin-1")
        return apprise.notify(_fitted(post, service), body_format="text")

    delivered, heard = http_client.through_library(notify, patience)
    if delivered:
        return Delivery(to)
    # One failure leads to others: when a Matrix login fails, Apprise tries to register.
    deliveries = [judge(to, one) for one in heard]
    passing = [one for one in deliveries if one.trouble and not one.final]
    if passing:
        return max(passing, key=lambda one: one.retry_after)
    if deliveries and deliveries[-1].trouble:
        return deliveries[-1]
    return Delivery(to, "Apprise could not deliver it")  # untranslated: stored, and logged.


def _fitted(post: ChannelPost, service: "NotifyBase") -> str:
    """The text, short enough for the service even once Apprise has made HTML or Markdown of it."""
    from apprise.conversion import convert_between

    limit = service.body_maxlen if service.body_maxlen > 0 else _LONGEST_THROUGH_APPRISE
    most, form = min(limit, _LONGEST_THROUGH_APPRISE), service.resolve_format("text")
    convert: Callable[[str, str, str], str] = convert_between
    while len(convert("text", form, text := for_any_service(post, most))) > limit:
        most = most * 9 // 10
    return text


def _apprise(url: str) -> "Apprise":
    from apprise import Apprise, AppriseAsset

    for name in "apprise", "urllib3":  # Their warnings may quote a URL.
        logging.getLogger(name).propagate = False
    asset = AppriseAsset(app_id="Atoll", app_desc="Atoll", image_url_mask="", http_redirects=False)
    return Apprise(url, asset=asset)

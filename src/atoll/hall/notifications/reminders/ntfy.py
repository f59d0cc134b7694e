"""Reminders through the ntfy server that the operator names. A topic's name is its password."""

import secrets
from urllib.parse import urlsplit

from msgspec import json

from atoll.hall.notifications import addresses
from atoll.hall.notifications.reminders.reminder import Notice
from atoll.hall.runtime.outbox import Delivery
from atoll.language import gettext


def check_server(url: str) -> str:
    """Return the URL as it is stored."""
    parts = addresses.web_address(url)
    if not parts or parts.path not in ("", "/") or parts.query or parts.fragment:
        why = gettext("That is not an ntfy server's URL, which is like https://ntfy.sh.")
        raise addresses.bad_url(url, why)
    return parts.geturl().rstrip("/")


def public_part(server: str) -> str:
    """
    >>> public_part("https://atoll:secret@ntfy.example:8443")
    'https://ntfy.example:8443'
    """
    parts = urlsplit(server)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"


def new_topic() -> str:
    return f"atoll-{secrets.token_hex(12)}"


def send(server: str, topic: str, notice: Notice, link: str) -> Delivery:
    from atoll.hall.notifications.answers import judge
    from atoll.hall.runtime import http_client

    message = {"topic": topic, "title": notice.title, "message": notice.text}
    message |= {"click": link + notice.path} if link else {}
    headers = {"Content-Type": "application/json"}
    return judge("ntfy", http_client.post(server, json.encode(message), headers))

"""Web push: RFC 8030, encrypted by RFC 8291 and signed by RFC 8292."""

import json
import re
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from functools import lru_cache
from urllib.parse import urlsplit

from cachetools import TTLCache, cached
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid

from atoll.games.refusal import Refusal
from atoll.hall.notifications.reminders.reminder import Notice
from atoll.hall.runtime.outbox import Delivery
from atoll.language import gettext
from atoll.store.reminders import Device

ENDPOINT = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.notify\.windows\.com|[a-z0-9-]+\.push\.apple\.com)/[!-~]{1,2000}"
)
"""The push services of Chrome and Chromium, Firefox, Edge and Safari."""

GONE = 404, 410
"""A push service's answers for a subscription that has ended."""
_SLOW_DOWN = (406,)
"""Edge's service answers this where the others answer 429."""

_TOKEN_SECONDS = 12 * 3600
"""A day is the most, by the service's own clock."""
_PRIVATE_NAME = re.compile(
    r"[^.]*|.*\.(\d+|arpa|corp|example|home|internal|intranet|invalid|lan|local|localdomain"
    r"|localhost|private|test)"
)
"""An IP address, or a name that means nothing on the internet."""
_NO_CONTACT = "https://example.com"


def new_key() -> str:
    vapid = Vapid()
    vapid.generate_keys()
    return str(vapid.private_pem().decode())


def public_key(private: str) -> str:
    """As a browser's `applicationServerKey`."""
    point = _vapid(private).public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return _base64(point)


def check_subscription(endpoint: str, p256dh: str, auth: str) -> str:
    """Return its keys, as they are stored."""
    if not ENDPOINT.fullmatch(endpoint):
        raise Refusal(
            "bad_endpoint", gettext("That is not the push service of a browser that Atoll knows.")
        )
    with suppress(ValueError):
        point, secret = (urlsafe_b64decode(key + "==") for key in (p256dh, auth))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        if (len(point), len(secret)) == (65, 16):
            return f"{_base64(point)} {_base64(secret)}"
    raise Refusal("bad_keys", gettext("Those are not a push subscription's keys."))


def send(device: Device, notice: Notice, key: str, link: str) -> tuple[Delivery, int | None]:
    """Also return the answer's status, if there was one. `link` is the hall's own."""
    from pywebpush import WebPusher

    from atoll.hall.notifications.answers import judge
    from atoll.hall.runtime import http_client

    p256dh, auth = device.keys.split()
    subscription = {"endpoint": device.address, "keys": {"p256dh": p256dh, "auth": auth}}
    shown = {"title": notice.title, "text": notice.text, "path": notice.path, "tag": notice.topic}
    body = WebPusher(subscription).encode(json.dumps(shown).encode(), "aes128gcm")["body"]
    service = urlsplit(device.address)
    token = _token(key, f"{service.scheme}://{service.netloc}", contact(link))
    headers = {
        "Authorization": token,  # untranslated
        "Content-Encoding": "aes128gcm",
        "TTL": str(max(1, int(notice.seconds))),
        "Topic": notice.topic,  # untranslated
        "Urgency": "high" if notice.urgent else "normal",  # untranslated
    }
    heard = http_client.post(device.address, body, headers)
    status = heard.status if isinstance(heard, http_client.Answer) else None
    return judge("a browser", heard, _SLOW_DOWN), status


def contact(link: str) -> str:
    """Where a push service can find the operator. Apple refuses a push that names a private host.

    >>> contact("https://hall.example.org:8443/games/"), contact("https://pi.local/")
    ('https://hall.example.org', 'https://example.com')
    """
    host = (urlsplit(link).hostname or "").rstrip(".")
    return _NO_CONTACT if ":" in host or _PRIVATE_NAME.fullmatch(host) else f"https://{host}"


@cached(TTLCache(64, _TOKEN_SECONDS / 2, time.time), condition=threading.Condition())
def _token(key: str, service: str, contact: str) -> str:
    """One token serves many pushes, since Apple asks for no more than one an hour."""
    claims = {"aud": service, "sub": contact, "exp": int(time.time()) + _TOKEN_SECONDS}
    return str(_vapid(key).sign(claims)["Authorization"])  # untranslated


@lru_cache(maxsize=2)
def _vapid(private: str) -> Vapid:
    vapid = Vapid.from_pem(private.encode())
    vapid.conf["no-strict"] = True  # Its own check of `sub` refuses some names that are valid.
    return vapid


def _base64(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")

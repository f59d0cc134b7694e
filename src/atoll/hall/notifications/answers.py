"""What each answer to a post means for trying again."""

import time
from collections.abc import Collection
from contextlib import suppress
from email.utils import parsedate_to_datetime

from msgspec import DecodeError, Struct, json

from atoll.hall.runtime.http_client import Answer, Heard, NoAnswer
from atoll.hall.runtime.outbox import Delivery

_WORTH_RETRYING = 408, 425, 429


class _Throttled(Struct):
    """The body of a 429, from a service that says there how long to wait."""

    retry_after: float = 0
    """Discord's."""
    retry_after_ms: float = 0
    """Matrix's."""
    parameters: "_Throttled | None" = None
    """Telegram has its `retry_after` in here."""


def judge(to: str, heard: Heard, also_worth_retrying: Collection[int] = ()) -> Delivery:
    if isinstance(heard, NoAnswer):
        return Delivery(to, heard.why)
    if 200 <= heard.status < 300:
        return Delivery(to)
    final = heard.status < 500 and heard.status not in (*_WORTH_RETRYING, *also_worth_retrying)
    wait = _wait_in_body(heard) or _wait_in_header(heard)
    why = f"it answered HTTP {heard.status}"  # untranslated: it is stored, and logged.
    return Delivery(to, why, final, wait if wait > 0 else 0)


def _wait_in_body(answer: Answer) -> float:
    """It counts before the header, which Discord may give in milliseconds."""
    try:
        said = json.decode(answer.body, type=_Throttled)
    except (DecodeError, RecursionError):
        return 0
    return (said.parameters or said).retry_after or said.retry_after_ms / 1000


def _wait_in_header(answer: Answer) -> float:
    """`Retry-After` is a number of seconds, or a date."""
    value = answer.headers.get("Retry-After", "")
    with suppress(ValueError):
        return float(value)
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(value).timestamp() - time.time()
    return 0

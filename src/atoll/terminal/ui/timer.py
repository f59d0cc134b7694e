"""Times that run on a screen."""

import math

from atoll.language import gettext
from atoll.present.parts import Timer


def countdown(seconds: float) -> str:
    minutes, rest = divmod(max(0, math.ceil(seconds)), 60)
    hours = minutes // 60
    if hours >= 24:
        return gettext("{days}d {hours}h", days=hours // 24, hours=hours % 24)
    if hours:
        return gettext("{hours}h {minutes}m", hours=hours, minutes=minutes % 60)
    return f"{minutes}:{rest:02}"


def running(timer: Timer, now: float) -> str:
    """A presenter's sentence, with its time as it is `now`."""
    seconds = now - timer.at if timer.counts_up else timer.at - now
    return f"{timer.before}{countdown(seconds)}{timer.after}"

"""What a league is when nobody has said otherwise."""

import os
import time
from datetime import datetime
from zoneinfo import ZoneInfo

from atoll.games.refusal import Refusal
from atoll.games.sinkem.options import Options
from atoll.language import gettext

MAIN = "main"
"""The league that makes itself on first use."""

_HALF_YEAR = 182 * 86400


def computer_timezone() -> str:
    """Its name, or UTC where it has none that we know."""
    import tzlocal

    try:
        name = tzlocal.get_localzone_name() or "UTC"
        Options(timezone=name).check()
    except (LookupError, ValueError, OSError, Refusal):
        return "UTC"
    # tzlocal passes over a TZ such as JST-9, and names the system's zone, which is not in force.
    overridden = os.environ.get("TZ", name).lstrip(":") != name and not _keeps_local_time(name)
    return "UTC" if overridden else name


def timezone_notice(league: str, timezone: str) -> str | None:
    """What to say of a league that has UTC only because this computer's zone has no name."""
    if timezone != "UTC" or _keeps_local_time("UTC") or computer_timezone() != "UTC":
        return None
    name = f'"{league}"' if " " in league else league
    return gettext(
        "Atoll can't name this computer's time zone, so the league {name} took UTC: its day "
        "turns at midnight UTC. To change that, run this with your own zone: "
        "atoll admin league set {name} --timezone Europe/Oslo",
        name=name,
    )


def _keeps_local_time(name: str) -> bool:
    """In both summer and winter."""
    return all(
        datetime.fromtimestamp(moment, ZoneInfo(name)).timetuple()[:5] == time.localtime(moment)[:5]
        for moment in (int(time.time()), int(time.time()) + _HALF_YEAR)
    )

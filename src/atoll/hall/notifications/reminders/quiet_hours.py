"""When a player's quiet hours begin and end. Moments are Unix seconds."""

from datetime import datetime
from zoneinfo import ZoneInfo

from atoll.store.reminders import ReminderChoices

_QUARTER_HOUR = 900
"""Every zone's hours begin, and its clocks change, on a quarter hour of UTC. Stepping by that needs
no local time to be converted back, which may not exist or may come twice."""
_TIME_TO_FIRE = 3600


def quiet_until(choices: ReminderChoices, now: float) -> float | None:
    """When the quiet hours end, if these are they. It is always later than `now`."""
    if not _is_quiet(choices, now):
        return None
    moment = now - now % _QUARTER_HOUR
    while _is_quiet(choices, moment):
        moment += _QUARTER_HOUR
    return moment


def time_to_tell_of_shots(choices: ReminderChoices, day_ends: float, day_length: float) -> float:
    """When a third of the day is left, or an hour before quiet hours that would leave no time."""
    usual = day_ends - day_length / 3
    wakes = quiet_until(choices, usual)
    if wakes is None or day_ends - wakes >= _TIME_TO_FIRE:
        return usual
    quiet_begins = usual - usual % _QUARTER_HOUR
    while _is_quiet(choices, quiet_begins - _QUARTER_HOUR):
        quiet_begins -= _QUARTER_HOUR
    return quiet_begins - _TIME_TO_FIRE


def _is_quiet(choices: ReminderChoices, moment: float) -> bool:
    hour = datetime.fromtimestamp(moment, ZoneInfo(choices.timezone)).hour
    return (hour - choices.quiet_from) % 24 < (choices.quiet_until - choices.quiet_from) % 24

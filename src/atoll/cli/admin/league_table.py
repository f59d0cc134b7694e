"""`atoll admin league list`."""

import json
import sys

from msgspec import to_builtins
from rich.console import Console
from rich.table import Table
from rich.text import Text

from atoll.games.sinkem.calendar import Calendar
from atoll.games.sinkem.options import WEEKDAYS, Options
from atoll.hall.leagues.views import LeagueSummary
from atoll.language import ngettext
from atoll.terminal.ui.encodings import as_printed


def print_leagues(leagues: list[LeagueSummary], as_json: bool) -> None:
    if as_json:
        print(json.dumps(to_builtins({"leagues": leagues}), separators=(",", ":")))
        return
    table = Table(box=None, pad_edge=False)
    table.add_column("League", no_wrap=True)
    for heading in "Season", "Fleets", "Afloat":
        table.add_column(heading, justify="right", no_wrap=True)
    table.add_column("State", no_wrap=True)
    table.add_column("Options", overflow="fold")
    for one in leagues:
        bots = ngettext("{count} bot", "{count} bots", one.bots)
        options = describe(one.options) + (f", {bots}" if one.bots else "")
        day = f", day {one.season_day} of {one.options.season_days}" if one.season_day else ""
        row = one.name, one.season, one.fleets, one.afloat, one.state + day, options
        table.add_row(*(Text(as_printed(str(cell), sys.stdout.encoding)) for cell in row))
    console = Console()
    if not console.is_terminal:
        console.width = 1000
    console.print(table)


def describe(options: Options) -> str:
    """For the operator, with dates as they are typed."""
    day = f"every {options.day_minutes} min" if options.day_minutes else "a day"
    parts = [f"{options.shots} shots {day}", options.timezone]
    if len(options.weekdays) < len(WEEKDAYS):
        parts.append(" ".join(WEEKDAYS[day] for day in options.weekdays))
    parts += [f"zone cap {options.zone_cap}"] if options.zone_cap else []
    days = options.season_days
    parts += ["refits"] if options.refit else []
    parts += [ngettext("seasons of {count} day", "seasons of {count} days", days)] if days else []
    if options.start:
        calendar = Calendar(options, 0)
        first = calendar.local(calendar.next_play(0)).date()
        moved = first != options.start and calendar.plays_from(0)
        parts.append(f"from {options.start}" + (f" (first playing day {first})" if moved else ""))
    parts += [f"until {options.end}"] if options.end else []
    return ", ".join([*parts, *["invite only"] * options.invite_only])

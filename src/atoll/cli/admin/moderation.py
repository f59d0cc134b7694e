"""`atoll admin record` and `reports`."""

import sys
import time
from typing import TYPE_CHECKING

import click

from atoll.cli.admin.running import with_hall

if TYPE_CHECKING:
    from atoll.hall.actors import Operator
    from atoll.hall.hall import Hall


@click.command()
@click.option("--last", type=click.IntRange(1, 10**6), default=30, help="How many. Default: 30.")
@with_hall
async def record(hall: "Hall", operator: "Operator", last: int) -> str:
    """Show what operators and moderators have done, from the page or from here."""
    from atoll.present.operator.acts import act_row

    rows = map(act_row, reversed(await hall.moderation.latest_acts(operator, last)))
    lines = [f"{_when(one.at)}  {one.by}: {one.text}" for one in rows]
    return _printable(lines) or "Nothing has been done yet."


@click.command()
@with_hall
async def reports(hall: "Hall", operator: "Operator") -> str:
    """Show the names and messages that players have reported."""
    lines = []
    for about, message, reporters, at in await hall.moderation.waiting_reports(operator):
        what = f"message {message.id}, {message.text}" if message else "the name"
        lines.append(f"{_when(at)}  {about.player.name}: {what} (by {', '.join(reporters)})")
    return _printable(lines) or "No report is waiting."


def _when(at: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(at))


def _printable(lines: list[str]) -> str:
    from atoll.terminal.ui.encodings import as_printed

    return as_printed("\n".join(lines), sys.stdout.encoding)

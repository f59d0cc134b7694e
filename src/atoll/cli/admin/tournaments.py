"""`atoll admin tournament`."""

import sys
from typing import TYPE_CHECKING

import click

from atoll.cli import options
from atoll.cli.admin.running import with_hall
from atoll.games.refusal import quote

if TYPE_CHECKING:
    from atoll.hall.actors import Operator
    from atoll.hall.hall import Hall


@click.group()
@options.db
def tournament() -> None:
    """Manage the tournaments that players organise."""


@tournament.command("list")
@with_hall
async def list_tournaments(hall: "Hall", operator: "Operator") -> str:
    """Show every tournament, unfinished ones first."""
    from atoll.language import ngettext
    from atoll.terminal.ui.encodings import as_printed

    lines = []
    for shown in await hall.tournaments.admin.every(operator):
        stage = f"round {len(shown.rounds)} of {shown.planned_rounds}"
        about = [
            {"waiting": "not started", "playing": stage, "over": "over"}[shown.state],
            *(["paused"] if shown.paused else []),
            *(["listed"] if shown.plan.public and not shown.over else []),
            ngettext("{count} player", "{count} players", len(shown.standings)),
            f"organised by {shown.organiser.name}",
        ]
        lines.append(f"{shown.id.upper()}  {shown.plan.name}: {', '.join(about)}")
    return as_printed("\n".join(lines), sys.stdout.encoding) or "There are no tournaments."


@tournament.command()
@click.argument("code")
@with_hall
async def end(hall: "Hall", operator: "Operator", code: str) -> str:
    """Make the standings final. Games that are not over are stopped."""
    return f"The tournament {quote(await hall.tournaments.admin.end(operator, code))} is over."


@tournament.command()
@click.argument("code")
@with_hall
async def remove(hall: "Hall", operator: "Operator", code: str) -> str:
    """End a tournament, and delete its name and standings. Finished games and ratings stay."""
    name = await hall.tournaments.admin.remove(operator, code)
    return f"The tournament {quote(name)} is removed."

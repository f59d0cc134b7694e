"""`atoll admin language`."""

from typing import TYPE_CHECKING

import click

from atoll.cli.admin.running import with_hall_or_new
from atoll.language import NAMES

if TYPE_CHECKING:
    from atoll.hall.actors import Operator
    from atoll.hall.hall import Hall


@click.command()
@click.argument("code", type=click.Choice(list(NAMES), case_sensitive=False), required=False)
@click.option("--league", metavar="NAME", help="That of this league's posts and bulletin.")
@with_hall_or_new
async def language(hall: "Hall", operator: "Operator", code: str | None, league: str | None) -> str:
    """Set the hall's default language, or with no code, show it."""
    if league is None:
        if code:
            await hall.languages.set_default(operator, code)
        return f"The hall's language is {NAMES[(await hall.languages.read_default()).code]}."
    found = await hall.leagues.queries.find(operator, league)
    if code:
        await hall.languages.set_for_league(operator, found.id, code)
    name = NAMES[(await hall.languages.of_league(found.id)).code]
    return f"The posts and bulletin of {found.name} are in {name}."

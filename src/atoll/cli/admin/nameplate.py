"""`atoll admin hall`."""

from typing import TYPE_CHECKING

import click

from atoll.cli.admin.running import with_hall_or_new

if TYPE_CHECKING:
    from atoll.hall.actors import Operator
    from atoll.hall.hall import Hall


@click.command("hall")
@click.option("--name", metavar="NAME", help="Up to 30 characters.")
@click.option("--welcome", metavar="TEXT", help="Up to 200 characters, shown as plain text.")
@click.option("--clear", is_flag=True, help="Take away whichever of the two is not given.")
@with_hall_or_new
async def nameplate(
    hall: "Hall", operator: "Operator", name: str | None, welcome: str | None, clear: bool
) -> str:
    """Give the hall a name and a welcome, which every way in shows.

    With no option, show them.
    """
    if clear:
        name, welcome = name or "", welcome or ""
    if name is None and welcome is None:
        plate = await hall.settings.read_nameplate()
    else:
        plate = await hall.settings.set_nameplate(operator, name, welcome)
    return f"Name: {plate.name or '(none)'}\nWelcome: {plate.welcome or '(none)'}"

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


@click.command("switches")
@click.option("--chat/--no-chat", default=None, help="Messages at tables and on leagues' walls.")
@click.option(
    "--free-names/--no-free-names", default=None, help="Off, the hall names each newcomer."
)
@with_hall_or_new
async def switches(
    hall: "Hall", operator: "Operator", chat: bool | None, free_names: bool | None
) -> str:
    """Turn chat, or the free choice of names, on or off for the whole hall.

    With no option, show how they stand.
    """
    now = await hall.settings.set_switches(operator, chat, free_names)
    return f"Chat: {'on' if now.chat else 'off'}\nFree names: {'on' if now.free_names else 'off'}"

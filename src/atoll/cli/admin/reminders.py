"""`atoll admin ntfy`."""

import sys
from typing import TYPE_CHECKING

import click

from atoll.cli.admin.running import with_hall_or_new

if TYPE_CHECKING:
    from atoll.hall.actors import Operator
    from atoll.hall.hall import Hall


@click.command()
@click.argument("url", required=False)
@with_hall_or_new
async def ntfy(hall: "Hall", operator: "Operator", url: str | None) -> str:
    """Name the ntfy server that players may get reminders from, such as https://ntfy.sh.

    With no URL, show it. With off, stop. With -, read the URL from standard input, which keeps a
    USER:PASSWORD@ in it out of the shell's history.
    """
    if url is not None:
        url = (sys.stdin.readline(4096) if url == "-" else url).strip()
        await hall.reminders.set_ntfy_server(operator, None if url.lower() == "off" else url)
    if server := await hall.reminders.ntfy_server(operator):
        return f"Players can get reminders through {server}, from their Account page."
    return "No ntfy server is named. Give one, as in 'atoll admin ntfy https://ntfy.sh'."

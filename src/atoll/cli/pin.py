"""`atoll pin`."""

import click

from atoll.cli import options
from atoll.local.data import LocalData, login_name


@click.command()
@options.name
@options.db
@click.pass_obj
def pin(local_data: LocalData, name: str | None) -> None:
    """Set or remove the PIN that guards your name on this computer."""
    import asyncio

    from atoll.terminal.local.entering import change_pin_in_lines
    from atoll.terminal.local.line_mode import in_their_language

    with in_their_language():
        asyncio.run(change_pin_in_lines(local_data, login_name() if name is None else name))

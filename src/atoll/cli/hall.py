"""`atoll hall`."""

import click

from atoll.cli import options
from atoll.games.names import clean_name
from atoll.local.data import LocalData


@click.command()
@options.name
@options.db
@options.text
@options.json
@click.pass_obj
def hall(local_data: LocalData, name: str | None, text: bool, json: bool) -> None:
    """Enter the hall in line mode: the inbox, challenges, tables and tournaments."""
    from atoll.terminal.local import line_mode

    options.at_most_one(text=text, json=json)
    line_mode.whole_hall(
        local_data, local_data.last_name if name is None else clean_name(name), json
    )

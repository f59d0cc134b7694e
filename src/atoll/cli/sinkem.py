"""`atoll sinkem`, and Sink'em's part of the home screen."""

from random import SystemRandom

import click

from atoll.cli import options
from atoll.cli.computer import Computer, login_name
from atoll.games.names import clean_name


@click.command()
@options.name
@click.option("--league", metavar="NAME", default="main", help="The league to play in.")
@options.db
@options.text
@options.json
@click.pass_obj
def sinkem(computer: Computer, name: str | None, league: str, text: bool, json: bool) -> None:
    """Play Sink'em in a league on this computer."""
    options.at_most_one(text=text, json=json)
    name = None if name is None else clean_name(name)
    if text or json:
        from atoll.cli.line_mode import talk
        from atoll.terminal.sinkem.lines import SinkemLines

        visit = computer.visit(league, name or login_name())
        talk(SinkemLines(visit, SystemRandom()), json, visit.leave)
    else:
        from atoll.cli.sinkem_screens import SinkemScreens
        from atoll.terminal.console import run_on_console

        try:
            run_on_console(lambda session: SinkemScreens(session, computer).league(league, name))
        finally:
            computer.keep_settings()

"""`atoll sinkem`."""

import click

from atoll.cli import options
from atoll.games.names import clean_name
from atoll.games.refusal import Refusal
from atoll.language import speaking_to
from atoll.local.data import LocalData, login_name


@click.command()
@options.name
@click.option("--league", metavar="NAME", help="The league to play in. Default: main.")
@click.option("--practice", is_flag=True, help="Play bots, in a league of your own.")
@click.option("--level", type=int, metavar="N", help="The bots' level in practice, 1 to 3.")
@options.db
@options.text
@options.json
@click.pass_obj
def sinkem(
    local_data: LocalData,
    name: str | None,
    league: str | None,
    practice: bool,
    level: int | None,
    text: bool,
    json: bool,
) -> None:
    """Play Sink'em in a league on this computer."""
    options.at_most_one(text=text, json=json)
    options.at_most_one(practice=practice, league=league is not None)
    if level is not None and not practice:
        raise Refusal("bad_usage", "'--level' goes with '--practice'.")
    league = "main" if league is None else league
    name = None if name is None else clean_name(name)
    if text or json:
        from atoll.terminal.local import line_mode

        if practice:
            line_mode.sinkem_practice(local_data, name or login_name(), level, json)
        else:
            line_mode.sinkem_league(local_data, league, name or login_name(), json)
    else:
        from atoll.terminal.local.sinkem import SinkemScreens
        from atoll.terminal.ui.console import run_on_console

        try:
            with speaking_to(local_data.reader()):
                if practice:
                    run_on_console(lambda s: SinkemScreens(s, local_data).practice(name, level))
                else:
                    run_on_console(lambda s: SinkemScreens(s, local_data).league(league, name))
        finally:
            local_data.keep_settings()

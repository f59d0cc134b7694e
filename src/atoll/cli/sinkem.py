"""`atoll sinkem`, and Sink'em's part of the home screen."""

from random import SystemRandom

import click

from atoll.cli import options
from atoll.cli.computer import Computer, login_name
from atoll.games.names import clean_name
from atoll.games.refusal import Refusal


@click.command()
@options.name
@click.option("--league", metavar="NAME", help="The league to play in. At first, main.")
@click.option("--practice", is_flag=True, help="Play bots, in a league of your own.")
@click.option("--level", type=int, metavar="N", help="The bots' level in practice, 1 to 3.")
@options.db
@options.text
@options.json
@click.pass_obj
def sinkem(
    computer: Computer,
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
    if practice and (text or json):
        _practice_in_lines(computer, name or login_name(), level, json)
    elif text or json:
        _league_in_lines(computer, league, name or login_name(), json)
    else:
        from atoll.cli.sinkem_screens import SinkemScreens
        from atoll.terminal.console import run_on_console

        try:
            if practice:
                run_on_console(lambda s: SinkemScreens(s, computer).practice(name, level))
            else:
                run_on_console(lambda s: SinkemScreens(s, computer).league(league, name))
        finally:
            computer.keep_settings()


def _league_in_lines(computer: Computer, league: str, name: str, as_json: bool) -> None:
    from atoll.cli.line_mode import talk
    from atoll.hall.bot_captains import Stoker
    from atoll.terminal.sinkem.lines import SinkemLines

    visit = computer.visit(league, name)
    stoker = Stoker(visit.league)
    talk(SinkemLines(visit, SystemRandom()), as_json, visit.leave)
    # A script's visit may be over in a moment, and be the only one today.
    stoker.finish()


def _practice_in_lines(computer: Computer, name: str, level: int | None, as_json: bool) -> None:
    from atoll.cli.line_mode import talk
    from atoll.hall.players import local_player
    from atoll.hall.practice import Practice
    from atoll.terminal.sinkem.practice_lines import PracticeLines

    def notify(message: str) -> None:
        if not as_json:
            print(message, flush=True)

    database = computer.database()
    practice = Practice.open(database, local_player(database, name), level)
    talk(PracticeLines(practice, SystemRandom(), notify), as_json, practice.leave)

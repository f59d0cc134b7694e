"""`atoll` itself, `atoll atoms` and `atoll replay`."""

from pathlib import Path

import click

from atoll.bots.atoms.bot import check_level
from atoll.cli import options
from atoll.cli.admin import admin
from atoll.cli.bots import arena, engine, hall_bot
from atoll.cli.door import door
from atoll.cli.hall import hall
from atoll.cli.options import PATH, at_most_one
from atoll.cli.pin import pin
from atoll.cli.puzzles import puzzles
from atoll.cli.serve import serve
from atoll.cli.sinkem import sinkem
from atoll.games.atoms.board import STANDARD, Size
from atoll.games.atoms.history import History
from atoll.games.names import clean_name
from atoll.games.refusal import Refusal, quote_path
from atoll.local.data import LocalData, login_name


class _LevelOrCommand(click.ParamType[int | str]):
    name = "integer or command"

    def convert(self, value: str, param: object, ctx: object) -> int | str:
        try:
            return int(value)
        except ValueError:
            return value


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="atoll-games", message="atoll %(version)s")
@options.db
@click.pass_context
def app(context: click.Context) -> None:
    """A game hall for Atoms and Sink'em. With no command, opens the home screen."""
    if context.invoked_subcommand is None:
        from atoll.terminal.local.screens import Screens

        Screens.run(context.obj, None, lambda screens: screens.home())


for command in admin, arena, door, engine, hall, hall_bot, pin, puzzles, serve, sinkem:
    app.add_command(command)


@app.command()
@click.argument("file", required=False, type=PATH)
@click.option("--local", "-L", is_flag=True, help="Play at one keyboard.")
@click.option(
    "--bot",
    type=_LevelOrCommand(),
    metavar="LEVEL",
    help="Play the computer at level 1 to 6, or your own bot: a command in quotes.",
)
@click.option("--seat", type=int, default=1, metavar="N", help="Your seat against the computer.")
@click.option("--players", type=int, metavar="N", help="How many at one keyboard, 2 to 6.")
@click.option("--board", metavar="9x6", help="Rows by columns.")
@click.option("--resume", is_flag=True, help="Go on with the last game at this keyboard.")
@options.name
@options.pace
@click.option("--check", is_flag=True, help="Run on two computers: does FILE's locking work?")
@click.option("--wait", type=click.IntRange(1), default=30, help="Seconds that --check waits.")
@options.text
@options.json
@click.pass_obj
def atoms(
    local_data: LocalData,
    file: Path | None,
    local: bool,
    bot: int | str | None,
    seat: int,
    players: int | None,
    board: str | None,
    resume: bool,
    name: str | None,
    pace: str | None,
    check: bool,
    wait: int,
    text: bool,
    json: bool,
) -> None:
    """Play Atoms: at one keyboard, or with up to six players on one shared FILE."""
    at_most_one(text=text, json=json)
    at_most_one(resume=resume, players=players is not None)
    at_most_one(resume=resume, board=board is not None)
    level = check_level(bot) if isinstance(bot, int) else None
    command = bot if isinstance(bot, str) else None
    at_most_one(resume=resume, bot=level is not None)
    size = None if board is None else Size.parse(board)
    name = None if name is None else clean_name(name)
    here = {
        "-L": local or None,
        "--resume": resume or None,
        "--players": players,
        "--bot COMMAND": command,
    }
    if file and (flag := next((flag for flag, value in here.items() if value is not None), None)):
        why = f"'{flag}' is for one keyboard, not the file {quote_path(file)}."
        raise Refusal("bad_usage", why)
    if check:
        from atoll.cli.share_check import check_file

        raise SystemExit(check_file(file, wait, json))
    new = History.new(2 if players is None else players, size or STANDARD)
    new = new.against(level, seat) if level else new
    game = local_data.games.resume() if resume else local_data.games.begin(new)
    if command is not None:
        from atoll.bots.process import BotProcess, BotProgram

        program = BotProcess(BotProgram.parse("atoms", command))
        click.get_current_context().call_on_close(program.close)
        game.seat_program(program, seat)
    if text or json:
        from atoll.terminal.local import line_mode

        if file:
            line_mode.atoms_on_file(file, size, name or login_name(), level, json)
        else:
            line_mode.atoms_here(game, json)
        return
    from atoll.terminal.local.screens import Screens

    if file:
        Screens.run(
            local_data, pace, lambda screens: screens.atoms_on_file(file, size, name, level)
        )
    else:
        offer = not (resume or players or size or bot)
        Screens.run(local_data, pace, lambda screens: screens.atoms_here(game, offer))


@app.command()
@click.argument("record", type=PATH)
@click.option("--review", is_flag=True, help="Have the engine find the turning points.")
@options.pace
@click.option("--text", is_flag=True, help="Tell the whole game in sentences.")
@click.option("--json", is_flag=True, help="Print the last position as JSON.")
@click.pass_obj
def replay(
    local_data: LocalData, record: Path, review: bool, pace: str | None, text: bool, json: bool
) -> None:
    """Step through a record of an Atoms game."""
    from atoll.store.records import read_record

    at_most_one(text=text, json=json)
    history = read_record(record)
    if text or json:
        from atoll.terminal.local import line_mode

        (line_mode.review if review else line_mode.replay)(history, json)
    else:
        from atoll.terminal.local.screens import Screens

        Screens.run(
            local_data,
            pace,
            lambda screens: (
                screens.review(history) if review else screens.replay(history, record.name)
            ),
        )

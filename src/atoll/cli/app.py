"""The commands that players use."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Exit, Option, Typer

from atoll.cli import admin
from atoll.cli.computer import Computer, login_name
from atoll.cli.options import Db, Json, Name, PaceOption, Text, at_most_one
from atoll.games.atoms.board import STANDARD, Size
from atoll.games.atoms.history import History
from atoll.games.names import clean_name
from atoll.games.refusal import Refusal, quote_path

app = Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.add_typer(admin.app, name="admin")


@app.callback(invoke_without_command=True)
def home(
    context: Context,
    db: Db = None,
    version: Annotated[bool, Option("--version", help="Print the version.")] = False,
) -> None:
    """A game hall for Atoms and Sink'em. With no command, opens the home screen."""
    context.obj = Computer(db)
    if version:
        from importlib import metadata

        print(f"atoll {metadata.version('atoll-games')}")
        raise Exit
    if context.invoked_subcommand is None:
        from atoll.cli.screens import Screens

        Screens.run(context.obj, None, lambda screens: screens.home())


@app.command()
def atoms(
    context: Context,
    file: Annotated[Path | None, Argument(help="A file that all players can reach.")] = None,
    local: Annotated[bool, Option("--local", "-L", help="Play at one keyboard.")] = False,
    players: Annotated[int | None, Option(help="How many at one keyboard, 2 to 6.")] = None,
    board: Annotated[str | None, Option(metavar="9x6", help="Rows by columns.")] = None,
    resume: Annotated[bool, Option("--resume", help="Go on with the last local game.")] = False,
    name: Name = None,
    pace: PaceOption = None,
    check: Annotated[
        bool, Option("--check", help="Run on two computers at once: does FILE's locking work?")
    ] = False,
    wait: Annotated[int, Option(min=1, help="Seconds that --check waits for the other.")] = 30,
    text: Text = False,
    json: Json = False,
) -> None:
    """Play Atoms: at one keyboard, or with up to six players on one shared FILE."""
    computer: Computer = context.obj
    at_most_one(text=text, json=json)
    at_most_one(resume=resume, players=players is not None)
    at_most_one(resume=resume, board=board is not None)
    size = None if board is None else Size.parse(board)
    name = None if name is None else clean_name(name)
    if file and (local or resume or players is not None):
        flag = "-L" if local else "--resume" if resume else "--players"
        raise Refusal(
            "bad_usage", f"'{flag}' is for one keyboard, not the file {quote_path(file)}."
        )
    if check:
        from atoll.cli.check import check_file

        raise Exit(check_file(file, wait, json))
    new = History.new(2 if players is None else players, size or STANDARD)
    game = computer.games.resume() if resume else computer.games.begin(new)
    if text or json:
        from atoll.cli import line_mode

        if file:
            line_mode.atoms_on_file(file, size, name or login_name(), json)
        else:
            line_mode.atoms_here(game, json)
        return
    from atoll.cli.screens import Screens

    if file:
        Screens.run(computer, pace, lambda screens: screens.atoms_on_file(file, size, name))
    else:
        offer = not (resume or players or size)
        Screens.run(computer, pace, lambda screens: screens.atoms_here(game, offer))


@app.command()
def sinkem(
    context: Context,
    name: Name = None,
    league: Annotated[str, Option(metavar="NAME", help="The league to play in.")] = "main",
    db: Db = None,
    text: Text = False,
    json: Json = False,
) -> None:
    """Play Sink'em in a league on this computer."""
    computer = Computer(db or context.obj.database_url)
    at_most_one(text=text, json=json)
    name = None if name is None else clean_name(name)
    if text or json:
        from atoll.cli import line_mode

        line_mode.sinkem(computer.visit(league, name or login_name()), json)
    else:
        from atoll.cli.screens import Screens

        Screens.run(computer, None, lambda screens: screens.sinkem(league, name))


@app.command()
def replay(
    context: Context,
    record: Annotated[Path, Argument(help="An Atoms record.")],
    pace: PaceOption = None,
    text: Annotated[bool, Option("--text", help="Tell the whole game in sentences.")] = False,
    json: Annotated[bool, Option("--json", help="Print the last position as JSON.")] = False,
) -> None:
    """Step through a record of an Atoms game."""
    from atoll.store.records import read_record

    at_most_one(text=text, json=json)
    history = read_record(record)
    if text or json:
        from atoll.cli import line_mode

        line_mode.replay(history, json)
    else:
        from atoll.cli.screens import Screens

        Screens.run(context.obj, pace, lambda screens: screens.replay(history, record.name))

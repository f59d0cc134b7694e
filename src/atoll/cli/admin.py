"""`atoll admin`: the host's commands."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Context, Option, Typer

from atoll.cli.options import Db

if TYPE_CHECKING:
    from atoll.hall.host import Host

app = Typer(help="Run the leagues on this computer.")
league = Typer(help="Create and run Sink'em leagues.")
app.add_typer(league, name="league")

LeagueName = Annotated[str, Argument(metavar="LEAGUE")]
PlayerName = Annotated[str, Argument(metavar="PLAYER")]


def _word(metavar: str, help: str) -> Any:
    return Option(metavar=metavar, help=help)


Preset = Annotated[str | None, _word("NAME", "office: weekdays, and 10 shots a day at one zone.")]
Timezone = Annotated[str | None, _word("ZONE", "Such as Europe/Oslo. At first, this computer's.")]
Shots = Annotated[int | None, _word("N", "Shots a day. At first, 5.")]
DayMinutes = Annotated[str | None, _word("N", "A day of N minutes, for a quick game.")]
Start = Annotated[str | None, _word("DATE", "The first day of shooting, as 2027-03-01.")]
End = Annotated[str | None, _word("DATE", "The last day of the season.")]
Weekdays = Annotated[str | None, _word("DAYS", "Playing days: mon-fri, or mon,wed, or all.")]
ZoneCap = Annotated[str | None, _word("N", "The most shots that one zone takes in a day.")]
InviteOnly = Annotated[bool | None, Option("--invite-only/--open", help="Who may enter a fleet.")]


@app.callback()
@league.callback()
def choose_database(context: Context, db: Db = None) -> None:
    context.obj.database_url = db or context.obj.database_url


@league.command("create", help="Make a league.")
@league.command("set", help="Change a league's options, at once. The value none unsets one.")
def configure(
    context: Context,
    name: LeagueName,
    preset: Preset = None,
    timezone: Timezone = None,
    shots: Shots = None,
    day_minutes: DayMinutes = None,
    start: Start = None,
    end: End = None,
    weekdays: Weekdays = None,
    zone_cap: ZoneCap = None,
    invite_only: InviteOnly = None,
    db: Db = None,
) -> None:
    from atoll.cli.league_options import describe, with_typed
    from atoll.games.sinkem.options import Options
    from atoll.hall.league import League, computer_timezone

    typed = {k: v for k, v in context.params.items() if k in Options.__struct_fields__}
    if context.info_name == "create":
        options = with_typed(Options(timezone=computer_timezone()), preset, typed)
        made = League.create(context.obj.database(db), name, options)
        print(f"Created the league {made.name}: {describe(options)}.")
    else:
        options = _host(context, name, db).change(lambda old: with_typed(old, preset, typed))
        print(f"The league now has {describe(options)}.")


@league.command("list")
def list_leagues(
    context: Context,
    json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
    db: Db = None,
) -> None:
    """Show every league."""
    from atoll.cli.league_table import print_leagues
    from atoll.hall.host import Host
    from atoll.hall.league import League, league_names

    database = context.obj.database(db)
    print_leagues([Host(League.open(database, n)).summary() for n in league_names(database)], json)


@league.command()
def pause(context: Context, name: LeagueName, db: Db = None) -> None:
    """Stop all shooting until it is resumed."""
    _host(context, name, db).pause()
    print("Paused. 'atoll admin league resume' lets play go on.")


@league.command()
def resume(context: Context, name: LeagueName, db: Db = None) -> None:
    """Let play go on after a pause."""
    _host(context, name, db).resume()
    print("Play goes on.")


@league.command()
def end(context: Context, name: LeagueName, db: Db = None) -> None:
    """End the running season, and open the next."""
    from atoll.terminal.sinkem.words import tell_result

    print(tell_result(_host(context, name, db).end()))


@league.command()
def invite(context: Context, name: LeagueName, player: PlayerName, db: Db = None) -> None:
    """Let a player into an invite-only league."""
    print(f"Invited {_host(context, name, db).invite(player).name}.")


@league.command()
def remove_fleet(
    context: Context,
    name: LeagueName,
    player: PlayerName,
    void_points: Annotated[
        bool, Option("--void-points", help="Also take back the points scored on this fleet.")
    ] = False,
    db: Db = None,
) -> None:
    """Take a player out of the running season."""
    print(f"Removed {_host(context, name, db).remove_fleet(player, void_points).name}'s fleet.")


@league.command()
def fix_clock(context: Context, name: LeagueName, db: Db = None) -> None:
    """Undo the effect of a clock that was set ahead. Correct the clock first."""
    reopened = _host(context, name, db).league.fix_clock()
    print("The league is back on today's date.")
    if reopened:
        print("The season that the wrong date ended is open again. Its fleets may have been seen.")


def _host(context: Context, name: str, db: str | None) -> "Host":
    from atoll.hall.host import Host
    from atoll.hall.league import League

    return Host(League.open(context.obj.database(db), name))

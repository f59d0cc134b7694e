"""`atoll admin league`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click

from atoll.cli import options
from atoll.cli.admin.running import with_hall, with_hall_or_new, with_league
from atoll.games.refusal import Refusal, quote

if TYPE_CHECKING:
    from atoll.games.sinkem.views import Scoreboard
    from atoll.hall.actors import Operator
    from atoll.hall.hall import Hall
    from atoll.hall.leagues.views import LeagueName


Decorated = TypeVar("Decorated", bound=Callable[..., Any])

_LEAGUE_OPTIONS = (
    (
        "--preset",
        "NAME",
        "office: weekdays, and 10 shots a day at one zone. "
        "team: office, with refits and seasons of 10 days.",
    ),
    ("--timezone", "ZONE", "Such as Europe/Oslo. Default: this computer's."),
    ("--shots", "N", "Shots a day. Default: 5."),
    ("--day-minutes", "N", "A day of N minutes, for a quick game."),
    ("--start", "DATE", "The first day of shooting, as 2027-03-01."),
    ("--end", "DATE", "The last day of the season."),
    ("--weekdays", "DAYS", "Playing days: mon-fri, or mon,wed, or all."),
    ("--zone-cap", "N", "The most shots that one zone takes in a day."),
    ("--season-days", "N", "A season ends after N playing days, from its first shot."),
)

_void_points = click.option(
    "--void-points", is_flag=True, help="Also take back the points scored on this fleet."
)


def _league_options(command: Decorated) -> Decorated:
    invite_only = click.option("--invite-only/--open", default=None, help="Who may enter a fleet.")
    refit = click.option(
        "--refit/--no-refit",
        default=None,
        help="The sunk hide a new fleet on the next playing day.",
    )
    command = refit(invite_only(command))
    for flag, metavar, explanation in reversed(_LEAGUE_OPTIONS):
        command = click.option(flag, metavar=metavar, help=explanation)(command)
    return command


@click.group()
@options.db
def league() -> None:
    """Create and run Sink'em leagues."""


@league.command()
@click.argument("name")
@_league_options
@with_hall_or_new
async def create(
    hall: "Hall", operator: "Operator", name: str, preset: str | None, **typed: Any
) -> str:
    """Make a league."""
    from atoll.cli.admin.league_table import describe
    from atoll.games.sinkem.options import Options
    from atoll.hall.leagues.defaults import computer_timezone, timezone_notice
    from atoll.terminal.sinkem.option_words import typed_changes

    chosen = Options(**{"timezone": computer_timezone(), **typed_changes(preset, typed)})
    made = await hall.leagues.create(operator, name, chosen)
    notice = None if typed["timezone"] else timezone_notice(made.name, chosen.timezone)
    return f"Created the league {made.name}: {describe(chosen)}." + (
        f"\n{notice}" if notice else ""
    )


@league.command("set")
@with_league
@_league_options
async def change(
    hall: "Hall", operator: "Operator", league: "LeagueName", preset: str | None, **typed: Any
) -> str:
    """Change a league's options, at once. The value 'none' unsets one."""
    from atoll.cli.admin.league_table import describe
    from atoll.terminal.sinkem.option_words import typed_changes

    chosen = await hall.leagues.organising.change(operator, league.id, typed_changes(preset, typed))
    assert chosen
    return f"The league now has {describe(chosen)}."


@league.command("list")
@click.option("--json", is_flag=True, help="Print JSON.")
@with_hall
async def list_leagues(hall: "Hall", operator: "Operator", json: bool) -> str:
    """Show every league."""
    from atoll.cli.admin.league_table import print_leagues
    from atoll.hall.leagues.defaults import MAIN, timezone_notice

    main = await hall.leagues.queries.find(operator, MAIN)
    listed = sorted(await hall.leagues.queries.listing(operator), key=lambda one: one.id != main.id)
    print_leagues([one.summary for one in listed], json)
    if notice := timezone_notice(MAIN, listed[0].summary.options.timezone):
        click.echo(notice, err=True)
    return ""


@league.command()
@with_league
async def pause(hall: "Hall", operator: "Operator", league: "LeagueName") -> str:
    """Stop all shooting until it is resumed."""
    await hall.leagues.organising.pause(operator, league.id)
    return "Paused. 'atoll admin league resume' lets play go on."


@league.command()
@with_league
async def resume(hall: "Hall", operator: "Operator", league: "LeagueName") -> str:
    """Let play go on after a pause."""
    await hall.leagues.organising.resume(operator, league.id)
    return "Play goes on."


@league.command()
@with_league
async def end(hall: "Hall", operator: "Operator", league: "LeagueName") -> str:
    """End the running season, and open the next."""
    from atoll.present.sinkem.words import describe_result

    scoreboard = await hall.leagues.organising.end_season(operator, league.id)
    assert scoreboard
    return describe_result(scoreboard)


@league.command()
@with_league
@click.argument("player")
async def invite(hall: "Hall", operator: "Operator", league: "LeagueName", player: str) -> str:
    """Let a player into an invite-only league, or a bot account into any."""
    return f"Invited {await hall.leagues.organising.invite(operator, league.id, player)}."


@league.command()
@with_league
async def remove(hall: "Hall", operator: "Operator", league: "LeagueName") -> str:
    """Take a league off every list, and free its name."""
    await hall.leagues.organising.retire(operator, league.id)
    return f"Removed the league {league.name}. Its players keep their results."


@league.command("host")
@with_league
@click.argument("player")
async def set_organiser(
    hall: "Hall", operator: "Operator", league: "LeagueName", player: str
) -> str:
    """Make a player the league's organiser, who runs it from the browser."""
    name = await hall.leagues.organising.set_organiser(operator, league.id, player)
    return f"{name} is now the organiser of {league.name}."


@league.command("remove-fleet")
@with_league
@click.argument("player")
@_void_points
async def remove_fleet(
    hall: "Hall", operator: "Operator", league: "LeagueName", player: str, void_points: bool
) -> str:
    """Take a player out: their fleet for this season, if any, and their invitation."""
    found = await hall.leagues.queries.player_named(operator, league.id, player, invited=True)
    board = await hall.leagues.organising.remove_player(operator, league.id, found.id, void_points)
    return f"Removed {found.name} from {league.name}.{_tell_if_ended(board)}"


@league.command("add-bot")
@with_league
@click.option("--level", type=int, default=2, metavar="N", help="1 to 3. Default: 2.")
@click.option("--count", type=int, default=1, metavar="N", help="How many bots.")
async def add_bot(
    hall: "Hall", operator: "Operator", league: "LeagueName", level: int, count: int
) -> str:
    """Add bot captains, for this season and later ones."""
    from atoll.bots.sinkem import captain
    from atoll.language import listing
    from atoll.present.sinkem.play import warming_up
    from atoll.tasks import detached

    names = await hall.leagues.organising.add_bots(operator, league.id, level, count)
    print(f"Added {listing(names)}, at level {level}.", flush=True)
    if not captain.prepared(level):
        # Compiled now, or visits shorter than a compile would never see these bots fire.
        print(warming_up(), flush=True)
        await detached(lambda: captain.prepare(level))
    return ""


@league.command("remove-bot")
@with_league
@click.argument("bot")
@_void_points
async def remove_bot(
    hall: "Hall", operator: "Operator", league: "LeagueName", bot: str, void_points: bool
) -> str:
    """Take a bot captain out for good."""
    found = await hall.leagues.queries.player_named(operator, league.id, bot)
    if not found.bot:
        raise Refusal("not_a_bot", f"{quote(bot)} is not a bot. See 'remove-fleet'.")
    board = await hall.leagues.organising.remove_player(operator, league.id, found.id, void_points)
    return f"Removed {found.name}.{_tell_if_ended(board)}"


def _tell_if_ended(board: "Scoreboard | None") -> str:
    from atoll.present.sinkem.words import describe_result

    return f" That ended the season.\n{describe_result(board)}" if board and board.ending else ""


@league.command("fix-clock")
@with_league
async def fix_clock(hall: "Hall", operator: "Operator", league: "LeagueName") -> str:
    """Undo the effect of a clock that was set ahead. Correct the clock first."""
    said = "The league is back on today's date."
    if await hall.leagues.organising.fix_clock(operator, league.id):
        said += (
            "\nThe season that the wrong date ended is open again. Its fleets may have been seen."
        )
    return said

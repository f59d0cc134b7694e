"""`atoll engine`, `atoll arena` and `atoll bot`: the commands for bot writers."""

import os
from collections.abc import Callable
from pathlib import Path

import click

from atoll.cli.options import PATH, at_most_one, one_of
from atoll.games.refusal import Refusal


@click.command()
@click.argument("game", type=one_of("atoms", "sinkem"))
@click.option(
    "--level", type=int, metavar="N", help="Default: the highest, which is 6, or 3 for Sink'em."
)
def engine(game: str, level: int | None) -> None:
    """Be a bot: read a JSON request a line, and answer each with a move."""
    from atoll.cli.engine import serve

    serve(game, level)


@click.command("bot")
@click.argument("command")
@click.option("--hall", required=True, metavar="URL", help="The address of its front page.")
@click.option("--tournament", multiple=True, metavar="CODE", help="Enter this tournament.")
@click.option("--league", metavar="NAME", help="Play Sink'em in this league, and no Atoms.")
@click.option(
    "--battles", is_flag=True, help="Play the Sink'em battles it is asked to, and no Atoms."
)
@click.option(
    "--ms",
    type=click.IntRange(1, 3_600_000),
    default=1000,
    help="Milliseconds for a move, if the clock allows. Default: 1000.",
)
def hall_bot(
    command: str, hall: str, tournament: tuple[str, ...], league: str | None, battles: bool, ms: int
) -> None:
    """Put a bot in a hall, with its token in ATOLL_TOKEN. COMMAND may also be a level."""
    from atoll.arena.hall_bot import play_in_hall
    from atoll.bots.process import BotProgram

    at_most_one(tournament=bool(tournament), league=league is not None)
    at_most_one(tournament=bool(tournament), battles=battles)
    program = BotProgram.parse("sinkem" if battles or league is not None else "atoms", command)
    if not (token := os.environ.pop("ATOLL_TOKEN", "").strip()):
        why = "ATOLL_TOKEN is not set. Make a bot on the hall's Account page to get its token."
        raise Refusal("bad_usage", why)
    play_in_hall(program, hall, token, tournament, league, ms, battles)


@click.group()
def arena() -> None:
    """Play bots against each other. A BOT is a level's number, or a command in quotes."""


def _match_options(command: Callable[..., None]) -> Callable[..., None]:
    count = click.IntRange(1, 1_000_000)
    for option in (
        click.option("--json", is_flag=True, help="Print the result as JSON."),
        click.option("--save", type=PATH, metavar="FOLDER", help="Keep a record of each game."),
        click.option(
            "--jobs",
            type=click.IntRange(1, 256),
            default=_cores,
            help="Games at once. Default: one for each core.",
        ),
        click.option("--seed", type=int, help="Repeats the openings or fleets. Default: random."),
        click.option(
            "--grace",
            type=count,
            default=1000,
            help="Milliseconds that an answer may be late before the bot forfeits. Default: 1000.",
        ),
        click.option("--games", type=count, default=100, show_default=True),
        click.argument("bots", nargs=-1, required=True),
    ):
        command = option(command)
    return command


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


@arena.command()
@_match_options
@click.option(
    "--ms",
    type=click.IntRange(1, 3_600_000),
    default=50,
    help="Milliseconds for a move. Default: 50.",
)
@click.option("--board", default="8x8", metavar="9x6", help="Rows by columns. Default: 8x8.")
@click.option(
    "--opening", type=click.IntRange(0, 100), default=4, help="Random first moves. Default: 4."
)
@click.option(
    "--round-robin", is_flag=True, help="Each pair of BOTS plays --games duels, for ratings."
)
def atoms(
    bots: tuple[str, ...],
    games: int,
    grace: int,
    seed: int | None,
    jobs: int,
    save: Path | None,
    json: bool,
    ms: int,
    board: str,
    opening: int,
    round_robin: bool,
) -> None:
    """Games of Atoms between 2 to 6 BOTS, who take each seat in turn."""
    from atoll.arena.games import AtomsGames
    from atoll.arena.match import Referee
    from atoll.arena.round_robin import RoundRobin
    from atoll.cli.matches import choose_seed, run_match
    from atoll.games.atoms.board import Size
    from atoll.games.atoms.history import History

    players = min(len(bots), 2) if round_robin else len(bots)
    start, seed = History.new(players, Size.parse(board)), choose_seed(seed)
    referee: Referee = AtomsGames(start, seed, opening, ms, grace / 1000)
    if round_robin:
        referee = pairs = RoundRobin(referee, len(bots), games)
        games = pairs.games
    run_match("atoms", bots, referee, games, jobs, seed, save, json)


@arena.command()
@_match_options
def sinkem(
    bots: tuple[str, ...],
    games: int,
    grace: int,
    seed: int | None,
    jobs: int,
    save: Path | None,
    json: bool,
) -> None:
    """How many shots each of the BOTS needs to sink the same random fleets."""
    from atoll.arena.games import SinkemGames
    from atoll.cli.matches import choose_seed, run_match

    seed = choose_seed(seed)
    run_match("sinkem", bots, SinkemGames(seed, grace / 1000), games, jobs, seed, save, json)

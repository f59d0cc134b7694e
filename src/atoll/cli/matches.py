"""Running a match with a progress bar, and reporting it."""

import json
import random
import sys
import tempfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import track
from rich.table import Table
from rich.text import Text

from atoll.arena.games import PlayedGame
from atoll.arena.match import Match, Referee
from atoll.arena.round_robin import RoundRobin
from atoll.bots.process import BotProcess, BotProgram
from atoll.cli.engine import ready_chooser
from atoll.games.refusal import printable
from atoll.store import files
from atoll.terminal.ui.encodings import as_printed

_REASONS_SHOWN = 3


def choose_seed(seed: int | None) -> int:
    return random.randrange(1_000_000) if seed is None else seed


def run_match(
    game: str,
    bots: Sequence[str],
    referee: Referee,
    games: int,
    jobs: int,
    seed: int,
    folder: Path | None,
    as_json: bool,
) -> None:
    entries = [BotProgram.parse(game, bot) for bot in bots]
    for level in sorted({entry.level for entry in entries if entry.level is not None}):
        ready_chooser(game, level)  # Compiles once here, not in every process at the same time.
    if folder:
        files.make_folder(folder)
    match = Match(referee, [list(map(BotProcess, entries)) for _ in range(min(jobs, games))])
    console = Console(stderr=True)
    quiet, logs = not console.is_terminal, _ErrorLogs(folder, f"{game}-{seed}")
    with closing(match.play(games)) as outcomes:
        for outcome in track(
            outcomes, "Playing", games, console=console, transient=True, disable=quiet
        ):
            logs.add(outcome)
            if folder:
                name = f"{game}-{seed}-{outcome.number + 1:0{len(str(games))}}.txt"
                files.write_text(folder / name, outcome.record)
    standings = match.standings(as_wins=game == "atoms")
    if isinstance(referee, RoundRobin):
        results = referee.results(match.outcomes)
        standings = [bot | result for bot, result in zip(standings, results, strict=True)]
    for number, bot in enumerate(standings):
        bot["stderr"] = str(logs.paths[number]) if number in logs.paths else None
    if as_json:
        print(json.dumps({"game": game, "games": games, "seed": seed, "bots": standings}))
    else:
        _print_table(f"{games} games, seed {seed}", standings)


class _ErrorLogs:
    """A file for each bot that writes to standard error. The default folder is a temporary one."""

    def __init__(self, folder: Path | None, match: str) -> None:
        self.paths: dict[int, Path] = {}
        self._folder, self._match = folder, match

    def add(self, outcome: PlayedGame) -> None:
        for number, errors in enumerate(outcome.errors):
            if errors:
                self._folder = self._folder or Path(tempfile.mkdtemp(prefix="atoll-arena-"))
                mode = "a" if number in self.paths else "w"
                self.paths[number] = self._folder / f"{self._match}-bot{number + 1}.log"
                with self.paths[number].open(mode, encoding="utf-8") as log:
                    print(f"# Game {outcome.number + 1}", errors.rstrip(), sep="\n", file=log)


def _print_table(title: str, standings: list[dict[str, Any]]) -> None:
    as_wins, rated = "wins" in standings[0], "rating" in standings[0]
    table = Table("Bot", box=None, pad_edge=False)
    for heading in (
        "Wins" if as_wins else "Mean shots",
        "Rating, 95%" if rated else "95% interval",
        "ms a move",
        "Longest",
        "Forfeits",
    ):
        table.add_column(heading, justify="right", no_wrap=True)
    for bot in sorted(standings, key=lambda bot: -bot.get("rating", 0)):
        style = ".1%" if as_wins else ".2f"
        score = f"{bot['wins']} ({bot['share']:.1%})" if as_wins else f"{bot['mean_shots']:.2f}"
        interval = " to ".join(format(end, style) for end in bot["interval"])
        if rated:
            interval = f"{bot['rating']:+.0f} +/- {bot['rating_interval'][1] - bot['rating']:.0f}"
        times = f"{bot['mean_ms']:.1f}", f"{bot['longest_ms']:.0f}"
        name = Text(as_printed(printable(bot["name"]), sys.stdout.encoding))
        table.add_row(name, score, interval, *times, str(bot["forfeits"].total()))
    print(title)
    Console().print(table)
    for bot in standings:
        for reason, count in bot["forfeits"].most_common(_REASONS_SHOWN):
            print(f"{printable(bot['name'])} forfeited {count}: it {reason}")
        if bot["stderr"]:
            print(f"The standard error of {printable(bot['name'])} is in {bot['stderr']}")

import argparse
import compileall
import json
import os
import tempfile
from importlib import import_module
from pathlib import Path

import atoll

BENCHMARKS = {
    "startup": "from starting the command to its first screen",
    "keys": "CPU time for a key press",
    "league": "opening a league of 1,000 players with 80,000 shots, and a shot in it",
    "captains": "the Sink'em bots' shots to sink a fleet, and their points in a league",
    "alive": "how often a league's players can fire, under the office and team presets",
    "battles": "the rounds that a battle takes, and whether firing or joining first wins it",
    "playouts": "the Atoms fast board against the same in C",
    "strength": "the top Atoms level against the sparring partner",
    "release": "the top Atoms level against that of the first release",
    "hall": "moves a second at 50 tables, against boardgame.io",
    "crowd": "5,000 players, each with a table's page open",
    "tournament": "a Swiss of 200 with every page open, and a game beside it",
    "lists": "reading 10 leagues and 300, and a tournament of 10 and of 200",
    "stalls": "the longest that the largest jobs hold the write lock and the event loop",
    "fairness": "what one client's heavy use does to everybody else",
    "growth": "what ten times the players and history cost",
    "faults": "what is lost through crashes, a full disk and cut connections",
    "reminders": "one day's reminders to 5,000 players, from two nodes and through a restart",
    "ssh": "from a key to the screen, for 200 SSH players at once",
    "broadcast": "from a shot to the last of 100 SSH screens",
    "shared": "from a move on a shared file to another player's screen",
}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog="\n".join(f"{name:10} {about}" for name, about in BENCHMARKS.items()),
    )
    parser.add_argument("name", choices=BENCHMARKS)
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    # An installed program has its bytecode; without this, some set-ups would time the compiler.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ.pop("ATOLL_DB", None)
    compileall.compile_dir(Path(atoll.__file__).parent, quiet=2)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ATOLL_HOME"] = folder
        figures = import_module(f"benchmarks.{arguments.name}").measure(Path(folder))
    rounded = {name: round(value, 3) for name, value in figures.items()}
    lines = "\n".join(f"{name:40} {value:12,}" for name, value in rounded.items())
    print(json.dumps(rounded) if arguments.json else lines)


if __name__ == "__main__":
    main()

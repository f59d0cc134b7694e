"""`atoll admin backup`, `restore` and `copy`."""

import os
import time
from pathlib import Path

import click

from atoll.cli import options
from atoll.cli.computer import Computer
from atoll.games.refusal import quote_path
from atoll.store import files


@click.command()
@click.argument("file", type=options.PATH)
@options.db
@click.pass_obj
def backup(computer: Computer, file: Path) -> None:
    """Save the whole hall to a new FILE."""
    from atoll.store import backups

    print(f"Saved {_tell(backups.take(computer.database(), file))} to {quote_path(file)}.")


@click.command()
@click.argument("file", type=options.PATH)
@options.db
@click.pass_obj
def restore(computer: Computer, file: Path) -> None:
    """Put the hall back as it was in a backup. What that replaces is saved first."""
    from atoll.store import backups

    database = computer.database()
    files.make_folder(computer.home, 0o700)
    keep = computer.home / f"before-restore-{time.strftime('%F-%H%M%S')}-{os.urandom(2).hex()}.db"
    print(f"Restored {_tell(backups.restore(database, file, keep))}.")
    print(f"The hall as it was a moment ago is in {quote_path(keep)}.")


@click.command()
@click.argument("url")
@options.db
@click.pass_obj
def copy(computer: Computer, url: str) -> None:
    """Copy this hall into an unused database, such as postgresql://HOST/NAME, and verify it."""
    from atoll.store import backups
    from atoll.store.urls import open_database

    source, target = computer.database(), open_database(url)
    print(f"Copied {_tell(backups.move(source, target))} to {target.label}.")
    print("Every row was read back and compared. Later moves here are not in the copy.")


def _tell(counts: dict[str, int]) -> str:
    from atoll.terminal.text import count, listing

    kinds = "player", "league", "table", "event"
    return listing([count(counts[f"{kind}s"], kind) for kind in kinds])

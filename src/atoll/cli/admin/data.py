"""`atoll admin backup`, `restore` and `copy`."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from atoll.cli import options
from atoll.cli.admin.running import telling_of_opening
from atoll.games.refusal import Refusal, quote_path
from atoll.local.data import LocalData

if TYPE_CHECKING:
    from atoll.store.backups import Restored
    from atoll.store.carry_over import Carried


@click.command()
@click.argument("file", type=options.PATH)
@options.db
@click.pass_obj
def backup(local_data: LocalData, file: Path) -> None:
    """Save the whole hall to a new FILE. The hall is neither changed nor upgraded."""
    from atoll.store import backups

    _tidy_up_when_stopped()
    with closing(local_data.database(create=False, upgrade=False)) as database:
        print(f"Saved {_tell(backups.take(database, file))} to {quote_path(file)}.")


@click.command()
@click.argument("file", type=options.PATH)
@options.db
@click.pass_obj
def restore(local_data: LocalData, file: Path) -> None:
    """Put the games back as they were in a backup. People's wishes and access stay.

    What that replaces is saved first.
    """
    from atoll.store import backups, damaged

    _tidy_up_when_stopped()
    local_data.make_home()
    if (present := local_data.database_file) and damaged.is_damaged(present):
        keep = backups.dated_path(local_data.home, "damaged")
        restored = backups.restore_over_damage(present, file, keep)
        kept = f"The database was damaged. It is kept as it was in {quote_path(keep)}."
        _report(restored, *_tell_carried(restored.carried), kept)
        _record_restore(local_data)
        return
    keep = backups.dated_path(local_data.home, "before-restore")
    # The backup is checked first, so that a bad one neither makes nor upgrades a hall.
    with (
        backups.open_copy(file, local_data.home) as checked,
        telling_of_opening(local_data.database()) as database,
    ):
        restored = backups.restore_opened(database, checked, keep)
        carried = () if database.created else _tell_carried(restored.carried)
        _report(restored, *carried, f"The hall as it was a moment ago is in {quote_path(keep)}.")
    _record_restore(local_data)


@click.command()
@click.argument("url")
@options.db
@click.pass_obj
def copy(local_data: LocalData, url: str) -> None:
    """Copy this hall into an unused database, such as postgresql://HOST/NAME, and verify it."""
    from atoll.store import backups
    from atoll.store.database import UNCHANGED, Opening
    from atoll.store.sqlite import SQLite
    from atoll.store.urls import open_database

    with closing(local_data.database(create=False, upgrade=False)) as source:
        if not isinstance(source, SQLite):
            why = "Only SQLite can be copied. Take a backup, and restore that."
            raise Refusal("bad_database", why)
        try:  # One that is in use must be refused before it is upgraded.
            with closing(open_database(url, UNCHANGED)) as target:
                backups.check_unused(target)
        except Refusal as refusal:
            if refusal.code != "no_hall":
                raise
        with closing(open_database(url, Opening(copies=local_data.home))) as target:
            print(f"Copied {_tell(backups.move(source, target))} to {target.label}.")
    print("Every row was read back and compared. Later moves here are not in the copy.")


def _record_restore(local_data: LocalData) -> None:
    """The hall is opened anew, since a restore shuts out whatever had it open."""
    from atoll.store import acts

    with closing(local_data.database()) as database, database.write() as connection:
        acts.add(connection, time.time(), "restored", None, None, "")


def _report(restored: "Restored", *lines: str) -> None:
    print(f"Restored {_tell(restored.counts)}.", *lines, sep="\n")


def _tell(counts: dict[str, int]) -> str:
    from atoll.language import listing, ngettext

    kinds = "player", "league", "table", "event"
    return listing(
        [ngettext(f"1 {kind}", f"{{count}} {kind}s", counts.get(f"{kind}s", 0)) for kind in kinds]
    )


def _tell_carried(carried: "Carried") -> Iterator[str]:
    from atoll.language import listing, ngettext

    if "players" in carried.unreadable:
        yield (
            "The damaged database's players can't be read, so nothing of theirs was carried over."
            " Ban again whoever was banned since the backup. Passwords, sessions, tokens and SSH"
            " keys that have ended since then work again: 'player reset-password' ends them."
        )
        return
    bans = f"the ban on {listing(carried.banned)}" if carried.banned else "no new ban"
    if not carried.same_hall:
        yield "The backup is of another hall, so nothing was carried over."
        return
    if not carried.wishes_stayed:
        yield (
            "The backup is from a later or a separate copy of this hall, so people's wishes and"
            f" access are the backup's. Carried over: {bans}."
        )
        return
    since = [
        bans,
        ngettext("{count} changed password", "{count} changed passwords", carried.passwords),
    ]
    if "credentials" not in carried.unreadable:
        since.append(f"the end of {carried.revoked} of their sessions, tokens, codes and keys")
    known = ngettext("{count} player", "{count} players", carried.known)
    yield f"Carried over for {known}: {listing(since)}."
    yield (
        "Names, blocks, reminders, who may enter each league, invitation links, webhooks, the"
        " hall's settings and the removal of messages also stay as they were a moment ago."
    )
    if carried.deleted:
        deleted = ngettext("{count} account", "{count} accounts", carried.deleted)
        yield f"Deleted since the backup, and still deleted: {deleted}."
    if carried.removed_leagues:
        yield f"These leagues stay removed: {listing(carried.removed_leagues)}."
    if "credentials" in carried.unreadable:
        yield (
            "Sessions, tokens and SSH keys can't be read from the damaged database. Those that"
            " have ended since the backup work again: 'player reset-password' ends them."
        )
    if others := sorted(carried.unreadable - {"credentials", "sqlite_sequence"}):
        yield f"But damage kept these tables from being carried over: {listing(others)}."
    if carried.gone:
        gone = ngettext("{count} account", "{count} accounts", carried.gone)
        yield f"Gone, having been made after the backup: {gone}."
    if carried.unknown:
        unknown = ngettext("{count} player", "{count} players", carried.unknown)
        yield (
            f"Nothing was carried over for {unknown} whom the replaced"
            " hall didn't have. Their bans, passwords, tokens and keys are the backup's."
        )


def _tidy_up_when_stopped() -> None:
    """By default these signals end a process on the spot, which would leave its draft behind."""
    for name in "SIGTERM", "SIGHUP":
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda number, _: sys.exit(128 + number))

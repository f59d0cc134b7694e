"""What outlasts a restore: history goes back, and people's wishes and access stay.

Every table, column of a mixed table and setting is declared here, or a test fails. `carry_over`
does what is declared.
"""

from typing import NamedTuple


class GoesBack(NamedTuple):
    """History: the table is as in the backup."""


class Stays(NamedTuple):
    """Wishes or access: rows that were added, changed or removed since the backup stay so.

    A row stays if all that its foreign keys refer to is in both the hall and the backup.
    """

    refers_to: tuple[tuple[str, str], ...] = ()
    """A column and the table that it names a row of, where no foreign key says so."""


class RemovalsStay(NamedTuple):
    """History, but a row that was deleted since the backup doesn't return. It needs an `id`."""


class Mixed(NamedTuple):
    """The rows are the backup's. Those that the hall has too keep some of their columns."""

    stay: tuple[str, ...]
    go_back: tuple[str, ...]
    refers_to: tuple[tuple[str, str], ...] = ()
    """As for `Stays`. Such a column is emptied if the backup lacks what it names."""


class ByName(NamedTuple):
    """As `SETTINGS` says of each."""


Rule = GoesBack | Stays | RemovalsStay | Mixed | ByName

TABLES: dict[str, Rule] = {
    # Accounts. One that was made since the backup goes, unless it is banned.
    "players": Mixed(
        stay=(
            "name",
            "name_key",
            "skeleton",
            "origin",
            "password",
            "banned",
            "hidden",
            "pin",
            "wrong_guesses_until",
            "banned_with_owner",
            "brought_in",
            "role",
            "muted",
            "joined_at",
            "seen_at",
            "network",
            "language",
            "device_language",
        ),
        go_back=("id", "owner_id", "leaving"),
    ),
    "credentials": Stays(),
    "callers": Stays(refers_to=(("digest", "credentials"),)),
    "blocks": Stays(),
    "classes": Stays(),
    "pupils": Stays(),
    "return_requests": Stays(),
    # Games.
    "logs": GoesBack(),
    "events": GoesBack(),
    "tables": GoesBack(),
    "seats": GoesBack(),
    "seeks": GoesBack(),
    # Tournaments.
    "tournaments": GoesBack(),
    "entrants": GoesBack(),
    # Leagues. Who may enter one is in its log, and `carry_over_leagues` makes that stay.
    "leagues": Mixed(
        stay=("name", "name_key", "host_id", "invitation", "language"),
        go_back=("id", "founder_id"),
        refers_to=(("host_id", "players"),),
    ),
    "seasons": GoesBack(),
    "battles": GoesBack(),
    "members": GoesBack(),
    "visits": GoesBack(),
    "known_fleets": Stays(),
    "messages": RemovalsStay(),
    # Moderation.
    "acts": Stays(),
    "reports": Stays(refers_to=(("message", "messages"),)),
    # Results.
    "results": GoesBack(),
    "ratings": GoesBack(),
    "levels_beaten": GoesBack(),
    "puzzle_days": GoesBack(),
    "puzzle_runs": GoesBack(),
    # What leaves the hall. A post that was sent or withdrawn is not sent again.
    "devices": Stays(),
    "reminder_choices": Stays(),
    "webhooks": Stays(),
    "outbox": RemovalsStay(),
    # The hall's own bookkeeping.
    "hall_settings": ByName(),
    "receipts": GoesBack(),
    "nodes": GoesBack(),
    "presence": GoesBack(),
}

SETTINGS: dict[str, GoesBack | Stays] = {
    "registration": Stays(),
    "invitation": Stays(),
    "tournament links *": Stays(),
    "name": Stays(),
    "welcome": Stays(),
    "language": Stays(),
    "chat": Stays(),
    "free names": Stays(),
    "link": Stays(),
    "home_bbs": Stays(),
    "ntfy server": Stays(),
    "push key": Stays(),
    "host key *": Stays(),
    "id": Stays(),
    "company only": Stays(),
    "daily backup": Stays(),
    "operator link": Stays(),
    "removed tournaments": Stays(),
    "back": GoesBack(),
    "scrub due": GoesBack(),
    "outages": GoesBack(),
    # A restore writes these itself.
    "epoch": GoesBack(),
    "ancestors": GoesBack(),
    "branches": GoesBack(),
    "set aside *": GoesBack(),
}
"""By name, in which `*` stands for any text."""

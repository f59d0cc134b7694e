"""What deleting an account does to each table: its name and words go, and its results stay.

Every table, every column that names a player and every column of text is declared here, or a test
fails. `erasure` does what is declared, in the hall and again in any backup that is restored.
"""

from typing import NamedTuple


class Removed(NamedTuple):
    """The rows in which this column names the player are deleted, with all their text."""

    column: str


class Emptied(NamedTuple):
    """The rows stay, and this column becomes NULL."""

    column: str


class Kept(NamedTuple):
    """The rows stay, and lead to a nameless player."""

    column: str
    blanked: str = ""
    """A column of text that becomes empty in those rows."""


class Impersonal(NamedTuple):
    """Columns of text that hold nobody's name or words, with spaces between."""

    columns: str = ""


class ByHand(NamedTuple):
    """Columns that a function in `erasure` deals with, with spaces between."""

    columns: str


Rule = Removed | Emptied | Kept | Impersonal | ByHand

TABLES: dict[str, tuple[Rule, ...]] = {
    # Accounts. A player's bots are deleted with them.
    "players": (
        ByHand("id name name_key skeleton origin password pin role language device_language"),
        Kept("owner_id"),
    ),
    "credentials": (Removed("player_id"), Kept("let_in_by")),
    "callers": (ByHand("digest bbs number alias"),),
    "blocks": (Removed("player_id"), Removed("blocked_id")),
    # Games. Logs name players by id.
    "logs": (),
    "events": (ByHand("body"),),
    "tables": (Impersonal("id card listed"),),
    "seats": (Kept("player_id"), Impersonal("table_id")),
    "seeks": (Removed("player_id"),),
    # Tournaments.
    "tournaments": (Kept("organiser_id"), ByHand("plan"), Impersonal("id state")),
    "entrants": (Kept("player_id"), Impersonal("tournament_id")),
    # Leagues.
    "leagues": (
        Emptied("host_id"),
        Kept("founder_id"),
        ByHand("name name_key invitation"),
        Impersonal("language"),
    ),
    "seasons": (),
    "battles": (),
    "members": (Kept("player_id"),),
    "visits": (Removed("player_id"),),
    "known_fleets": (Removed("player_id"), Kept("let_in_by")),
    "messages": (Removed("player_id"),),
    # Moderation.
    "acts": (Kept("done_by"), Kept("player_id", blanked="detail"), Impersonal("kind")),
    "reports": (Removed("reporter_id"), Removed("player_id")),
    # Classes. An organiser's cards end, as on a ban, and the pupils keep their accounts.
    "classes": (Removed("organiser_id"),),
    "pupils": (Removed("player_id"), Impersonal("class_id")),
    "return_requests": (Removed("player_id"), Emptied("organiser_id"), Removed("allowed_by")),
    # Results.
    "results": (Kept("player_id"), Impersonal("table_id")),
    "ratings": (Kept("player_id"), Impersonal("game")),
    "levels_beaten": (Removed("player_id"),),
    "puzzle_days": (Removed("player_id"),),
    "puzzle_runs": (Removed("player_id"),),
    # What leaves the hall.
    "devices": (Removed("player_id"),),
    "reminder_choices": (Removed("player_id"),),
    "webhooks": (ByHand("service url trouble"),),
    "outbox": (ByHand("channel address body"),),
    # The hall's own bookkeeping.
    "hall_settings": (Impersonal("name value"),),
    "receipts": (ByHand("command answer arguments"),),
    "nodes": (Impersonal("id"),),
    "presence": (Removed("player_id"),),
}

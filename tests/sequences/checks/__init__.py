"""What must hold in the hall. Each check reads only what has changed."""

from tests.sequences.checks import (
    access,
    battles,
    deletion,
    inboxes,
    offers,
    privacy,
    results,
    roles,
    seasons,
    ships,
    tournaments,
)

AT_ONCE = offers.check_games_begun, battles.check_begun, ships.check, deletion.check
"""These hold even before the hall's jobs have run."""
ONCE_SETTLED = (
    results.check,
    tournaments.check,
    seasons.check,
    battles.check,
    offers.check,
    inboxes.check,
    access.check,
    roles.check,
    privacy.check,
)

"""What people do. Importing a module adds its steps to `catalogue.COMMANDS`."""

from tests.sequences.steps import (  # noqa: F401
    accounts,
    admission,
    atoms,
    battles,
    classes,
    deletion,
    hall,
    leagues,
    offers,
    roles,
    tournaments,
)

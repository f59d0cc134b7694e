"""What people do. Importing a module adds its steps to `catalogue.COMMANDS`."""

from tests.sequences.steps import accounts, atoms, hall, leagues, offers, tournaments  # noqa: F401

"""What people do. Importing a module adds its steps to `catalogue.COMMANDS`."""

from tests.sequences.steps import accounts, admission, atoms, hall, leagues, offers, tournaments  # noqa: F401

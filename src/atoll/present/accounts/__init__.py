"""A player's own account, and their reminders."""

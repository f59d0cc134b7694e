"""Atoms at a table in the hall: seats that belong to accounts, bots, and a clock."""

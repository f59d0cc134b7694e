"""A game of Atoms at a table in the hall."""

"""Going over a game of Atoms."""

"""Computer players, hints and review. They see only what a player may."""

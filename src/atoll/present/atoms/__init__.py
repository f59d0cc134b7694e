"""Atoms, wherever it is played."""

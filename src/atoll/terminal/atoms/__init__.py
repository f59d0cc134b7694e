"""Atoms in the terminal."""

"""Sink'em in the terminal."""

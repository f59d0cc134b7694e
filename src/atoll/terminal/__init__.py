"""Screens and line mode. They are handed their input, output and player, and share no state."""

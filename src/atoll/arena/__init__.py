"""Matches between bots, ours or anyone's, each in a process of its own."""

"""Sink'em: playing in a league, running one, and its finished seasons."""

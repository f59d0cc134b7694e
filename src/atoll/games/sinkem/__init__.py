"""Sink'em: a Battleship league in which everyone gets five shots a day."""

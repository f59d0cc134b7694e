"""Sink'em captains. They are told the shots at a zone, and nothing else."""

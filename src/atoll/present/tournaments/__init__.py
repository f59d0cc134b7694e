"""Tournaments: their page, the projector, and the form that founds one."""

"""Finding a league, and running one."""

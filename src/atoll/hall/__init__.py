"""Games in progress. Each command is checked by the rules, then stored, and only then shown."""

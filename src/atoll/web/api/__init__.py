"""Version 1 of the API. What it takes and gives is a promise: add to it, and remove nothing."""

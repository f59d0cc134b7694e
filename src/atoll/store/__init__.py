"""Where things are kept: the database, the one shared file, and plain files."""

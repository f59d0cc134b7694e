"""Company login."""

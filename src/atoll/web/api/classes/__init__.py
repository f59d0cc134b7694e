"""Classes, their cards, and requests to be let back in."""

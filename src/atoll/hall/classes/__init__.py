"""Classes on shared devices: lists of names, cards, and guests who ask to be let back in."""

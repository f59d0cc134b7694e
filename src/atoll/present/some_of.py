"""A list of names that may be too long to give whole."""

from collections.abc import Sequence

from atoll.language import listing, ngettext


def some_of(names: Sequence[str], most: int) -> str:
    """
    >>> some_of(["Ann", "Bo", "Cy"], 3), some_of(["Ann", "Bo", "Cy", "Di"], 3)
    ('Ann, Bo and Cy', 'Ann, Bo and 2 others')
    """
    if len(names) > most:
        rest = len(names) - most + 1
        names = [*names[: most - 1], ngettext("{count} other", "{count} others", rest)]
    return listing(names)

"""Sharing out the places on a list, so that one person's many accounts can't take them all."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from atoll.store import players
from atoll.store.database import Connection

Item = TypeVar("Item")

_NETWORK = "coalesce(network, -id)"
"""An account that no sign-up made, such as a caller's or a pupil's, counts for itself."""


def networks(connection: Connection, who: Iterable[int]) -> dict[int, Hashable]:
    """Those who signed up from the same network have the same value."""
    return dict(players.by_id(connection, who, _NETWORK))


def share_out(
    connection: Connection, items: Sequence[Item], whose: Callable[[Item], int], most: int
) -> list[Item]:
    """At most `most` of the items, in their order. Each network takes a place in turn.

    Within a network, everybody's first item comes before anybody's second. Then come accounts with
    a password, and then the older.
    """
    if len(items) <= most:
        return list(items)
    owners = [whose(item) for item in items]
    network = networks(connection, owners)
    settled = players.by_id(connection, owners, "id", "AND password IS NOT NULL")
    order = sorted(range(len(items)), key=lambda at: (owners[at] not in settled, owners[at]))
    order = _in_turn(order, owners.__getitem__)
    order = _in_turn(order, lambda at: network.get(owners[at]))
    return [items[at] for at in sorted(order[:most])]


def _in_turn(order: list[int], group_of: Callable[[int], Hashable]) -> list[int]:
    """
    >>> _in_turn([10, 11, 12, 20, 21], lambda number: number // 10)
    [10, 20, 11, 21, 12]
    """
    taken, turns = Counter[Hashable](), {}
    for at in order:
        taken[group_of(at)] += 1
        turns[at] = taken[group_of(at)]
    return sorted(order, key=turns.__getitem__)

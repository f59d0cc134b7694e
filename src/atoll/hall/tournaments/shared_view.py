"""One view of a tournament for all its readers, worked out once for each change."""

from typing import NamedTuple

from atoll.hall.runtime.runtime import Runtime
from atoll.hall.tournaments.rounds import find_log, load_view
from atoll.hall.tournaments.views import TournamentView
from atoll.store import tournaments
from atoll.store.database import Connection

_LONGEST_PEEKED = 1500
"""Events. A full Swiss has fewer, and takes 10 ms. In a thread it would wait on a busy loop."""


class _StampedView(NamedTuple):
    stamp: tournaments.Stamp
    view: TournamentView


async def shared_view(runtime: Runtime, id: str, since: int | None = None) -> TournamentView:
    """`since` is as for `SharedReads.renew`."""

    def stamp(connection: Connection) -> tournaments.Stamp:
        return tournaments.stamp(connection, id, find_log(connection, id))

    def load(connection: Connection) -> _StampedView:
        return _StampedView(stamp(connection), load_view(connection, id))

    async def renew(known: _StampedView | None) -> _StampedView:
        found = await runtime.peek(stamp)
        if known and known.stamp == found:
            return known
        return await (runtime.peek if found.latest < _LONGEST_PEEKED else runtime.read)(load)

    return (await runtime.shared.renew(tournaments.topic(id), renew, since)).view

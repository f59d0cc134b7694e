"""One view of a tournament for all its readers, worked out once for each change."""

from typing import NamedTuple

from atoll.hall.runtime.runtime import Runtime
from atoll.hall.tournaments.rounds import find_log, load_view
from atoll.hall.tournaments.views import TournamentView
from atoll.store import tournaments
from atoll.store.database import Connection


class _StampedView(NamedTuple):
    stamp: object
    view: TournamentView


async def shared_view(runtime: Runtime, id: str, since: int | None = None) -> TournamentView:
    """`since` is as for `SharedReads.renew`."""

    def read(connection: Connection, known: _StampedView | None) -> _StampedView:
        stamp = tournaments.stamp(connection, id, find_log(connection, id))
        if known and known.stamp == stamp:
            return known
        return _StampedView(stamp, load_view(connection, id))

    return (await runtime.shared.renew(tournaments.topic(id), read, since)).view

"""What the operator may do with anybody's tournament."""

from atoll.games.tournaments import commands
from atoll.hall.actors import Operator
from atoll.hall.moderation.record import record
from atoll.hall.runtime.runtime import Runtime
from atoll.hall.tournaments.rounds import change, clean_code, load, load_view
from atoll.hall.tournaments.views import TournamentView
from atoll.store import tournaments
from atoll.store.database import Connection


class TournamentAdmin:
    """`end` and `remove` return the tournament's name."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    async def every(self, _: Operator, most: int | None = None) -> list[TournamentView]:
        def read(connection: Connection) -> list[TournamentView]:
            removed, rows = tournaments.removed(connection), tournaments.every(connection)
            kept = [row.id for row in rows if row.id not in removed]
            return [load_view(connection, id) for id in kept[:most]]

        return await self._runtime.read(read)

    async def end(self, who: Operator, code: str) -> str:
        def write(connection: Connection, id: str, now: float) -> str:
            if not load(connection, id).over:
                record(connection, who, now, "ended_tournament", None, id.upper())
            return _end(connection, id, now)

        return await self._runtime.write(write, clean_code(code), self._runtime.clock())

    async def remove(self, who: Operator, code: str) -> str:
        """Its games stay, as do the ratings that came of them."""

        def write(connection: Connection, id: str, now: float) -> str:
            record(connection, who, now, "removed_tournament", None, id.upper())
            return _remove(connection, id, now)

        return await self._runtime.write(write, clean_code(code), self._runtime.clock())


def brought_back(connection: Connection) -> list[str]:
    """Those that the operator removed, and that a restore has brought back."""
    return [id for id in tournaments.removed(connection) if tournaments.log_of(connection, id)]


def remove_again(connection: Connection, now: float) -> None:
    for id in brought_back(connection):
        _remove(connection, id, now)


def _end(connection: Connection, id: str, now: float) -> str:
    if not (tournament := load(connection, id)).over:
        change(connection, id, now, lambda t, at, _: commands.end(t, at, "operator"))
    return tournament.plan.name


def _remove(connection: Connection, id: str, now: float) -> str:
    name = _end(connection, id, now)
    tournaments.remove(connection, id, load(connection, id))
    return name

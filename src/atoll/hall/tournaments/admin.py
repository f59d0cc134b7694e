"""What the operator may do with anybody's tournament."""

from atoll.games.tournaments import commands
from atoll.hall.actors import Operator
from atoll.hall.runtime.runtime import Runtime
from atoll.hall.tournaments.rounds import change, clean_code, load, load_view
from atoll.hall.tournaments.views import TournamentView
from atoll.store import tournaments
from atoll.store.database import Connection


class TournamentAdmin:
    """`end` and `remove` return the tournament's name."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    async def every(self, _: Operator) -> list[TournamentView]:
        def read(connection: Connection) -> list[TournamentView]:
            removed, rows = tournaments.removed(connection), tournaments.every(connection)
            return [load_view(connection, row.id) for row in rows if row.id not in removed]

        return await self._runtime.read(read)

    async def end(self, _: Operator, code: str) -> str:
        return await self._runtime.write(_end, clean_code(code), self._runtime.clock())

    async def remove(self, _: Operator, code: str) -> str:
        """Its games stay, as do the ratings that came of them."""
        return await self._runtime.write(_remove, clean_code(code), self._runtime.clock())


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

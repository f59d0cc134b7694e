"""What a tournament does by itself: it takes each game's result, and begins each round."""

from atoll.games.tournaments import commands
from atoll.hall.runtime.finished import FinishedGames, FinishedTable
from atoll.hall.runtime.runtime import Runtime
from atoll.hall.runtime.scheduler import Job, Scheduler
from atoll.hall.tournaments.rounds import change
from atoll.store import tournaments
from atoll.store.database import Connection

_LOOK_SECONDS = 0.5


class TournamentJobs:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    def register(self, scheduler: Scheduler, finished: FinishedGames) -> None:
        scheduler.register(Job("rounds", self._begin_rounds, _LOOK_SECONDS))
        finished.on_table(self._record)

    async def _begin_rounds(self) -> None:
        runtime = self._runtime
        for id in await runtime.peek(tournaments.due, runtime.clock()):
            await runtime.write(change, id, runtime.clock(), lambda *_: [])

    def _record(self, connection: Connection, table: FinishedTable) -> None:
        card = table.card
        if card.tournament:
            winner = card.places.index(1) + 1 if card.places else 2
            change(
                connection,
                card.tournament,
                self._runtime.clock(),
                lambda t, now, _: commands.record(t, now, card.id, winner, card.called_off),
            )

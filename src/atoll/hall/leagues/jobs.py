"""What falls due in leagues. A day's turn is not among it: that is worked out when needed."""

from atoll.games.sinkem import views
from atoll.hall.leagues.access import LeagueAccess
from atoll.hall.runtime.finished import FinishedGames, FinishedSeason
from atoll.hall.runtime.runtime import Runtime
from atoll.store import leagues

_AT_ONCE = 20


class SeasonJob:
    def __init__(self, runtime: Runtime, access: LeagueAccess, finished: FinishedGames) -> None:
        self._runtime, self._access, self._finished = runtime, access, finished

    async def tell_of_finished(self) -> None:
        """Practice comes last, so that no amount of it delays a real result."""
        for league, number, log in await self._runtime.read(leagues.unsettled, _AT_ONCE):
            await self._runtime.run(self._tell, league, number, log)

    def _tell(self, league: int, number: int, log: int) -> None:
        found = self._access.load(league)
        with found.season(number) as season:
            board, name = views.scoreboard(season), found.row.name
            finished = FinishedSeason(log, league, name, season.latest, season.options, board)
        if board.ending:
            with self._runtime.database.read() as connection:
                self._finished.prepare_for_season(connection, finished)
            with self._runtime.database.write() as connection:
                self._finished.tell_of_season(connection, finished)

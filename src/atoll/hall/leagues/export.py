"""A player's part in the logs of their leagues, for an export."""

from collections.abc import Iterator

from atoll.games.sinkem import events
from atoll.games.square import Square
from atoll.hall.runtime.holdings import Exported
from atoll.store import leagues, members
from atoll.store.database import Connection


def fleets_and_shots(connection: Connection, player: int, with_ships: bool) -> Exported:
    """Without `with_ships`, a fleet of a running season has no chart."""
    found: Exported = {"fleets": [], "shots": []}
    for league, number, log, running in _seasons(connection, player):
        for event in leagues.read(connection, log):
            where = {"league_id": league, "season": number, "at": event.at}
            if isinstance(event, events.Joined | events.Refitted) and event.player == player:
                chart = event.chart if with_ships or not running else None
                found["fleets"].append({**where, "chart": chart})
            elif isinstance(event, events.Fired) and event.shooter == player:
                square = str(Square(*divmod(event.square, 10)))
                shot = {"target_id": event.target, "square": square, "hit": event.hit}
                found["shots"].append({**where, **shot})
    return found


def _seasons(connection: Connection, player: int) -> Iterator[tuple[int, int, int, bool]]:
    played = members.ever_played(connection, player)
    if practice := leagues.find_practice(connection, player):
        played.append(practice.id)
    for league in played:
        logs = leagues.season_logs(connection, league)
        for number, log in enumerate(logs, 1):
            if player in leagues.people_in(connection, log):
                yield league, number, log, number == len(logs)

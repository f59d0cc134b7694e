"""Finished games, by player, and the ratings that came of them."""

from collections.abc import Collection, Iterable
from typing import Any, Literal, NamedTuple

from atoll.store import leagues
from atoll.store.database import Connection, in_parts, marks

Game = Literal["atoms", "sinkem", "battle"]

OPPONENTS_TO_ESTABLISH = 5
"""A rating is provisional until it rests on this many who have also played somebody else."""

_PAIRS = "results AS {0} JOIN results AS {1} ON {1}.log_id = {0}.log_id"
_GAME = (
    "(CASE WHEN {0}.table_id IS NOT NULL THEN 'atoms'"
    " WHEN {0}.battle = 1 THEN 'battle' ELSE 'sinkem' END)"
)
_IS_RATED = "{0}.rating IS NOT NULL AND " + _GAME + " = ratings.game"

# It is worked out from the results, so it holds for ratings of any age. Those in the same season
# who didn't count are left out: bots for a person, and for a bot its owner and their other bots.
_PROVISIONAL = f"""(
    SELECT count(*) FROM (
        SELECT DISTINCT rival.player_id FROM {_PAIRS.format("own", "rival")}
        JOIN players AS account ON account.id = rival.player_id
        WHERE own.player_id = players.id AND {_IS_RATED.format("own")}
        AND coalesce(account.owner_id, account.id) <> coalesce(players.owner_id, players.id)
        AND (account.owner_id IS NULL OR players.owner_id IS NOT NULL)
        AND EXISTS (
            SELECT 1 FROM {_PAIRS.format("theirs", "other")}
            WHERE theirs.player_id = rival.player_id AND {_IS_RATED.format("theirs")}
            AND other.player_id NOT IN (rival.player_id, players.id)
        )
        LIMIT {OPPONENTS_TO_ESTABLISH}
    ) AS opponents
) < {OPPONENTS_TO_ESTABLISH}"""

_RATINGS = (
    f"SELECT player_id, name, game, mu, sigma, rating, games, wins, {_PROVISIONAL} AS provisional"
    " FROM ratings JOIN players ON players.id = player_id"
)

# A season of one, or with no shots, is recorded but is on nobody's profile.
_CONTESTED = (
    "(table_id IS NOT NULL OR players > 1 AND EXISTS (SELECT 1 FROM events"
    " WHERE events.log_id = results.log_id AND substr(body, 3, 5) = 'fired'))"
)


class Rating(NamedTuple):
    player: int
    name: str
    game: Game
    mu: float
    sigma: float
    rating: int
    games: int
    wins: int
    provisional: bool = True


class GameResult(NamedTuple):
    log_id: int
    player_id: int
    at: float
    table_id: str | None
    league_id: int | None
    season: int | None
    place: int
    players: int
    private: int
    """1 for an invite-link table or an invite-only league."""
    rating: int | None = None
    battle: int = 0

    @property
    def game(self) -> Game:
        return "atoms" if self.table_id else "battle" if self.battle else "sinkem"


def ratings_of(connection: Connection, player: int) -> dict[Game, Rating]:
    rows = connection.execute(f"{_RATINGS} WHERE player_id = $1 ORDER BY game", (player,))
    return {rating.game: rating for rating in map(_rating, rows)}


def skills_of(connection: Connection, who: Collection[int], game: Game) -> dict[int, Rating]:
    """For rating a game. Names, and whether they are provisional, are left out."""
    found: dict[int, Rating] = {}
    for ids in in_parts(who):
        rows = connection.execute(
            "SELECT player_id, '', game, mu, sigma, rating, games, wins FROM ratings"
            f" WHERE game = $1 AND player_id IN ({marks(ids, after=1)})",
            (game, *ids),
        )
        found |= {row[0]: Rating(*row) for row in rows}
    return found


def leaders(connection: Connection, game: Game, most: int, bots: bool = False) -> list[Rating]:
    """The highest first, but the provisional after all others."""
    which = "owner_id IS NOT NULL" if bots else "owner_id IS NULL"
    found: list[Rating] = []
    # Two queries, since each can stop when it has enough, and sorting would look at every player.
    for wanted in f"NOT {_PROVISIONAL}", _PROVISIONAL:
        query = f"{_RATINGS} WHERE game = $1 AND banned = 0 AND {which} AND {wanted}"
        query += " ORDER BY rating DESC, player_id LIMIT $2"
        found += map(_rating, connection.execute(query, (game, most - len(found))))
    return found


def _rating(row: Any) -> Rating:
    return Rating._make([*row[:-1], bool(row[-1])])


def often_rated(
    connection: Connection,
    who: Collection[int],
    game: Game,
    after: float,
    before: float,
    times: int,
) -> list[int]:
    """Those whose rating was changed by so many games between these times, or more."""
    found: list[int] = []
    for ids in in_parts(who):
        rows = connection.execute(
            f"SELECT player_id FROM results AS own WHERE player_id IN ({marks(ids, after=4)})"
            f" AND at > $1 AND at < $2 AND rating IS NOT NULL AND {_GAME.format('own')} = $3"
            " GROUP BY player_id HAVING count(*) >= $4",
            (after, before, game, times, *ids),
        )
        found += (player for (player,) in rows)
    return found


def times_rated_against(
    connection: Connection, player: int, game: Game, after: float, before: float
) -> dict[int, int]:
    """By opponent, how many of the games between these times changed the player's rating."""
    rows = connection.execute(
        f"SELECT rival.player_id, count(*) FROM {_PAIRS.format('own', 'rival')}"
        " WHERE own.player_id = $1 AND own.at > $2 AND own.at < $3 AND own.rating IS NOT NULL"
        f" AND {_GAME.format('own')} = $4"
        " AND rival.player_id <> $1 GROUP BY rival.player_id",
        (player, after, before, game),
    )
    return dict(iter(rows))


def put_ratings(connection: Connection, ratings: Iterable[Rating]) -> None:
    connection.executemany(
        "INSERT INTO ratings (player_id, game, mu, sigma, rating, games, wins)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (player_id, game) DO UPDATE SET"
        " mu = excluded.mu, sigma = excluded.sigma, rating = excluded.rating,"
        " games = excluded.games, wins = excluded.wins",
        [(r.player, r.game, r.mu, r.sigma, r.rating, r.games, r.wins) for r in ratings],
    )


def add(connection: Connection, results: list[GameResult]) -> None:
    fields = GameResult._fields
    query = f"INSERT INTO results ({', '.join(fields)}) VALUES ({marks(fields)})"
    connection.executemany(query, results)


def of_game(connection: Connection, log: int) -> list[GameResult]:
    query = f"SELECT {', '.join(GameResult._fields)} FROM results WHERE log_id = $1"
    return [GameResult(*row) for row in connection.execute(query, (log,))]


def remove(connection: Connection, log: int) -> None:
    connection.execute("DELETE FROM results WHERE log_id = $1", (log,))


def add_level_beaten(connection: Connection, player: int, level: int) -> None:
    query = "INSERT INTO levels_beaten (player_id, level) VALUES ($1, $2) ON CONFLICT DO NOTHING"
    connection.execute(query, (player, level))


def levels_beaten(connection: Connection, player: int) -> list[int]:
    query = "SELECT level FROM levels_beaten WHERE player_id = $1 ORDER BY level"
    return [level for (level,) in connection.execute(query, (player,))]


def took_part(connection: Connection, log: int, player: int) -> bool:
    query = "SELECT 1 FROM results WHERE log_id = $1 AND player_id = $2"
    return connection.execute(query, (log, player)).fetchone() is not None


def history(
    connection: Connection, player: int, before: float, most: int, with_practice: bool
) -> list[GameResult]:
    """Newest first."""
    also = "" if with_practice else f"AND NOT {leagues.is_practice('results.league_id')}"
    rows = connection.execute(
        f"SELECT {', '.join(GameResult._fields)} FROM results WHERE player_id = $1 AND at < $2"
        f" {also} AND {_CONTESTED} ORDER BY at DESC LIMIT $3",
        (player, before, most),
    )
    return [GameResult(*row) for row in rows]

"""What a player holds in the ratings. Results stand; leaderboards leave out whoever is banned."""

from atoll.hall.runtime.holdings import Holding, PlayerRows

_RESULT = "at, table_id, league_id, season, place, players, rating"  # untranslated
_ROWS = (
    PlayerRows("ratings", "ratings", "player_id", "game, rating, games, wins"),
    PlayerRows("results", "results", "player_id", _RESULT),
    PlayerRows("levels_beaten", "levels_beaten", "player_id", "level"),
)


def ratings_holding() -> Holding:
    return Holding("ratings", _ROWS)

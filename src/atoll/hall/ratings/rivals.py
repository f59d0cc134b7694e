"""Whom a finished game rates each of its players against, or why it doesn't rate them.

A person's rating comes only from other people. A bot account's comes from everybody but its owner
and their other bots. The hall's own bots have none.
"""

from collections.abc import Sequence
from typing import Literal

from atoll.games.atoms.online.terms import DAY
from atoll.store import players, results, tables
from atoll.store.database import Connection
from atoll.store.results import GameResult

MOST_A_DAY = 3
"""Rated games between the same two players, in any 24 hours."""

Unrated = Literal[
    "bot_played", "shared_device", "played_on", "no_move", "no_rival", "all_tied", "daily_limit"
]
Field = frozenset[int]
"""Players who are rated against one another."""


def fields(connection: Connection, rows: Sequence[GameResult]) -> dict[int, Field | Unrated]:
    """By player, for the results of one game."""
    places = {row.player_id: row.place for row in rows}
    owners = players.owners(connection, places)
    people = frozenset(places.keys() - owners.keys())

    def checked(field: Field, rated: Field) -> Field | Unrated:
        if len(field) < 2:
            return "no_rival"
        if len({places[one] for one in field}) < 2:
            return "all_tied"
        return "daily_limit" if _met_too_often(connection, rows[0], field, rated) else field

    found: dict[int, Field | Unrated] = {}
    if people:
        # At a table, one seat can hand the game to another. A season is rated all the same.
        with_bot = owners and rows[0].game == "atoms"
        found = dict.fromkeys(people, "bot_played" if with_bot else checked(people, people))
    for bot, owner in owners.items():
        rivals = (one for one in places if owners.get(one, one) != owner)
        found[bot] = checked(frozenset([bot, *rivals]), frozenset([bot]))
    return found


def why_unrated(connection: Connection, result: GameResult) -> Unrated | None:
    """Why a stored result has no rating. None if it has one, or if the results don't show why."""
    if result.rating is not None:
        return None
    card = tables.card(connection, result.table_id) if result.table_id else None
    if card and card.outcome and not card.outcome.rated:
        if any(seat and seat.level for seat in card.seats):
            return "bot_played"
        if len(card.players) < len(card.seats):
            return "shared_device"
        return "played_on" if card.helped else "no_move"
    found = fields(connection, results.of_game(connection, result.log_id))[result.player_id]
    return found if isinstance(found, str) else None


def _met_too_often(connection: Connection, game: GameResult, field: Field, rated: Field) -> bool:
    """Whether one of the `rated` has had their day's games against somebody else in the field."""
    # Later games count too, so that a clock set back gives no more.
    span = game.at - DAY, game.at + DAY
    for player in results.often_rated(connection, rated, game.game, *span, MOST_A_DAY):
        met = results.times_rated_against(connection, player, game.game, *span)
        if any(met.get(rival, 0) >= MOST_A_DAY for rival in field):
            return True
    return False

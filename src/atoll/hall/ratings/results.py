"""Recording each finished game, and the ratings that come of it."""

from atoll.hall.chat import notices
from atoll.hall.ratings import rivals, skill
from atoll.hall.runtime.finished import FinishedSeason, FinishedTable
from atoll.store import players, results, tables
from atoll.store.database import Connection, announce
from atoll.store.results import GameResult


def record_table(connection: Connection, table: FinishedTable) -> None:
    log, card = table
    if not (outcome := card.outcome) or not outcome.has_result:
        return
    if level := card.level_beaten:
        (player,) = card.players
        results.add_level_beaten(connection, player, level)
    best = {p: min(outcome.places[n - 1] for n in card.seats_of(p)) for p in card.players}
    seats, private = len(card.seats), int(not card.public)
    rows = [
        GameResult(log, player, card.ended or 0, card.id, None, None, place, seats, private)
        for player, place in best.items()
    ]
    _add(connection, _rate(connection, rows) if outcome.rated else rows)


def record_season(connection: Connection, season: FinishedSeason) -> None:
    log, league, _, at, options, board = season
    if board.ending == "given_up" or (options.battle and board.no_result):
        return
    # A season that was reopened has been rated once already.
    earlier = {row.player_id: row.rating for row in results.of_game(connection, log)}
    results.remove(connection, log)
    fleets, private = len(board.players), int(options.invite_only)
    game = GameResult(log, 0, at, None, league, board.season, 0, fleets, private)
    rows = [
        game._replace(player_id=one.player, place=one.place, battle=int(options.battle))
        for one in board.players
        if not one.level
    ]
    if earlier:
        _add(connection, [row._replace(rating=earlier.get(row.player_id)) for row in rows])
    elif rows:
        _add(connection, _rate(connection, rows))


def _add(connection: Connection, rows: list[GameResult]) -> None:
    """This comes a moment after the game's end, so pages that show results must be told again."""
    results.add(connection, rows)
    announce(connection, players.RESULTS, *(players.feed_topic(row.player_id) for row in rows))


def _rate(connection: Connection, rows: list[GameResult]) -> list[GameResult]:
    """Store the new ratings, and return the same results with them."""
    game, table, at = rows[0].game, rows[0].table_id, rows[0].at
    places = {row.player_id: row.place for row in rows}
    known, fields = results.skills_of(connection, places, game), rivals.fields(connection, rows)
    before = {player: known.get(player) or skill.newcomer(player, game) for player in places}
    rated_in: dict[rivals.Field, set[int]] = {}
    for player, field in fields.items():
        if not isinstance(field, str):
            rated_in.setdefault(field, set()).add(player)
    after = [
        new
        for field, rated in rated_in.items()
        for new in skill.after([before[player] for player in sorted(field)], places)
        if new.player in rated
    ]
    results.put_ratings(connection, after)
    shown = {new.player: new.rating for new in after}
    if table and not shown and "daily_limit" in fields.values():
        notices.post(connection, tables.topic(table), at, notices.PastDailyLimit(0))
    return [row._replace(rating=shown.get(row.player_id)) for row in rows]

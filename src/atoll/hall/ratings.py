"""OpenSkill ratings, and each player's history. Only games between people are rated."""

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from atoll.games.atoms.online.table import Card
from atoll.games.refusal import Refusal, quote
from atoll.games.sinkem.options import Options
from atoll.games.sinkem.views import Scoreboard
from atoll.store import leagues, players, results, tables
from atoll.store.database import Connection
from atoll.store.players import Player
from atoll.store.results import Game, Rating, Result

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

PAGE = 50
_NEW_PLAYER = 25.0, 25 / 3


class Past(NamedTuple):
    result: Result
    title: str
    """The opponents, or the league and season."""
    linked: bool
    """Whether the viewer may follow it to its table or league."""


class Profile(NamedTuple):
    player: Player
    ratings: list[Rating]
    history: list[Past]


@cache
def rating_model() -> "PlackettLuce":
    """The first call is slow, so make it outside a transaction."""
    from openskill.models import PlackettLuce

    return PlackettLuce()


def count_tables(connection: Connection, finished: list[tuple[int, Card]]) -> None:
    for log, card in finished:
        if tables.settle(connection, card.id) and card.ended:
            best = {p: min(card.places[n - 1] for n in card.seats_of(p)) for p in card.players}
            seats, private = len(card.seats), int(not card.public)
            rows = [
                Result(log, player, card.ended, card.id, None, None, place, seats, private)
                for player, place in best.items()
            ]
            results.add(connection, _rate(connection, "atoms", rows) if card.rated else rows)


def count_season(
    connection: Connection, league: int, log: int, board: Scoreboard, at: float, options: Options
) -> None:
    if leagues.set_settled(connection, league, board.season, True):
        # A season that was reopened has been rated once already.
        again = results.remove(connection, log)
        fleets, private = len(board.players), int(options.invite_only)
        rows = [
            Result(log, one.player, at, None, league, board.season, one.place, fleets, private)
            for one in board.players
            if not one.level
        ]
        rated = not again and len({row.place for row in rows}) > 1
        results.add(connection, _rate(connection, "sinkem", rows) if rated else rows)


def profile(connection: Connection, player: int, viewer: int | None, before: float) -> Profile:
    if not (found := players.get(connection, player)):
        raise Refusal("unknown_player", f"There is no player {quote(player)}.")
    history = [
        _past(connection, result, viewer)
        for result in results.history(connection, player, before, PAGE)
    ]
    return Profile(found, list(results.ratings_of(connection, player).values()), history)


def _past(connection: Connection, result: Result, viewer: int | None) -> Past:
    if result.private and not results.took_part(connection, result.log_id, viewer or 0):
        return Past(result, "friends" if result.table_id else "A private league", False)
    if result.table_id:
        card = tables.card(connection, result.table_id)
        labels = enumerate(card.labels(players.names(connection, card.players)), 1)
        own = card.seats_of(result.player_id)[0]
        title = ", ".join(label for seat, label in labels if seat != own)
        return Past(result, title, True)
    charter = leagues.charter(connection, result.league_id or 0)
    assert charter
    title = f"{charter.row.name}, season {result.season}"
    return Past(result, title, not charter.retired)


def _rate(connection: Connection, game: Game, rows: list[Result]) -> list[Result]:
    model = rating_model()
    before = [
        results.ratings_of(connection, row.player_id).get(game)
        or Rating(row.player_id, "", game, *_NEW_PLAYER, 0, 0, 0)
        for row in rows
    ]
    teams = [[model.rating(old.mu, old.sigma)] for old in before]
    after = model.rate(teams, ranks=[float(row.place) for row in rows])
    rated = []
    for row, old, (new,) in zip(rows, before, after, strict=True):
        # OpenSkill's cautious estimate, which starts at 0, on a scale that chess players know.
        shown = round(1000 + 40 * new.ordinal())
        games, wins = old.games + 1, old.wins + (row.place == 1)
        now = old._replace(mu=new.mu, sigma=new.sigma, rating=shown, games=games, wins=wins)
        results.put_rating(connection, now)
        rated.append(row._replace(rating=shown))
    return rated

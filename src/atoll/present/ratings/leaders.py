"""The leaderboards."""

from dataclasses import dataclass

from atoll.hall.ratings.service import Board, Game, Rating
from atoll.language import gettext


def game_name(game: Game) -> str:
    if game == "battle":
        return gettext("Sink'em battles")
    return "Atoms" if game == "atoms" else "Sink'em"  # untranslated


@dataclass(frozen=True, slots=True)
class LeaderRow:
    id: int
    name: str
    place: int | None
    """Equal ratings share one. Null for the viewer's own row, from further down."""
    rating: int
    provisional: bool
    won: str
    own: bool


@dataclass(frozen=True, slots=True)
class Leaderboard:
    game: Game
    bots: bool
    title: str
    headings: tuple[str, str, str, str]
    """Over the place, the name, the rating and what was won."""
    rows: list[LeaderRow]
    empty: str
    """What to say in place of no rows."""


def leaderboards(boards: list[Board]) -> list[Leaderboard]:
    """A board of bot accounts, or of battles, is left out until somebody is on it."""
    return [
        _leaderboard(one) for one in boards if one.leaders or not (one.bots or one.game == "battle")
    ]


def _leaderboard(board: Board) -> Leaderboard:
    def row(one: Rating, place: int | None) -> LeaderRow:
        won = gettext("{wins} of {games}", wins=one.wins, games=one.games)
        own = bool(board.own and board.own.player == one.player)
        return LeaderRow(one.player, one.name, place, one.rating, one.provisional, won, own)

    places: dict[tuple[int, bool], int] = {}
    rows = [
        row(one, places.setdefault((one.rating, one.provisional), at))
        for at, one in enumerate(board.leaders, 1)
    ]
    if board.own and not any(one.own for one in rows):
        rows.append(row(board.own, None))
    name = game_name(board.game)
    won = gettext("Seasons won") if board.game == "sinkem" else gettext("Games won")
    return Leaderboard(
        board.game,
        board.bots,
        gettext("{game} bots", game=name) if board.bots else name,
        (gettext("Place"), gettext("Player"), gettext("Rating"), won),
        rows,
        gettext("Nobody is rated yet. Only games between people are rated."),
    )

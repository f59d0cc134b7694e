"""The API's replies about results and ratings."""

from typing_extensions import TypedDict

from atoll.commands.answer import PersonJson
from atoll.hall.ratings.service import Game


class RatingJson(TypedDict):
    player: PersonJson
    game: Game
    rating: int
    games: int
    wins: int
    provisional: bool
    """It rests on fewer than five opponents who have themselves played somebody else."""


class ResultJson(TypedDict):
    """A finished game in somebody's history: an Atoms table, or a season of a league."""

    game: Game
    at: float
    table: str | None
    """Null for a private game, except to its own players, as is `league`."""
    league: int | None
    season: int | None
    title: str
    """The opponents, or the league and season."""
    place: int
    players: int
    rating: int | None
    """After this game. Null if it was not rated."""
    unrated: str | None
    """A sentence that says why it was not."""


class TournamentResultJson(TypedDict):
    tournament: str | None
    """Null for one that is not public, except to those who took part."""
    name: str
    at: float
    place: int
    shared: bool
    """Whether another player has that place too."""
    players: int


class LadderJson(TypedDict):
    beaten: list[int]
    """The levels of Atoms bot that the caller has beaten without help."""
    next: int


class ProfileJson(TypedDict):
    player: PersonJson
    bot: bool
    """One of the hall's own, which can't be challenged or blocked."""
    owner: PersonJson | None
    """Of a bot account."""
    bots: list[PersonJson]
    """The bot accounts that this player owns."""
    deleted: bool
    """Only a bot account can be."""
    ratings: list[RatingJson]
    tournaments: list[TournamentResultJson]
    """The latest 50, newest first."""
    history: list[ResultJson]
    """Newest first, 50 at a time. `?before=` the last one's `at` gives the next."""

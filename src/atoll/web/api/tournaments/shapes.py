"""The API's replies about tournaments. The hall's bots have negative ids."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from atoll.commands.answer import PersonJson
from atoll.games.tournaments.events import Format, How, WhyOut, WhyOver
from atoll.games.tournaments.tournament import TournamentState
from atoll.present.parts import Action
from atoll.present.tournaments.words import TournamentSummary
from atoll.web.api.tables.shapes import TermsJson


class MatchJson(TypedDict):
    table: str | None
    """Null for a bye."""
    players: list[int]
    """By seat."""
    winner: int | None
    how: How | Literal["bye"] | None
    """Null until it is decided."""


class PlacingJson(TypedDict):
    place: int
    player: PersonJson
    level: int
    """A bot's, or 0."""
    points: int
    tie_breaks: list[int]
    games: int
    out: WhyOut | None
    """Why they are not being paired."""


class TournamentCardJson(TermsJson):
    id: str
    name: str
    format: Format
    public: bool
    state: TournamentState


class ListedTournamentJson(TournamentCardJson):
    players: int
    organising: bool
    summary: TournamentSummary


class TournamentListsJson(TypedDict):
    mine: list[ListedTournamentJson]
    """Those that the caller organises or has entered, unfinished ones first."""
    open: list[ListedTournamentJson]
    """Other public ones that are not over."""


class TournamentJson(TournamentCardJson):
    organiser: PersonJson
    chat: bool
    pause: int
    paused: bool
    over: WhyOver | None
    ending: str | None
    """The same in a sentence."""
    planned_rounds: int
    game_minutes: int | None
    """About how long a game takes. Null for one over days."""
    round_began: float | None
    """Of the latest."""
    next_round: float | None
    """When it begins, between rounds."""
    rounds: list[list[MatchJson]]
    """Each from the top board down."""
    tie_breaks: list[str]
    standings: list[PlacingJson]
    """Best first."""
    removed: list[PersonJson]
    """They may appear in `rounds`, and are not in `standings`."""


class ProjectorJson(TypedDict):
    path: str
    """From the hall's root. It shows the tournament to somebody who is not signed in."""
    code: str


class TournamentLinkJson(TypedDict):
    link: str
    """To the tournament's page."""
    qr_code: str
    """A picture of that, as a `data:` URL."""
    local: bool
    """Whether the link works only on the hall's own computer."""
    root: str
    """The hall's front page, with which `link` begins."""
    invitation: str | None
    """The code in `link`, if that lets newcomers into a hall by invitation."""
    note: str
    """In a private hall, a sentence on whom the link is for."""
    projector: ProjectorJson | None
    """For the organiser in a private hall, as is `replace`."""
    replace: Action | None


class TournamentFrameJson(TypedDict):
    """The tournament has changed. Without `changes`, it is worth fetching again."""

    type: Literal["tournament"]
    tournament: str
    changes: NotRequired[dict[str, Any]]
    """The fields of `TournamentPage` that differ from those sent before. At first, all.

    A number in `standings.rows` or `round.games` stands for the row that had that index before."""

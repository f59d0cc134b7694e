"""The API's requests and replies about tournaments. The hall's bots have negative ids."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from atoll.games.tournaments.events import Format, How, WhyOut, WhyOver
from atoll.games.tournaments.tournament import TournamentState
from atoll.web.api.shapes import Identified, Number, PersonJson, Text, Word
from atoll.web.api.tables.shapes import TermsJson, WithTerms

EntrantId = Annotated[int, Field(gt=-(2**31), lt=2**31)]


class CreateTournament(WithTerms):
    """Answers with `tournament`, which is also the code to join by. The caller is not entered."""

    do: Literal["create_tournament"]
    name: Text
    format: Format = "swiss"
    rounds: Number | None = None
    """Of a Swiss. The default is as many as it takes to leave one player unbeaten."""
    pause: Number = 15
    """Seconds between rounds."""
    chat: bool = True
    public: bool = False
    """Whether the hall lists it."""


class InTournament(Identified):
    tournament: Word


class TakePart(InTournament):
    """Entering again after `withdraw` or a missed game resumes from the next round.

    `see_result` takes the final result out of the caller's inbox.
    """

    do: Literal["enter_tournament", "withdraw", "see_result"]


class RunTournament(InTournament):
    """For its organiser, as are those below. In a pause, games go on and no round begins."""

    do: Literal["start_tournament", "pause_tournament", "resume_tournament", "end_tournament"]


class EnterBot(InTournament):
    do: Literal["enter_bot"]
    level: Number


class RemoveEntrant(InTournament):
    do: Literal["remove_entrant", "readmit_entrant"]
    player: EntrantId


class CorrectResult(InTournament):
    do: Literal["correct_result"]
    table: Word
    winner: EntrantId | None
    """Null gives neither a point."""


class MatchJson(TypedDict):
    table: str | None
    """Null for a bye."""
    players: list[int]
    """By seat."""
    winner: int | None
    how: How | Literal["bye"] | None
    """Null until it is decided."""
    note: str | None
    """In a few words, why it gives nobody a point."""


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
    note: str | None
    """A sentence for them: why this round gives them no point, or if `out`, why that is final."""


class TournamentCardJson(TermsJson):
    id: str
    name: str
    format: Format
    public: bool
    state: TournamentState


class ListedTournamentJson(TournamentCardJson):
    players: int
    organising: bool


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
    too_late: str | None
    """Why nobody new can enter, in a sentence."""
    on_withdrawing: str
    """What a player should know before they withdraw."""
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


class TournamentLinkJson(TypedDict):
    link: str
    """To the tournament's page."""
    qr_code: str
    """A picture of that, as a `data:` URL."""
    local: bool
    """Whether the link works only on the hall's own computer."""


class TournamentFrameJson(TypedDict):
    """The tournament is worth fetching again."""

    type: Literal["tournament"]
    tournament: str


TournamentRequest = (
    CreateTournament | TakePart | RunTournament | EnterBot | RemoveEntrant | CorrectResult
)

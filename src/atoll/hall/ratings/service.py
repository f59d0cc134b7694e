"""Profiles, leaderboards and the ladder of bots."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, NoReturn, get_args

from atoll.bots.atoms.bot import TOP
from atoll.games.refusal import Refusal, quote
from atoll.hall.actors import Actor, Person, Viewer, check_actor, is_bot_account
from atoll.hall.ratings import rivals
from atoll.hall.ratings.results import record_season, record_table
from atoll.hall.runtime.finished import FinishedGames
from atoll.hall.runtime.runtime import Runtime
from atoll.language import gettext, listing
from atoll.store import leagues, players, results, tables, tournaments
from atoll.store.database import Connection
from atoll.store.results import Game as Game
from atoll.store.results import GameResult
from atoll.store.results import Rating as Rating
from atoll.store.tournaments import TournamentRow

PAGE = 50
LEADERS = 100
_REST_SECONDS = 1
"""A round's games end together, and one look does for them all."""


class PastGame(NamedTuple):
    result: GameResult
    title: str
    """The opponents, or the league and season."""
    linked: bool
    """Whether the viewer may follow it to its table or league."""
    unrated: rivals.Unrated | None
    shared: bool
    """Whether it is a season's first place that another player has too."""


class PastTournament(NamedTuple):
    row: TournamentRow
    linked: bool
    """Otherwise its name and its code are not for this viewer."""


class Profile(NamedTuple):
    player: Person
    ratings: list[Rating]
    history: list[PastGame]
    tournaments: list[PastTournament]
    bot: bool
    owner: Person | None
    """Of a bot account."""
    bots: list[Person]
    deleted: bool
    banned: bool


class Board(NamedTuple):
    game: Game
    bots: bool
    leaders: list[Rating]
    own: Rating | None
    """The viewer's, who may be too far down to be among them."""


class Ladder(NamedTuple):
    beaten: list[int]
    """The levels of Atoms bot that the player has beaten without help."""

    @property
    def next(self) -> int:
        return min(max(self.beaten, default=0) + 1, TOP)


class Ratings:
    def __init__(self, runtime: Runtime, finished: FinishedGames) -> None:
        self._runtime = runtime
        finished.on_table(record_table)
        finished.on_season(record_season)

    async def profile(
        self, viewer: Viewer, player: int, before: float, most: int = PAGE
    ) -> Profile:
        """Practice is its player's alone, so nobody else sees it here."""

        def read(connection: Connection) -> Profile:
            check_actor(connection, viewer)
            if not (found := players.get(connection, player)):
                raise Refusal(
                    "unknown_player", gettext("There is no player {player}.", player=quote(player))
                )
            played = results.history(connection, player, before, most, viewer.id == player)
            history = [_past_game(connection, result, viewer) for result in played]
            ratings = list(results.ratings_of(connection, player).values())
            placed = tournaments.results(connection, player, PAGE)
            entered = [PastTournament(row, _may_open(connection, row, viewer)) for row in placed]
            bot = found.origin == players.BOT
            owner = players.get(connection, found.owner) if found.owner else None
            return Profile(
                Person(found.id, found.name),
                ratings,
                history,
                entered,
                bot,
                owner and Person(owner.id, owner.name),
                [Person(b.id, b.name) for b in players.bots_of(connection, player) if not b.banned],
                found.origin in (players.DELETED_BOT, players.DELETED),
                found.banned,
            )

        return await self._runtime.read(read)

    async def boards(self, viewer: Viewer) -> list[Board]:
        """Each game's board of people, and then each game's of bot accounts."""

        def read(connection: Connection) -> list[Board]:
            return [
                Board(game, bots, results.leaders(connection, game, LEADERS, bots), None)
                for bots in (False, True)
                for game in get_args(Game)
            ]

        await self._runtime.check(viewer)
        own = await self._runtime.peek(results.ratings_of, viewer.id or 0)
        return [
            board._replace(own=own.get(board.game))
            if board.bots == is_bot_account(viewer)
            else board
            for board in await self._runtime.shared.read(players.RESULTS, read)
        ]

    async def leaders(self, game: Game, bots: bool = False) -> list[Rating]:
        return await self._runtime.read(results.leaders, game, LEADERS, bots)

    async def follow(self, look: Callable[[], Awaitable[None]]) -> NoReturn:
        """Call `look` now, and when a leaderboard or a profile may have changed."""
        await self._runtime.signals.follow([players.RESULTS, players.NAMES], look, _REST_SECONDS)

    async def ladder(self, actor: Actor) -> Ladder:
        await self._runtime.check(actor)
        return Ladder(await self._runtime.read(results.levels_beaten, actor.id))

    async def own(self, actor: Actor) -> dict[Game, Rating]:
        await self._runtime.check(actor)
        return await self._runtime.read(results.ratings_of, actor.id)


def _may_open(connection: Connection, row: TournamentRow, viewer: Viewer) -> bool:
    took_part = tournaments.has_entered(connection, row.id, viewer.id or 0)
    return row.plan.public or took_part or viewer.id == row.organiser


def _past_game(connection: Connection, result: GameResult, viewer: Viewer) -> PastGame:
    why = rivals.why_unrated(connection, result)
    others = (
        results.of_game(connection, result.log_id) if result.season and result.place == 1 else ()
    )
    shared = sum(one.place == 1 for one in others) > 1
    return PastGame(result, *_title(connection, result, viewer), why, shared)


def _title(connection: Connection, result: GameResult, viewer: Viewer) -> tuple[str, bool]:
    """What to call a game, and whether the viewer may follow it."""
    hidden = result.private and not results.took_part(connection, result.log_id, viewer.id or 0)
    if result.battle:
        people = {one.player_id for one in results.of_game(connection, result.log_id)}
        others = sorted(players.names(connection, people - {result.player_id}).values())
        if hidden or not others:
            return gettext("A battle"), not hidden
        return gettext("A battle with {names}", names=listing(others)), True
    if hidden:
        return gettext("friends") if result.table_id else gettext("A private league"), False
    if result.table_id:
        card = tables.card(connection, result.table_id)
        labels = enumerate(card.labels(players.names(connection, card.players)), 1)
        own = card.seats_of(result.player_id)[0]
        return ", ".join(label for seat, label in labels if seat != own), True
    row = leagues.get(connection, result.league_id or 0)
    assert row, "a result refers to its league"
    return gettext(
        "{league}, season {number}", league=row.name, number=result.season
    ), not row.retired

"""Who may do what in a league. Every read and every command gets its league from here."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from threading import Lock

from cachetools import LRUCache

from atoll.games.refusal import Refusal, refusal_of
from atoll.games.sinkem import commands
from atoll.games.sinkem.season import Season
from atoll.hall.actors import Actor, Anyone, Operator, at_this_computer, check_actor
from atoll.hall.leagues.league import (
    AlreadyDone,
    Check,
    EventSubscriber,
    League,
    LeagueCommand,
    unknown_league,
)
from atoll.hall.runtime.receipts import NO_RECEIPT, Receipt
from atoll.hall.runtime.runtime import Runtime
from atoll.language import gettext
from atoll.store import players
from atoll.store.database import Connection
from atoll.store.leagues import LeagueRow

MOST_LEAGUES = 300
"""Past this, `room` says who may add one. Listing them keeps each in memory."""


class Right(Enum):
    ASK_TO_ENTER = auto()
    """Anyone who is not banned."""
    ENTER = auto()
    """To find it listed, and use its wall: anyone, or by invitation its members and organiser."""
    WATCH = auto()
    """To see its zones, and ask the rules for a fleet or a shot: whoever may enter, and whoever
    is at the hall's own computer."""
    PRACTISE = auto()
    """A practice league's one player."""
    ORGANISE = auto()
    """Its organiser, and the operator. Nobody organises a battle."""
    HOST = auto()
    """To say who takes part: its organiser, the operator, or a battle's host."""


def check_right(who: Anyone, row: LeagueRow, season: Season, right: Right) -> None:
    if isinstance(who, Operator) and right is Right.ORGANISE and season.options.battle:
        raise only_for_a_league()
    if isinstance(who, Operator) or right is Right.ASK_TO_ENTER:
        return
    if row.retired and season.options.battle:
        raise Refusal("unknown_league", gettext("This battle was called off before it began."))
    if row.retired or row.practice_of not in (None, who.id):
        raise unknown_league(row.id)
    if isinstance(who, Actor) and who.owner is not None:
        if who.id not in season.invited and row.practice_of is None:
            raise not_let_in(who)
        if not season.options.battle:  # There it was challenged, or let in by name.
            check_owner_is_member(row, season, who.owner)
    if season.options.invite_only and not (
        _is_member(who.id, row, season) or (right is Right.WATCH and at_this_computer(who))
    ):
        if commands.is_shut_out(season, who.id):
            raise Refusal("not_invited", commands.tell_removed(season, who.id))
        if season.options.battle:
            raise Refusal("not_invited", gettext("Ask this battle's host for its link."))
        raise Refusal("not_invited", gettext("This league is by invitation. Ask its organiser."))
    if right is Right.ORGANISE and season.options.battle:
        raise only_for_a_league()
    if right in (Right.ORGANISE, Right.HOST) and not organises(who, row):
        raise Refusal("not_host", gettext("Only the league's organiser can do that."))
    if right is Right.PRACTISE and row.practice_of is None:
        raise Refusal("not_practice", gettext("That is only for practice."))


def only_for_a_league() -> Refusal:
    return Refusal("not_allowed", gettext("That is only for a league, and this is a battle."))


def not_let_in(bot: Actor) -> Refusal:
    """Even an open league is closed to bot accounts, or each would be a second fleet to farm."""
    why = gettext(
        "A bot account needs the organiser's leave. Ask them to let {name} in.", name=bot.name
    )
    return Refusal("not_invited", why)


def check_owner_is_member(row: LeagueRow, season: Season, owner: int) -> None:
    """Whatever a bot reads, its owner can."""
    if season.options.invite_only and not _is_member(owner, row, season):
        raise Refusal(
            "not_invited", gettext("This league is by invitation, and the bot's owner has none.")
        )


def _is_member(player: int | None, row: LeagueRow, season: Season) -> bool:
    return player in season.invited or player in season.captains or player == (row.organiser or 0)


def may(who: Anyone, row: LeagueRow, season: Season, right: Right) -> bool:
    return not refusal_of(check_right, who, row, season, right)


def organises(who: Anyone, row: LeagueRow) -> bool:
    return who.id is not None and who.id == row.organiser


class LeagueAccess:
    """Safe to share between threads. Every method blocks on the database."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._leagues: LRUCache[int, League] = LRUCache(2 * MOST_LEAGUES)
        self._lock = Lock()
        self._renames = 0
        """How many have been heard of. A flag could be cleared by a read from before one."""
        self._subscribers: list[EventSubscriber] = []
        runtime.signals.add(players.NAMES, self._hear_of_rename)

    def on_events(self, subscriber: EventSubscriber) -> None:
        self._subscribers.append(subscriber)

    def check(self, who: Anyone, league: int, right: Right) -> League:
        with self.reading(who, league, right) as (found, _):
            return found

    @contextmanager
    def reading(
        self, who: Anyone, league: int, right: Right = Right.WATCH, season: int | None = None
    ) -> Iterator[tuple[League, Season]]:
        """The running season, or the one of this number, held still for building views."""
        found = self.load(league)
        with found.season(season, _checking(who, right)) as chosen:
            yield found, chosen

    @contextmanager
    def changing(
        self,
        who: Anyone,
        league: int,
        right: Right,
        command: LeagueCommand,
        receipt: Receipt = NO_RECEIPT,
        also: Check | None = None,
    ) -> Iterator[tuple[League, Season]]:
        """Check, ask the rules and store, in one transaction. Then hold the season still.

        `also` runs in that transaction, after the check and before the rules.
        """
        found = self.load(league)
        found.database.wait_until_writable()
        with found.lock:
            season, _ = found.do(command, receipt, _checking(who, right, also))
            yield found, season

    def do(
        self,
        who: Anyone,
        league: int,
        right: Right,
        command: LeagueCommand,
        receipt: Receipt = NO_RECEIPT,
        also: Check | None = None,
    ) -> None:
        """As `changing`, for a command with no answer. Sent again, it does nothing."""
        with suppress(AlreadyDone), self.changing(who, league, right, command, receipt, also):
            pass

    def settle(self, league: int) -> None:
        """Store what has come of a command by itself: in a battle, a start or a round's end."""
        with self.load(league).season():
            pass

    def load(self, league: int) -> League:
        """With no check: for the hall's own jobs."""
        with self._lock:
            known = self._leagues.get(league)
        if known is None:
            database, clock = self._runtime.database, self._runtime.clock
            loaded = League(database, league, clock, self._subscribers, lambda: self._renames)
            with self._lock:
                known = self._leagues.setdefault(league, loaded)
        return known

    def _hear_of_rename(self, _: float) -> None:
        self._renames += 1


def _checking(who: Anyone, right: Right, also: Check | None = None) -> Check:
    def check(connection: Connection, row: LeagueRow, season: Season) -> None:
        check_actor(connection, who)
        check_right(who, row, season, right)
        if also:
            also(connection, row, season)

    return check

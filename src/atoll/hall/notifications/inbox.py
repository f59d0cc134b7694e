"""What waits for a player now. It is worked out from the games, so nothing needs clearing."""

from collections.abc import Callable
from math import inf
from random import random
from typing import Literal, NamedTuple, NoReturn, get_args

from atoll.games.atoms.online.events import Seat
from atoll.games.atoms.online.terms import Terms
from atoll.games.sinkem import battle, views
from atoll.games.sinkem.season import Season
from atoll.hall.actors import Actor, role_of
from atoll.hall.classes.returns import count_asking
from atoll.hall.leagues.access import LeagueAccess
from atoll.hall.moderation.reports import waiting_for
from atoll.hall.runtime.runtime import Runtime
from atoll.hall.runtime.signals import Follower
from atoll.hall.tables.listing import waiting_on
from atoll.hall.tables.live_table import TableUpdate
from atoll.hall.tables.live_tables import LiveTables
from atoll.language import current_reader, speaking_to
from atoll.store import backup_state, leagues, members, players, tournaments
from atoll.store.database import Connection
from atoll.store.leagues import LeagueRow
from atoll.store.members import Membership
from atoll.store.tournaments import TournamentRow

InboxKind = Literal[
    "round",
    "your_turn",
    "challenge",
    "rematch",
    "shots_left",
    "enter_fleet",
    "reports",
    "backup",
    "asking",
]

_KINDS = get_args(InboxKind)
_SEASONS_MISSED = 2
"""A player is called to this many seasons after the last that they entered."""
_RESULT_SECONDS = 7 * 86400
_LONGEST_WAIT = 600
_SPREAD_SECONDS = 3
"""A whole league's inboxes change as its day turns. They are read over this long."""


class AtTable(NamedTuple):
    """A turn, a game that has begun without the player, or a seat that is kept for them."""

    what: Literal["turn", "begun", "challenge", "rematch"]
    others: tuple[str, ...]
    terms: Terms
    own_turn: bool


class InLeague(NamedTuple):
    what: Literal["shots", "fleet", "refit"]
    name: str
    season: int
    shots: int = 0


class InBattle(NamedTuple):
    what: Literal["challenge", "rematch", "fleet", "begun", "round"]
    others: tuple[str, ...]
    round: int = 0
    """So that a new round is news, even if it begins just as the player has fired."""


class ReportsWaiting(NamedTuple):
    names_and_messages: int


class BackupFailed(NamedTuple):
    cause: str


class GuestsAsking(NamedTuple):
    """Requests to be let back in."""

    requests: int


class InboxEntry(NamedTuple):
    kind: InboxKind
    about: (
        AtTable | InLeague | InBattle | TournamentRow | ReportsWaiting | BackupFailed | GuestsAsking
    )
    """The facts, which `present.inbox` words."""
    table: str | None = None
    league: int | None = None
    tournament: str | None = None
    begun: bool = False
    """A game has begun without the player, and a short clock is running. Take them to it."""

    @property
    def path(self) -> str:
        """Of its page, from the hall's root."""
        if isinstance(self.about, GuestsAsking):
            return "requests"
        if self.table:
            return f"t/{self.table}"
        if self.tournament:
            return f"c/{self.tournament}"
        if isinstance(self.about, InBattle):
            return f"b/{self.league}"
        return "operator" if self.league is None else f"l/{self.league}"


class Inbox:
    """Rounds and turns come first, then challenges, rematches, shots and fleets."""

    def __init__(self, runtime: Runtime, live: LiveTables, access: LeagueAccess) -> None:
        self._runtime, self._live, self._access = runtime, live, access

    async def of(self, actor: Actor) -> list[InboxEntry]:
        seated, joined, results = await self._runtime.read(_places, actor, self._runtime.clock())
        updates = []
        for table in seated:
            async with self._live.current(table) as live:
                updates.append(TableUpdate(live.table, live.labels))
        in_leagues, _ = await self._in_leagues(actor, joined)
        return _in_order(
            [at_table(update, actor.id) for update in updates] + in_leagues + [*results]
        )

    async def follow(self, actor: Actor, show: Callable[[list[InboxEntry]], None]) -> NoReturn:
        """Call `show` now, and whenever the list changes. A move costs this no reading."""
        at_tables: dict[str, InboxEntry | None] = {}
        in_leagues: list[InboxEntry | None] | None = None
        shown: list[InboxEntry] | None = None
        stops: dict[str, Callable[[], None]] = {}
        signals, follower, reader = self._runtime.signals, Follower(), current_reader()
        own = players.feed_topic(actor.id), players.inbox_topic(actor.id)

        def publish() -> None:
            nonlocal shown
            if in_leagues is not None:
                entries = _in_order([*at_tables.values(), *in_leagues])
                if entries != shown:
                    with speaking_to(reader):
                        show(shown := entries)

        def moved(update: TableUpdate) -> None:
            table, entry = update.table.card.id, at_table(update, actor.id)
            if entry != at_tables.get(table):
                at_tables[table] = entry
                publish()

        async def look() -> float:
            nonlocal in_leagues
            seated, joined, results = await self._runtime.peek(
                _places, actor, self._runtime.clock()
            )
            for table in stops.keys() - set(seated):
                stops.pop(table)()
                at_tables.pop(table, None)
            for table in seated:
                if table not in stops:
                    async with self._live.current(table):
                        stops[table] = await self._live.watch(table, moved)
            topics = [leagues.state_topic(one.league) for one in joined]
            signals.set_topics(follower, (*own, *topics))
            in_leagues, seconds = await self._in_leagues(actor, joined)
            if any(one and isinstance(one.about, InBattle) for one in in_leagues):
                signals.set_topics(follower, (*own, *topics, players.NAMES))
            in_leagues += results
            publish()
            return min(seconds + random() * _SPREAD_SECONDS, _LONGEST_WAIT)

        try:
            await signals.follow(own, look, follower=follower)
        finally:
            for stop in stops.values():
                stop()

    async def _in_leagues(
        self, actor: Actor, joined: list[Membership]
    ) -> tuple[list[InboxEntry | None], float]:
        """Also the seconds until the first of their days ends."""

        def read() -> tuple[list[InboxEntry | None], float]:
            entries, seconds = [], inf
            for membership in joined:
                league = self._access.load(membership.league)
                with league.season() as season:
                    now = league.clock()
                    entries.append(in_league(league.row, season, now, actor.id, membership))
                    seconds = min(seconds, season.calendar.day_end(season.clock(now)) - now)
            return entries, seconds

        return await self._runtime.run(read) if joined else ([], inf)


def at_table(update: TableUpdate, player: int) -> InboxEntry | None:
    table = update.table
    key = _at_table, player, table.game.turn, table.movers, table.arrived
    return update.presented.once(key, lambda: _at_table(update, player))


def _at_table(update: TableUpdate, player: int) -> InboxEntry | None:
    table, card = update.table, update.table.card
    own = card.seats_of(player)
    my_turn = table.mover is not None and table.mover.player == player
    needed_now = my_turn or not card.terms.over_days or any(map(table.must_come, own))
    awaited = needed_now and any(map(table.awaits_arrival, own))
    offered = card.state == "waiting" and Seat(player, reserved=True) in card.seats
    if not (my_turn or awaited or offered):
        return None
    others = tuple(name for seat, name in enumerate(update.labels, 1) if name and seat not in own)
    about = AtTable("turn", others, card.terms, my_turn)
    if awaited:
        kind: InboxKind = "round" if card.tournament else "your_turn" if my_turn else "challenge"
        about = about._replace(what="begun")
        return InboxEntry(kind, about, card.id, None, card.tournament, not card.terms.over_days)
    if offered:
        offer: Literal["challenge", "rematch"] = "challenge" if card.challenge else "rematch"
        return InboxEntry(offer, about._replace(what=offer), card.id)
    return InboxEntry("your_turn", about, card.id)


def in_league(
    row: LeagueRow, season: Season, now: float, player: int, membership: Membership
) -> InboxEntry | None:
    if row.retired:
        return None
    if season.options.battle:
        return _in_battle(row.id, season, player)
    day = views.day(season, now, player)
    if day.shots_left and views.has_target(season, now, player):
        about = InLeague("shots", row.name, season.number, day.shots_left)
        return InboxEntry("shots_left", about, league=row.id)
    # Somebody who was invited and never came is asked for that season only.
    if day.no_joining or season.number > membership.season + _SEASONS_MISSED * membership.played:
        return None
    about = InLeague("refit" if day.has_fleet else "fleet", row.name, season.number)
    return InboxEntry("enter_fleet", about, league=row.id)


def _in_battle(league: int, season: Season, player: int) -> InboxEntry | None:
    rounds = season.rounds
    if rounds.number:
        if all(one.player != player for one in battle.yet_to_fire(season)):
            return None
        others = tuple(season.names[one] for one in season.captains if one != player)
        begun = all(shot.shooter != player for shot in season.shots)
        about = InBattle("begun" if begun else "round", others, rounds.number)
        return InboxEntry("your_turn", about, league=league, begun=begun)
    first = season.number == 1
    asking = sorted((rounds.awaited if first else battle.people(season)) - {player})
    if player not in rounds.awaited - season.captains.keys() or not asking:
        return None
    if first and player == season.organiser:  # They asked for it, and have yet to hide a fleet.
        about = InBattle("fleet", tuple(season.names[one] for one in asking))
        return InboxEntry("challenge", about, league=league)
    kind: Literal["challenge", "rematch"] = "challenge" if first else "rematch"
    return InboxEntry(
        kind, InBattle(kind, tuple(season.names[one] for one in asking)), league=league
    )


def _places(
    connection: Connection, actor: Actor, now: float
) -> tuple[list[str], list[Membership], list[InboxEntry]]:
    """Their tables, their leagues, and the tournaments' results and reports that wait for them."""
    reported = waiting_for(connection, role := role_of(connection, actor))
    results = [
        InboxEntry("round", row, tournament=row.id)
        for row in tournaments.unseen_results(connection, actor.id, now - _RESULT_SECONDS)
    ]
    if asking := count_asking(connection, actor, now):
        results.append(InboxEntry("asking", GuestsAsking(asking)))
    if reported:
        results.append(InboxEntry("reports", ReportsWaiting(len(reported))))
    if role == "operator" and (backup := backup_state.get(connection)).is_failing(now):
        results.append(InboxEntry("backup", BackupFailed(backup.failure)))
    return waiting_on(connection, actor.id, now), members.of(connection, actor.id), results


def _in_order(entries: list[InboxEntry | None]) -> list[InboxEntry]:
    return sorted(filter(None, entries), key=lambda one: (_KINDS.index(one.kind), one.path))

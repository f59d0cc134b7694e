"""Looking at leagues."""

import re
from collections.abc import Awaitable, Callable, Iterable
from contextlib import nullcontext
from dataclasses import replace
from hashlib import sha256
from typing import NoReturn, TypeVar, cast

from atoll.games.names import name_key
from atoll.games.refusal import Refusal, quote, refusal_of
from atoll.games.sinkem import commands, views
from atoll.games.sinkem.fleet import SHIPS
from atoll.games.sinkem.options import Options
from atoll.games.sinkem.season import Season
from atoll.games.sinkem.views import Day, Scoreboard, Shots, Zone
from atoll.hall.accounts.registration import guests, person_or_bot
from atoll.hall.actors import (
    Actor,
    Anyone,
    Operator,
    Person,
    Viewer,
    at_this_computer,
    check_actor,
    limit_key,
)
from atoll.hall.leagues import own_ships
from atoll.hall.leagues.access import LeagueAccess, Right, may, organises
from atoll.hall.leagues.bots import LeagueBots
from atoll.hall.leagues.defaults import MAIN, computer_timezone, timezone_notice
from atoll.hall.leagues.digest import Digest, read_digest
from atoll.hall.leagues.league import League
from atoll.hall.leagues.league import unknown_league as unknown_league
from atoll.hall.leagues.outsiders import OutsidersEntry, StoredLeagues, read_leagues
from atoll.hall.leagues.recovery import recoveries
from atoll.hall.leagues.views import (
    Bookmark,
    Damage,
    LeagueName,
    LeagueSummary,
    ListedLeague,
    NamedPlayer,
    News,
    NewShots,
    NumberedShot,
    OrganiserView,
    Overview,
    PlayerView,
    State,
    Unread,
    ZoneStates,
)
from atoll.hall.runtime.runtime import Runtime, log
from atoll.language import gettext
from atoll.store import leagues, members, players
from atoll.store.database import Connection
from atoll.store.leagues import LeagueRow

_LATEST_SHOTS = 30
_COST_OF_A_LOOK = 2
"""In zones, besides those that it gives."""

View = TypeVar("View")


class LeagueQueries:
    """With no `season`, each is about the running one."""

    def __init__(self, runtime: Runtime, access: LeagueAccess, bots: LeagueBots) -> None:
        self._runtime, self._access, self._bots = runtime, access, bots
        self._for_outsiders: dict[int, OutsidersEntry] = {}
        self._stored: StoredLeagues | None = None

    async def find(self, who: Anyone, name: str) -> LeagueName:
        """The league of this name. `main` is made on first use."""

        def add_main(connection: Connection) -> LeagueRow:
            options = Options(timezone=computer_timezone())
            first = commands.first_season(options, self._runtime.clock())
            return leagues.find(connection, MAIN) or leagues.add(connection, MAIN, first)

        await self._runtime.check(who)
        row = await self._runtime.read(leagues.find, name)
        if row is None and name_key(name) == MAIN:
            row = await self._runtime.write(add_main)
            # A player's terminal is no place for a log: their first visit tells them.
            if isinstance(who, Operator) and (notice := timezone_notice(MAIN, computer_timezone())):
                log.warning("%s", notice, extra={"event": "timezone_unknown"})
        if row is None:
            if not at_this_computer(who):
                raise unknown_league(name)
            command = "atoll admin league list"  # untranslated
            advice = gettext("See '{command}'.", command=command)
            raise Refusal("unknown_league", f"{unknown_league(name)} {advice}")
        return LeagueName(row.id, row.name)

    async def names(self) -> list[str]:
        """Every league, `main` first. For the hall's own computer, where all may be watched."""
        rows = await self._runtime.read(leagues.every)
        return [MAIN, *(row.name for row in rows if name_key(row.name) != MAIN)]

    async def listing(
        self, who: Anyone, after: int = 0, most: int | None = None
    ) -> list[ListedLeague]:
        """Those that they may enter, oldest first: at `most` so many, with ids `after` this one."""
        if not isinstance(who, Operator):
            self._runtime.limits.replays.take(limit_key(who))
        return await self._runtime.look(self._list, who, after, most)

    async def follow(
        self, league: int, look: Callable[[], Awaitable[float | None]], rest: float = 0.1
    ) -> NoReturn:
        """Call `look` now, after each change, and when the seconds that it returned are up."""
        await self._runtime.signals.follow([leagues.topic(league), players.NAMES], look, rest)

    async def player_named(
        self, who: Anyone, league: int, name: str, invited: bool = False
    ) -> NamedPlayer:
        """Whoever has a fleet under this name, or with `invited`, may enter one or is banned."""

        def build(found: League, season: Season) -> NamedPlayer:
            with found.database.read() as connection:
                player = person_or_bot(connection, name)
            also = season.invited | season.banned if invited else ()
            if player and (player.id in season.captains or player.id in also):
                return NamedPlayer(player.id, player.name, player.origin == players.BOT)
            why = gettext("Nobody named {name} has a fleet in this season.", name=quote(name))
            raise Refusal("unknown_player", why)

        return await self._read(who, league, None, build)

    async def view(
        self,
        actor: Actor,
        league: int,
        enemy: int | None = None,
        season: int | None = None,
        with_states: bool = False,
    ) -> PlayerView:
        """Its `states` read every shot, so they are empty unless asked for."""

        def build(found: League, season: Season) -> PlayerView:
            now, owner = found.clock(), own_ships.shown_for(actor, found, season)
            own, other = (
                views.zone(season, now, owner, p) if p and p in season.captains else None
                for p in (actor.id, enemy)
            )
            day, latest = _day(found, season, now, actor.id), season.shots[-_LATEST_SHOTS:]
            board, seen = found.scoreboard(season), bookmark_at(season)
            returning = not day.no_joining and (day.has_fleet or actor.id in found.past_players())
            return PlayerView(
                _name(found),
                day,
                board,
                own,
                other,
                Shots(season, latest),
                seen,
                returning and not day.battle,
                organises(actor, found.row) and not day.battle,
                _states(season, now) if with_states else ZoneStates(),
            )

        return await self._read(actor, league, season, build)

    async def overview(
        self, viewer: Viewer, league: int, season: int | None = None, known: str = ""
    ) -> Overview:
        """`known` is the version of one that the viewer already has."""

        def build(found: League, season: Season) -> Overview:
            now, board, row = found.clock(), found.scoreboard(season), found.row
            day = _day(found, season, now, viewer.id or 0)
            owner = own_ships.shown_for(viewer, found, season)
            version = f"{_all_but_shots(season, now, day, board, owner)}.{len(season.shots)}"
            # Once somebody is out of a battle, places no longer follow from the scores.
            touched = None if season.rounds.out else _touched(season, known, version)
            shown = [one for one in board.players if touched is None or one.player in touched]
            with found.database.read() as connection:
                organiser = _organiser(connection, row)
                own = _for_organiser(connection, row, season) if organises(viewer, row) else None
            latest = _after(season, max(0, len(season.shots) - _LATEST_SHOTS), _LATEST_SHOTS)
            return Overview(
                _name(found),
                organiser,
                found.running_number,
                now,
                day,
                board,
                _state(season, now),
                season.paused,
                len(season.shots),
                [views.zone_summary(season, now, owner, one) for one in shown],
                version,
                touched is not None,
                own,
                latest if touched is None else None,
                _may_join_running(found, season, viewer),
            )

        runtime, key = self._runtime, limit_key(viewer)
        async with runtime.look.turn_of(key):
            runtime.limits.zones.take(key, _COST_OF_A_LOOK)
            seen = await self._read(viewer, league, season, build)
            runtime.limits.zones.charge(key, len(seen.zones))
        if not seen.for_organiser or seen.day.battle:
            return seen
        return replace(
            seen, recoveries=await runtime.run(recoveries, runtime, self._access, viewer, league)
        )

    async def scores(self, viewer: Anyone, league: int) -> tuple[Scoreboard, Day]:
        def build(found: League, season: Season) -> tuple[Scoreboard, Day]:
            return found.scoreboard(season), views.day(season, found.clock(), viewer.id or 0)

        return await self._read(viewer, league, None, build)

    async def log(self, viewer: Viewer, league: int) -> Shots:
        return await self._read(viewer, league, None, lambda _, s: Shots(s, s.shots))

    async def shots(
        self, viewer: Viewer, league: int, season: int | None, since: int, most: int
    ) -> list[NumberedShot]:
        return await self._read(viewer, league, season, lambda _, s: _after(s, since, most))

    async def new_shots(
        self, viewer: Viewer, league: int, seen: Bookmark | None, most: int
    ) -> NewShots:
        """Those after `seen`, or none if there are more than `most`. With no `seen`, none."""

        def build(found: League, season: Season) -> NewShots:
            end, missed = bookmark_at(season), []
            number, shots = seen if seen and seen.season <= season.number else end
            if number == season.number - 1:
                with found.season(number) as past:
                    missed = _after(past, shots, most + 1)
            missed += _after(season, shots if number == season.number else 0, most + 1)
            now = found.clock()
            day_ends = season.calendar.day_end(season.clock(now)) - now
            return NewShots(missed if len(missed) <= most else [], end, day_ends)

        return await self._read(viewer, league, None, build)

    async def bookmark(self, actor: Actor, league: int) -> Bookmark | None:
        """How far the player has read. None if they have never been here."""
        return await self._runtime.read(leagues.bookmark, league, actor.id)

    async def news(self, actor: Actor, league: int, since: Bookmark | None) -> News:
        def build(found: League, season: Season) -> News:
            (number, seen), end = since or Bookmark(season.number, 0), bookmark_at(season)
            if number >= season.number:
                return News(None, None, Shots(season, season.shots[seen:]), end)
            with found.season(number) as past:
                missed = Shots(past, past.shots[seen:])
                return News(found.scoreboard(past), missed, Shots(season, season.shots), end)

        return await self._read(actor, league, None, build)

    async def unread(self, actor: Actor, league: int, at_me: bool, most: int) -> Unread:
        mark = await self.bookmark(actor, league)

        def build(_: League, season: Season) -> Unread:
            fired = len(season.shots)
            seen = min(mark.shots, fired) if mark and mark.season >= season.number else 0
            mine = [n for n in range(seen, fired) if season.shots[n].target == actor.id]
            latest = _numbered(season, (mine if at_me else range(seen, fired))[-most:])
            damage = Damage.of(list(Shots(season, (season.shots[n] for n in mine))))
            finished = mark.season if mark and mark.season < season.number else None
            return Unread(mark is None, finished, fired - seen, latest, damage)

        return await self._read(actor, league, None, build)

    async def fleets(self, viewer: Viewer, league: int, season: int) -> list[Zone]:
        """Every zone of a finished season with its ships shown, the best score's first."""

        def build(found: League, season: Season) -> list[Zone]:
            if not season.ended:
                why = gettext(
                    "Season '{number}' is still running: its fleets are secret.",
                    number=season.number,
                )
                raise Refusal("season_running", why)
            ranking = found.scoreboard(season).ranking
            return [views.zone(season, season.latest, None, one.player) for one in ranking]

        return await self._read(viewer, league, season, build)

    async def digest(self, who: Operator, league: int) -> Digest:
        return await self._read(who, league, None, lambda one, _: read_digest(one, one.clock()))

    def _list(self, who: Anyone, after: int, most: int | None) -> list[ListedLeague]:
        """Only the viewer's own leagues, and those that have changed, are opened."""
        with self._runtime.database.read() as connection:
            check_actor(connection, who)
            stored = self._stored = read_leagues(connection, self._stored)
            own = {one.league for one in members.of(connection, who.id or 0)}
        for gone in self._for_outsiders.keys() - stored.leagues.keys():
            self._for_outsiders.pop(gone, None)
        now, listed = self._runtime.clock(), list[ListedLeague]()
        for stamp in (one for id, one in stored.leagues.items() if id > after):
            if len(listed) == most:
                break
            row, kept = stamp.row, self._for_outsiders.get(stamp.row.id)
            if row.id not in own and not organises(who, row) and kept and kept.holds(stamp, now):
                if may(who, row, kept.season, Right.ENTER):
                    listed.append(kept.listed)
                continue
            name = stamp.organiser
            organiser = Person(row.organiser, name) if row.organiser and name else None
            found = self._access.load(row.id)
            with found.season() as season:
                if not (kept and kept.holds(stamp, now)):
                    entry = _listed(found, season, organiser, 0)
                    self._for_outsiders[row.id] = OutsidersEntry.of(stamp, now, season, entry)
                if may(who, found.row, season, Right.ENTER):
                    listed.append(_listed(found, season, organiser, who.id or 0))
        return listed

    async def _read(
        self, who: Anyone, league: int, number: int | None, build: Callable[[League, Season], View]
    ) -> View:
        """Bots have no job of their own: they take their shots when a player is looking."""

        def read() -> tuple[View, League | None]:
            with self._access.reading(who, league, Right.WATCH, number) as (found, season):
                due = not isinstance(who, Operator) and self._bots.are_due(season)
                return build(found, season), found if due else None

        view, with_bots_due = await self._runtime.look(read)
        if with_bots_due:
            self._bots.wake(with_bots_due)
        return view


def bookmark_at(season: Season) -> Bookmark:
    return Bookmark(season.number, len(season.shots))


def _day(league: League, season: Season, now: float, player: int) -> Day:
    day = views.day(season, now, player)
    if not (day.battle and season.ended):
        return day
    with league.season() as running:
        return views.with_rematch(day, running, now, player)


def _all_but_shots(
    season: Season, now: float, day: Day, board: Scoreboard, owner: int | None
) -> str:
    """A digest of whatever else can change how a zone looks to one who sees this owner's ships."""
    fleets = [(one.player, one.fleet) for one in board.players], sorted(season.names.items())
    today = day.ends, day.number, _state(season, now), season.options
    facts = owner, season.number, board.ending, today, fleets, sorted(season.voided)
    return sha256(repr(facts).encode()).hexdigest()[:16]


def _may_join_running(league: League, shown: Season, viewer: Viewer) -> bool:
    with league.season() if shown.ended else nullcontext(shown) as running:
        return not commands.why_not_join(running, running.clock(league.clock()), viewer.id or 0)


def _touched(season: Season, known: str, version: str) -> set[int] | None:
    """Who fired or was fired at since the known version. None if more than shots has changed."""
    rest, _, shots = known.partition(".")
    if rest != version.partition(".")[0] or not re.fullmatch(r"[0-9]{1,9}", shots):
        return None
    if int(shots) > len(season.shots):
        return None
    return {one for shot in season.shots[int(shots) :] for one in (shot.shooter, shot.target)}


def _name(league: League) -> LeagueName:
    return LeagueName(league.id, league.row.name)


def _listed(league: League, season: Season, organiser: Person | None, player: int) -> ListedLeague:
    now = league.clock()
    day = views.day(season, now, player)
    may_enter = bool(player) and not (day.no_joining or day.has_fleet)
    return ListedLeague(
        league.id,
        organiser,
        _summary(league, season),
        day.has_fleet,
        day.shots_left * day.has_fleet,
        views.has_target(season, now, player),
        may_enter and (player in season.invited or player in league.past_players()),
        now + day.next_day,
        day.may_refit,
        not (day.no_joining or day.has_fleet),
    )


def _state(season: Season, now: float) -> State:
    closed = commands.why_closed(season, season.clock(now))
    return cast(State, closed.code.replace("_", " ")) if closed else "playing"


def _states(season: Season, now: float) -> ZoneStates:
    afloat, moment = [c for c in season.captains.values() if c.afloat], season.clock(now)
    wounded = (
        c.player
        for c in afloat
        if sum(shot.hit for shot in c.taken) > sum(SHIPS[ship].length for ship in c.sunk)
    )
    capped = (c.player for c in afloat if season.room_left(c.player, moment) == 0)
    return ZoneStates(frozenset(wounded), frozenset(capped))


def _summary(league: League, season: Season) -> LeagueSummary:
    return LeagueSummary(
        league.row.name,
        season.number,
        len(season.captains),
        sum(captain.afloat for captain in season.captains.values()),
        len(season.bots),
        _state(season, league.clock()),
        season.options,
        season.day_number(season.clock(league.clock())),
    )


def _organiser(connection: Connection, row: LeagueRow) -> Person | None:
    player = players.get(connection, row.organiser) if row.organiser else None
    return player and Person(player.id, player.name)


def _for_organiser(connection: Connection, row: LeagueRow, season: Season) -> OrganiserView:
    def people(ids: set[int]) -> list[Person]:
        return [Person(*one) for one in sorted(players.undeleted_names(connection, ids).items())]

    return OrganiserView(
        row.invitation,
        sorted(guests(connection, season.captains)),
        people(season.invited - {*season.captains, *season.banned, row.organiser}),
        people(season.removed - season.invited - season.enlisted),
        commands.removal_ends_season(season),
        refusal_of(commands.end, season, season.latest),
    )


def _after(season: Season, since: int, most: int) -> list[NumberedShot]:
    return _numbered(season, range(since, min(since + most, len(season.shots))))


def _numbered(season: Season, chosen: Iterable[int]) -> list[NumberedShot]:
    numbers = list(chosen)
    shots = Shots(season, (season.shots[n] for n in numbers))
    return [NumberedShot(n + 1, shot) for n, shot in zip(numbers, shots, strict=True)]

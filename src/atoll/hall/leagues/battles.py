"""Opening a battle, by a link, a challenge or a seek, and starting or leaving it."""

from collections.abc import Callable

from atoll.games.refusal import Refusal, quote
from atoll.games.sinkem import battle, commands, events
from atoll.games.sinkem.events import Event
from atoll.games.sinkem.options import ROUND_SECONDS, Options
from atoll.games.sinkem.season import Season
from atoll.hall.actors import Actor, check_actor, is_bot_account
from atoll.hall.admission import codes
from atoll.hall.leagues import battle_places
from atoll.hall.leagues.access import LeagueAccess, Right
from atoll.hall.leagues.battle_places import SHORT_CLOCK
from atoll.hall.leagues.defaults import computer_timezone
from atoll.hall.leagues.effects import note_members, topics_of
from atoll.hall.leagues.league import in_season
from atoll.hall.runtime.limits import Rate
from atoll.hall.runtime.receipts import Receipt
from atoll.hall.runtime.runtime import Runtime
from atoll.hall.tables import starting
from atoll.language import gettext
from atoll.store import battles, leagues, players, seeks
from atoll.store.database import Connection, announce
from atoll.store.leagues import LeagueRow

MOST_GATHERING = 10
"""Battles that one player hosts, and that have not begun."""
_SEEK_WITHOUT_SOCKET = 30
"""Seconds for which a seek stands though its player has no page or screen open."""


class Battles:
    """Whatever opens a battle answers with its league. Joining and firing are in `Leagues`."""

    def __init__(self, runtime: Runtime, access: LeagueAccess) -> None:
        self._runtime, self._access = runtime, access

    async def create(
        self, actor: Actor, seconds: int = ROUND_SECONDS, id: str | None = None
    ) -> int:
        """Its host sends the link, and starts it."""

        def add(connection: Connection, now: float) -> int:
            starting.check(connection, actor.id, (), SHORT_CLOCK)
            return _open(connection, actor, seconds, now, [])

        receipt = Receipt.of(actor, "create_battle:", id, seconds)
        return await self._once(actor, self._runtime.limits.tables, receipt, add)

    async def challenge(
        self, actor: Actor, player: int, seconds: int = ROUND_SECONDS, id: str | None = None
    ) -> int:
        """It starts once both have a fleet. One that stands between the two is given again."""

        def add(connection: Connection, now: float) -> int:
            other = players.get(connection, player)
            if not other or other.origin in (players.BOT, players.DELETED_BOT):
                why = gettext("There is no player {name}.", name=quote(player))
                raise Refusal("unknown_player", why)
            if player == actor.id:
                raise Refusal("bad_player", gettext("That is your own name."))
            starting.check(connection, actor.id, [player], SHORT_CLOCK)
            for league, season in _gathering(connection, actor.id):
                pair = season.number == 1 and season.rounds.awaited == {actor.id, player}
                if pair and season.options.round_seconds == seconds:
                    return league
            awaited: list[Event] = [events.Awaited(now, one) for one in (actor.id, player)]
            return _open(connection, actor, seconds, now, awaited)

        receipt = Receipt.of(actor, "challenge_battle:", id, player, seconds)
        return await self._once(actor, self._runtime.limits.challenges, receipt, add)

    async def seek(self, actor: Actor, id: str | None = None) -> int:
        """The battle of whoever has waited longest for a rival, or else one to wait in.

        A seeker who has been away asks again, since another may have begun to wait meanwhile.
        """

        def add(connection: Connection, now: float) -> int:
            starting.check(connection, actor.id, (), SHORT_CLOCK)
            for league, season in _gathering(connection, actor.id):
                if season.rounds.matched and actor.id in season.rounds.awaited:
                    return league
            own = None
            for league in battles.seeking(connection):
                row, (log, season) = (
                    leagues.get(connection, league),
                    leagues.running(connection, league),
                )
                if not (row and row.organiser and season.rounds.seeking):
                    continue
                if row.organiser == actor.id:
                    own = league
                elif _is_match(connection, actor, row.organiser, season, now):
                    pair: list[Event] = [events.Awaited(now, p) for p in (row.organiser, actor.id)]
                    _append(connection, league, log, season, pair)
                    _call_off_seeks(connection, actor.id)
                    return league
            return own or _open(connection, actor, ROUND_SECONDS, now, [events.Sought(now)])

        receipt = Receipt.of(actor, "seek_battle:", id)
        return await self._once(actor, self._runtime.limits.seating, receipt, add)

    async def start(
        self, actor: Actor, league: int, id: str | None = None, season: int | None = None
    ) -> None:
        def start(running: Season, now: float) -> list[Event]:
            _check_is_battle(running)
            return battle.start(running, now, actor.id, self._runtime.database.epoch)

        receipt = Receipt.of(actor, f"start_battle:{league}", id, season)
        await self._runtime.run(
            self._access.do, actor, league, Right.ENTER, in_season(season, start), receipt
        )

    async def leave(
        self, actor: Actor, league: int, id: str | None = None, season: int | None = None
    ) -> None:
        """Decline, free a place, or give up. A host who goes hands the battle on."""

        def part(connection: Connection, row: LeagueRow, running: Season) -> None:
            _check_is_battle(running)
            hand_on(connection, row, running, actor.id)

        def leave(running: Season, now: float) -> list[Event]:
            return battle.leave(running, now, actor.id)

        runtime, access = self._runtime, self._access
        receipt = Receipt.of(actor, f"leave_battle:{league}", id, season)
        await runtime.rate_limit(runtime.limits.seating, actor, receipt)
        command = in_season(season, leave)
        await runtime.run(access.do, actor, league, Right.ENTER, command, receipt, part)
        await runtime.run(access.settle, league)

    async def link(self, actor: Actor, league: int) -> str:
        """The host's invitation, as a path. Where it may, it lets newcomers into the hall too."""

        def read() -> str:
            with self._access.reading(actor, league, Right.HOST) as (found, running):
                _check_is_battle(running)
            with found.database.read() as connection:
                entry = codes.of_league(connection, league, found.clock())
            return entry.path if entry else f"{found.row.path}#{found.row.invitation}"

        return await self._runtime.look(read)

    async def _once(
        self, actor: Actor, rate: Rate, receipt: Receipt, add: Callable[[Connection, float], int]
    ) -> int:
        def write(connection: Connection) -> int:
            check_actor(connection, actor)
            if earlier := receipt.earlier_answer(connection):
                return int(earlier)
            league = add(connection, now := self._runtime.clock())
            receipt.keep(connection, league, now)
            return league

        await self._runtime.rate_limit(rate, actor, receipt)
        return await self._runtime.write(write)


def hand_on(connection: Connection, row: LeagueRow, season: Season, going: int) -> None:
    """Find a battle that gathers another host, if its own is `going` or has gone."""
    if season.rounds.number or row.organiser not in (going, None):
        return
    others = [p for p, one in season.captains.items() if not one.level and p != going]
    others.sort(key=players.owners(connection, others).__contains__)  # People first.
    if others:
        # The link may let newcomers into the hall, so a banned host must not keep it.
        code = None if battle_places.is_gone(connection, row.organiser) else row.invitation
        leagues.set_organiser(connection, row.id, others[0], code or leagues.new_code())
    elif season.number == 1:
        battles.call_off(connection, row.id)


def _open(connection: Connection, host: Actor, seconds: int, now: float, then: list[Event]) -> int:
    options = Options(timezone=computer_timezone(), invite_only=True, round_seconds=seconds)
    first = commands.first_season(options, now)
    rows = (leagues.get(connection, league) for league, _ in _gathering(connection, host.id))
    if sum(1 for row in rows if row and row.organiser == host.id) >= MOST_GATHERING:
        why = gettext("You have too many battles that have not begun. Leave one first.")
        raise Refusal("too_many", why)
    league = leagues.add_battle(connection, first, host.id, leagues.new_code())
    log, season = leagues.running(connection, league)
    _append(connection, league, log, season, [events.Invited(now, host.id), *then])
    return league


def _append(
    connection: Connection, league: int, log: int, season: Season, new: list[Event]
) -> None:
    """To a battle that is gathering, whose lock is the hall's own."""
    leagues.append(connection, log, season.length, new)
    note_members(connection, league, season, new)
    battle_places.note(connection, league, season, new)
    announce(connection, *topics_of(league, season, new))


def _gathering(connection: Connection, player: int) -> list[tuple[int, Season]]:
    waiting = [league for league, playing in battles.of(connection, player) if not playing]
    return [(league, leagues.running(connection, league)[1]) for league in waiting]


def _is_match(
    connection: Connection, actor: Actor, seeker: int, season: Season, now: float
) -> bool:
    """People are matched with people, and bot accounts with bot accounts."""
    alike = bool(players.owners(connection, [seeker])) == is_bot_account(actor)
    if season.captains.keys() - {seeker}:  # A friend has come by the link.
        return False
    here = now - season.latest < _SEEK_WITHOUT_SOCKET or seeks.is_online(connection, seeker)
    return alike and here and not starting.why_not(connection, actor.id, [seeker], SHORT_CLOCK)


def _call_off_seeks(connection: Connection, player: int) -> None:
    for league, season in _gathering(connection, player):
        row = leagues.get(connection, league)
        if season.rounds.seeking and row and row.organiser == player:
            battles.call_off(connection, league)


def _check_is_battle(season: Season) -> None:
    if not season.options.battle:
        raise Refusal("not_battle", gettext("That is only for a battle."))

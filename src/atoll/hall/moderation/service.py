"""What only moderation does: muting, letting a guest back in, and the views of the page."""

from collections.abc import Iterable
from typing import NamedTuple

from atoll.games.names import name_key
from atoll.games.refusal import Refusal, quote, refusal_of
from atoll.hall.accounts import credentials, let_in, registration
from atoll.hall.accounts.admin import NamedSecret
from atoll.hall.actors import Moderator, Operator, Role, Staff, check_actor
from atoll.hall.moderation import rights
from atoll.hall.moderation.record import record
from atoll.hall.moderation.reports import Reports, waiting_for
from atoll.hall.moderation.roles import check_not_last_operator, check_role_change
from atoll.hall.runtime.runtime import Runtime
from atoll.language import gettext
from atoll.store import (
    acts,
    health,
    leagues,
    messages,
    players,
    roles,
    seeks,
    shares,
    tournaments,
    webhooks,
)
from atoll.store.database import Connection
from atoll.store.health import Health as Health
from atoll.store.messages import Message
from atoll.store.players import Player

MOST_LISTED = 50


class ManagedPlayer(NamedTuple):
    """A player, and what stands in the way of this operator's or moderator's acts on them."""

    player: Player
    role: Role
    muted: bool
    guest: bool
    no_moderating: Refusal | None
    no_banning: Refusal | None
    no_recovering: Refusal | None
    no_deleting: Refusal | None
    no_role: dict[Role, Refusal | None]
    """Empty for a moderator, who gives no roles."""

    @property
    def is_local(self) -> bool:
        """Whether they are only a name at the hall's own computer."""
        return self.player.origin == players.LOCAL


class WaitingReport(NamedTuple):
    about: ManagedPlayer
    message: Message | None
    reporters: list[str]
    at: float


class Wellbeing(NamedTuple):
    health: Health
    online: int
    failing_channels: int


class RecordedAct(NamedTuple):
    id: int
    at: float
    kind: str
    by_shell: bool
    by: str | None
    name: str | None
    """Of whom it was done to. Either name is None if a restore took that account away."""
    detail: str


class Moderation:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self.reports = Reports(runtime)

    async def mute(self, who: Staff, name: str | int, muted: bool) -> str:
        """A muted player plays on, but neither they nor their bots can say anything."""

        def write(connection: Connection) -> str:
            player = registration.named(connection, name, bots_too=True)
            rights.check_may_moderate(connection, who, player.id)
            if roles.is_muted(connection, player.id) != muted:
                kind = "muted" if muted else "unmuted"
                record(connection, who, self._runtime.clock(), kind, player.id)
                roles.set_muted(connection, player.id, muted)
            return player.name

        return await self._runtime.write(write)

    async def let_back_in(self, who: Moderator, guest: int) -> NamedSecret:
        """A link like an organiser's, since the moderator could open it too. It shows no fleet."""
        runtime = self._runtime

        def write(connection: Connection) -> NamedSecret:
            player, now = registration.named(connection, guest), runtime.clock()
            _check_recoverable(connection, who, player)
            record(connection, who, now, "recovered", guest)
            return NamedSecret(player.name, credentials.new_link(connection, who.by, guest, now))

        if why := await runtime.run(let_in.beyond_reach, runtime, who.by.id, [guest]):
            raise Refusal("not_allowed", why[guest])
        return await runtime.write(write)

    async def find_players(self, who: Staff, search: str) -> tuple[list[ManagedPlayer], int]:
        """Some whose names hold this text, staff and then the newest first, and how many do."""

        def read(connection: Connection) -> tuple[list[ManagedPlayer], int]:
            check_actor(connection, who)
            key, staff = name_key(search), roles.every(connection)
            found = [
                one
                for one in reversed(players.every(connection))
                if one.origin not in (players.BOT, players.DELETED_BOT)
                and key in name_key(one.name)
            ]
            found.sort(key=lambda one: (name_key(one.name) != key, one.id not in staff))
            return [_managed(connection, who, one) for one in found[:MOST_LISTED]], len(found)

        return await self._runtime.read(read)

    async def latest_messages(self, who: Staff) -> list[tuple[Message, ManagedPlayer]]:
        """What players have said anywhere, newest first."""

        def read(connection: Connection) -> list[tuple[Message, ManagedPlayer]]:
            check_actor(connection, who)
            said = messages.latest_by_players(connection, MOST_LISTED)
            authors = _managed_by_id(connection, who, (one.player or 0 for one in said))
            return [(one, authors[one.player]) for one in said if one.player in authors]

        return await self._runtime.read(read)

    async def waiting_reports(self, who: Staff) -> list[WaitingReport]:
        def read(connection: Connection) -> list[WaitingReport]:
            check_actor(connection, who)
            role: Role = "operator" if isinstance(who, Operator) else "moderator"
            waiting = shares.share_out(
                connection, waiting_for(connection, role), lambda one: one.reporters[0], MOST_LISTED
            )
            about = _managed_by_id(connection, who, (one.player for one in waiting))
            return [
                WaitingReport(
                    about[one.player],
                    messages.get(connection, one.message) if one.message else None,
                    list(players.names(connection, one.reporters).values()),
                    one.at,
                )
                for one in waiting
            ]

        return await self._runtime.read(read)

    async def wellbeing(self, who: Operator) -> Wellbeing:
        def read(connection: Connection) -> Wellbeing:
            check_actor(connection, who)
            return Wellbeing(
                health.read(connection, self._runtime.database),
                len(seeks.shown_online(connection)),
                sum(bool(hook.trouble) for hook in webhooks.every(connection)),
            )

        return await self._runtime.read(read)

    async def latest_acts(self, who: Operator, most: int) -> list[RecordedAct]:
        """Newest first."""

        def read(connection: Connection) -> list[RecordedAct]:
            check_actor(connection, who)
            done = acts.latest(connection, most)
            ids = (id for one in done for id in (one.done_by, one.player_id) if id)
            names = players.names(connection, ids)
            return [
                RecordedAct(
                    one.id,
                    one.at,
                    one.kind,
                    one.done_by is None,
                    names.get(one.done_by or 0),
                    names.get(one.player_id or 0),
                    _detail(connection, one),
                )
                for one in done
            ]

        return await self._runtime.read(read)


def _detail(connection: Connection, act: acts.Act) -> str:
    """A league or a tournament that is still there is called by its present name."""
    if act.league_id and (league := leagues.get(connection, act.league_id)):
        return league.name
    if act.kind == "ended_tournament" and (
        row := tournaments.row_of(connection, act.detail.lower())
    ):
        return row.plan.name
    return act.detail


def _check_recoverable(connection: Connection, who: Staff, player: Player) -> None:
    rights.check_may_take_over(connection, who, player.id)
    if isinstance(who, Moderator) and not registration.guests(connection, [player.id]):
        why = gettext("{name} is no guest. Ask the hall's operator.", name=quote(player.name))
        raise Refusal("not_a_guest", why)


def _managed(connection: Connection, who: Staff, player: Player) -> ManagedPlayer:
    no_role: dict[Role, Refusal | None] = {}
    if isinstance(who, Operator) and not player.owner:
        no_role = {
            role: refusal_of(check_role_change, connection, who, player, role)
            for role in roles.ROLES
        }
    return ManagedPlayer(
        player,
        roles.of(connection, player.id),
        roles.is_muted(connection, player.id),
        bool(registration.guests(connection, [player.id])),
        refusal_of(rights.check_may_moderate, connection, who, player.id),
        refusal_of(rights.check_may_ban, connection, who, player.id),
        refusal_of(_check_recoverable, connection, who, player),
        refusal_of(check_not_last_operator, connection, who, player.id),
        no_role,
    )


def _managed_by_id(
    connection: Connection, who: Staff, ids: Iterable[int]
) -> dict[int, ManagedPlayer]:
    found = filter(None, (players.get(connection, id) for id in set(ids)))
    return {player.id: _managed(connection, who, player) for player in found}

"""Where each player's reminders go, and which of them they want."""

from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from msgspec import Struct, json

from atoll.store import leagues
from atoll.store.database import Connection

ReminderKind = Literal["turn", "shots", "losses", "season"]
DeviceKind = Literal["push", "ntfy"]

_SELECT = "SELECT id, player_id, kind, address, keys, label, credential, created FROM devices WHERE"


class ReminderChoices(Struct, frozen=True, kw_only=True):
    """It is stored as JSON, so a new field needs a default."""

    kinds: tuple[ReminderKind, ...] = get_args(ReminderKind)
    quiet_from: int = 22
    quiet_until: int = 8
    """Hours of the day. If the two are the same, none is quiet."""
    timezone: str = "UTC"


@dataclass(frozen=True)
class Device:
    id: int
    player: int
    kind: DeviceKind
    address: str = field(repr=False)
    """A push subscription's endpoint, or an ntfy topic."""
    keys: str = field(repr=False)
    """A push subscription's, as `P256DH AUTH`. They are cleared when it expires."""
    label: str
    credential: str | None
    """The digest of the sign-in that it ends with, if it does."""
    created: float

    @property
    def expired(self) -> bool:
        """Whether the push service has ended its subscription, which the browser may yet renew."""
        return self.kind == "push" and not self.keys


def choices(connection: Connection, player: int) -> ReminderChoices | None:
    query = "SELECT choices FROM reminder_choices WHERE player_id = $1"
    row = connection.execute(query, (player,)).fetchone()
    return json.decode(row[0], type=ReminderChoices) if row else None


def set_choices(connection: Connection, player: int, chosen: ReminderChoices) -> None:
    connection.execute(
        "INSERT INTO reminder_choices (player_id, choices) VALUES ($1, $2)"
        " ON CONFLICT (player_id) DO UPDATE SET choices = excluded.choices",
        (player, json.encode(chosen).decode()),
    )


def add_device(connection: Connection, new: Device) -> int:
    """Its `id` is ignored. An address is one player's, so whoever had it loses it."""
    connection.execute("DELETE FROM devices WHERE address = $1", (new.address,))
    return connection.insert(
        "INSERT INTO devices (player_id, kind, address, keys, label, credential, created)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7)",
        (new.player, new.kind, new.address, new.keys, new.label, new.credential, new.created),
    )


def update_device(connection: Connection, new: Device) -> None:
    """Change the device with this `id`, whose waiting reminders so go to the new address."""
    connection.execute("DELETE FROM devices WHERE address = $1 AND id != $2", (new.address, new.id))
    connection.execute(
        "UPDATE devices SET address = $1, keys = $2, label = $3, credential = $4, created = $5"
        " WHERE id = $6",
        (new.address, new.keys, new.label, new.credential, new.created, new.id),
    )


def mark_expired(connection: Connection, old: Device) -> bool:
    """Say whether it was marked. It is not if the browser has renewed it meanwhile."""
    query = "UPDATE devices SET keys = '' WHERE id = $1 AND address = $2 AND keys = $3"
    return bool(connection.execute(query, (old.id, old.address, old.keys)).rowcount)


def device(connection: Connection, id: int) -> Device | None:
    return next(iter(_devices(connection, "id = $1", id)), None)


def devices_of(connection: Connection, player: int) -> list[Device]:
    """Oldest first."""
    return _devices(connection, "player_id = $1 ORDER BY id", player)


def remove_device(connection: Connection, player: int, id: int) -> bool:
    query = "DELETE FROM devices WHERE player_id = $1 AND id = $2"
    return bool(connection.execute(query, (player, id)).rowcount)


def remove_devices_of(connection: Connection, player: int) -> None:
    connection.execute("DELETE FROM devices WHERE player_id = $1", (player,))


def pass_devices(connection: Connection, old: str, new: str | None) -> None:
    """Those that ended with one sign-in end with another from now on."""
    connection.execute("UPDATE devices SET credential = $2 WHERE credential = $1", (old, new))


def remove_devices(connection: Connection, kind: DeviceKind) -> None:
    connection.execute("DELETE FROM devices WHERE kind = $1", (kind,))


def leagues_to_remind(connection: Connection) -> list[int]:
    """Those in which somebody has a device. Battles send no reminders."""
    query = (
        "SELECT DISTINCT league_id FROM members WHERE player_id IN (SELECT player_id FROM devices)"
        f" AND NOT {leagues.is_battle('members.league_id')}"
    )
    return [league for (league,) in connection.execute(query)]


def members_to_remind(connection: Connection, league: int) -> dict[int, ReminderChoices]:
    """The choices of each of a league's members who has a device."""
    rows = connection.execute(
        "SELECT player_id, choices FROM members LEFT JOIN reminder_choices USING (player_id)"
        " WHERE league_id = $1 AND player_id IN (SELECT player_id FROM devices)",
        (league,),
    )
    return {player: json.decode(chosen or "{}", type=ReminderChoices) for player, chosen in rows}


def tables_to_remind(connection: Connection) -> dict[str, int]:
    """The number of the latest event, at each unfinished table where somebody has a device."""
    rows = connection.execute(
        "SELECT id, (SELECT max(sequence) + 1 FROM events WHERE events.log_id = tables.log_id)"
        " FROM tables WHERE id IN"
        " (SELECT table_id FROM seats WHERE player_id IN (SELECT player_id FROM devices))"
    )
    return dict(iter(rows))


def _devices(connection: Connection, where: str, value: Any) -> list[Device]:
    return [Device(*row) for row in connection.execute(f"{_SELECT} {where}", (value,))]

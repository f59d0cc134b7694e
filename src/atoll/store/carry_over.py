"""Carrying into a backup what `restore_rules` says must outlast the hall that it replaces."""

import secrets
import sqlite3
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from itertools import groupby
from typing import Any, cast

from msgspec import json

from atoll.games.refusal import Refusal
from atoll.store import carry_over_leagues, erasure, hall_settings, leagues, lineage, players
from atoll.store.database import Connection, marks
from atoll.store.restore_rules import SETTINGS, TABLES, Mixed, RemovalsStay, Stays
from atoll.store.sqlite import NumberedConnection, SQLite

IDS_SKIPPED = 100_000
"""Left unused in each table, if nothing tells how many were given out after the backup."""

_BRANCHES = "branches"
"""Copies of one hall may each give an id to a different player. So a restore that can't rule
that out adds `ID:MARK` to this setting, which says that the players from that id on are its own."""
_SET_ASIDE = "set aside {}"
"""The ranges of a table's ids that are missing because of a restore, and not by anyone's wish."""

Row = dict[str, Any]
Layout = dict[str, list[str]]


@dataclass
class Carried:
    """What stayed, for telling the operator."""

    same_hall: bool = False
    wishes_stayed: bool = False
    """If not, the replaced hall was another, or a copy that lacks some of the backup's past."""
    unreadable: set[str] = field(default_factory=set)
    """The tables that damage kept from being carried over."""
    known: int = 0
    """How many of the backup's players were in the replaced hall."""
    unknown: int = 0
    gone: int = 0
    """How many accounts were made after the backup."""
    banned: list[str] = field(default_factory=list)
    deleted: int = 0
    """How many of the backup's accounts were deleted since."""
    passwords: int = 0
    revoked: int = 0
    removed_leagues: list[str] = field(default_factory=list)


class Replaced:
    """The hall that a restore replaces."""

    def __init__(self, connection: Connection, last_ids: dict[str, int] | None) -> None:
        self.connection, self.last_ids = connection, last_ids
        self.unreadable: set[str] = set()

    @staticmethod
    def damaged(driver: sqlite3.Connection) -> "Replaced":
        return _Damaged(NumberedConnection(driver), None)

    def rows(self, table: str, columns: Sequence[str]) -> list[Row] | None:
        """None if damage has made them unreadable."""
        return _rows(self.connection, table, columns)


class _Damaged(Replaced):
    """It can't be upgraded, so it may lack tables and columns too."""

    def rows(self, table: str, columns: Sequence[str]) -> list[Row] | None:
        with suppress(sqlite3.DatabaseError):
            for name in table, table.removeprefix("hall_"):
                found = self.connection.execute("SELECT name FROM pragma_table_info($1)", (name,))
                if present := {column for (column,) in found}:
                    source = f"{name} NOT INDEXED"  # The damage may be in an index alone.
                    return _rows(self.connection, source, [c for c in columns if c in present])
        self.unreadable.add(table)
        return None


def apply(hall: Replaced, backup: SQLite, layout: Layout) -> Carried:
    with backup.write() as connection:
        connection.execute("PRAGMA defer_foreign_keys = ON")
        carrying = _Carrying(hall, connection, layout, backup.last_ids(connection))
        backup.reserve_ids(connection, carrying.carry_all())
        carry_over_leagues.empty_gathering_battles(connection)
    return carrying.carried


class _Carrying:
    def __init__(
        self, hall: Replaced, backup: Connection, layout: Layout, last_ids: dict[str, int]
    ) -> None:
        self._hall, self._backup, self._layout, self._last_ids = hall, backup, layout, last_ids
        self.carried = Carried(unreadable=hall.unreadable)
        self._then = hall_settings.every(backup)
        self._now = {row["name"]: row["value"] for row in self._present("hall_settings") or ()}
        self._shared: dict[str, set[Any]] = {}
        """The keys of a table's rows that mean the same thing in the hall and in the backup."""

    def carry_all(self) -> dict[str, int]:
        """Return the last id that each table may have given out."""
        carried, ancestors = self.carried, lineage.of_backup(self._backup)
        self._match_players()
        self._match_leagues()
        ids = self._then.get("id"), self._now.get("id")
        carried.same_hall = ids[0] == ids[1] if all(ids) else any(self._shared.values())
        carried.wishes_stayed = carried.same_hall and (
            "hall_settings" in carried.unreadable or lineage.follows(self._now, ancestors)
        )
        if carried.same_hall:
            self._carry_struck_names()
            self._carry_deletions()
            self._carry_bans()
        if carried.wishes_stayed:
            self._carry_wishes()
            ancestors |= lineage.of_hall(self._now, time.time())
        self._backup.execute(
            "UPDATE players SET banned = 1, banned_with_owner = 1"
            " WHERE banned = 0 AND owner_id IN (SELECT id FROM players WHERE banned = 1)"
        )
        lineage.note(self._backup, ancestors)
        thinned = [table for table, rule in TABLES.items() if isinstance(rule, RemovalsStay)]
        removed = {table: self._carry_removals(table) for table in thinned}
        last = self._last_ids_given_out()
        for table, gone in removed.items():
            missing = set(range(1, last[table] + 1)) - self._keys(table) - gone
            hall_settings.put(self._backup, _SET_ASIDE.format(table), _as_ranges(missing))
        return last

    def _carry_wishes(self) -> None:
        self._keep_banned_newcomers()
        self._carry_settings()
        for table, rule in TABLES.items():
            if isinstance(rule, Mixed):
                self._carry_columns(table, rule)
            elif isinstance(rule, Stays):
                self._carry_rows(table, rule)
        self._drop_what_leads_nowhere()
        for league in sorted(self._shared["leagues"]):
            self._carry_league(league)

    def _drop_what_leads_nowhere(self) -> None:
        """Rows that only the backup has may belong to something that has been removed since."""
        query = 'SELECT "table", rowid FROM pragma_foreign_key_check'
        for table, row in list(self._backup.execute(query)):
            if table == "pupils":
                self._backup.execute(
                    "DELETE FROM credentials WHERE let_in_by IS NOT NULL"
                    " AND player_id = (SELECT player_id FROM pupils WHERE rowid = $1)",
                    (row,),
                )
            if isinstance(TABLES[table], Stays):
                self._backup.execute(f"DELETE FROM {table} WHERE rowid = $1", (row,))
        # An account that has gone can't be deleted, so nothing else would take out its old name.
        self._backup.execute(
            "UPDATE acts SET detail = '' WHERE player_id NOT IN (SELECT id FROM players)"
        )

    def _carry_struck_names(self) -> None:
        """In the backup, a deleted player may not yet have been where their name was written."""
        query = "UPDATE messages SET text = $4 WHERE id = $1 AND place = $2 AND at = $3"
        for row in self._present("messages") or ():
            if erasure.IN_PLACE_OF_NAME in str(row["text"]):
                self._backup.execute(query, (row["id"], row["place"], row["at"], row["text"]))

    def _carry_deletions(self) -> None:
        """First, while the backup still has the names that must be looked for."""
        for player in self._deleted:
            self.carried.deleted += bool(erasure.erase(self._backup, player))

    def _carry_bans(self) -> None:
        """Even from a copy of which nothing else is kept."""
        for player in self._present("players") or ():
            if player["id"] in self._shared["players"] and player.get("banned"):
                _update(self._backup, "players", "id", player["id"], {"banned": 1})

    def _match_players(self) -> None:
        now = {row["id"]: row for row in self._present("players") or ()}
        shared = self._shared["players"] = set()
        self._deleted: list[int] = []
        for then in self._earlier("players"):
            player, counts = now.get(then["id"]), then["origin"] != players.BOT
            births = _birth(self._then, then["id"]), _birth(self._now, then["id"])
            if player and player["origin"] == players.DELETED:
                # It has no name to be matched by, and `same_hall` is checked before it counts.
                if births[0] == births[1] or not all(births):
                    self._deleted.append(then["id"])
                if births[0] == births[1] and all(births):
                    shared.add(then["id"])
                continue
            if not player or not (
                births[0] == births[1] if all(births) else then["name"] == player["name"]
            ):
                self.carried.unknown += counts
                continue
            shared.add(then["id"])
            self.carried.known += counts
            self.carried.passwords += player.get("password") != then["password"]
            if player.get("banned") and not then["banned"]:
                self.carried.banned.append(player["name"])
        self._newcomers = [now[id] for id in sorted(now.keys() - shared)]

    def _match_leagues(self) -> None:
        shared = self._shared["leagues"] = set()
        now = {row["id"]: row for row in self._present("leagues") or ()}
        for then in self._earlier("leagues"):
            try:
                if then["id"] in now and carry_over_leagues.is_same(
                    self._hall.connection, self._backup, then["id"]
                ):
                    shared.add(then["id"])
            except sqlite3.DatabaseError:
                self._hall.unreadable.add("leagues")

    def _keep_banned_newcomers(self) -> None:
        """Otherwise a banned caller or SSH key could come in again as a new player."""
        taken = self._keys("players")
        for player in self._newcomers:
            can_stay = not (owner := player.get("owner_id")) or owner in self._shared["players"]
            if player.get("banned") and can_stay and player["id"] not in taken:
                # `_carry_columns` gives it its name, which somebody in the backup may have.
                _insert(self._backup, "players", [player | {"name_key": _spare_key(player)}])
                self._shared["players"].add(player["id"])
                if player["origin"] not in (players.DELETED, players.DELETED_BOT):
                    self.carried.banned.append(player["name"])
            else:
                self.carried.gone += player["origin"] not in (players.BOT, players.DELETED)

    def _carry_settings(self) -> None:
        staying = [pattern for pattern, rule in SETTINGS.items() if isinstance(rule, Stays)]
        for name, value in self._now.items():
            if any(fnmatchcase(name, pattern) for pattern in staying):
                _insert(self._backup, "hall_settings", [{"name": name, "value": value}])

    def _carry_columns(self, table: str, rule: Mixed) -> None:
        key, shared = self._key(table), self._shared_keys(table)
        then = {row[key]: row for row in self._earlier(table)}
        changes: dict[Any, Row] = {}
        for row in self._present(table) or ():
            if row[key] in shared:
                for column, parent in rule.refers_to:
                    if row.get(column) not in self._shared_keys(parent):
                        row[column] = self._unshared(then[row[key]][column], parent)
                new = {c: row[c] for c in rule.stay if c in row and row[c] != then[row[key]][c]}
                if new:
                    changes[row[key]] = new
        renamed = {id: new["name_key"] for id, new in changes.items() if "name_key" in new}
        for id in renamed:  # Two may have swapped names.
            _update(self._backup, table, key, id, {"name_key": _spare_key(then[id])})
        for id, new in changes.items():
            if id in renamed:
                self._free_name(table, renamed[id])
            _update(self._backup, table, key, id, new)
        if table == "leagues":
            self.carried.removed_leagues = [
                then[id]["name"]
                for id, key in renamed.items()
                if leagues.was_removed(then[id]["name_key"], key)
            ]

    def _unshared(self, value: Any, parent: str) -> Any:
        """The hall can't have changed its mind about something that only the backup has."""
        return None if value in self._shared_keys(parent) else value

    def _free_name(self, table: str, name_key: str) -> None:
        """Whoever has it is in the backup alone, and gets their id as well."""
        query = f"SELECT id, name FROM {table} WHERE name_key = $1"
        for id, name in list(self._backup.execute(query, (name_key,))):
            if table == "players":
                players.rename(self._backup, id, f"{name[:19]} {id}")
            else:
                new = {"name": f"{name[:19]} {id}", "name_key": f"{name_key[:19]} {id}"}
                _update(self._backup, table, "id", id, new)

    def _carry_rows(self, table: str, rule: Stays) -> None:
        if (present := self._present(table)) is None:
            return
        query = 'SELECT "from", "table" FROM pragma_foreign_key_list($1)'
        references = [*self._backup.execute(query, (table,)), *rule.refers_to]
        shared = [(column, self._shared_keys(parent) | {None}) for column, parent in references]

        def stays(row: Row) -> bool:
            return all(row.get(column) in keys for column, keys in shared)

        earlier = self._earlier(table)
        if table == "credentials":
            ended = {row["digest"] for row in earlier if stays(row)}
            self.carried.revoked = len(ended - {row["digest"] for row in present})
        self._backup.execute(f"DELETE FROM {table}")
        _insert(self._backup, table, [row for row in earlier if not stays(row)])
        _insert(self._backup, table, filter(stays, present))

    def _carry_removals(self, table: str) -> set[int]:
        """Return the ids of all the rows that are known to have been deleted."""
        here, setting = self._keys(table), _SET_ASIDE.format(table)
        gone = _deleted(self._last_ids.get(table, 0), here, self._then.get(setting))
        rows = self._hall.rows(table, ["id"]) if self.carried.wishes_stayed else None
        if rows is not None and (last := self._hall_last_ids()) is not None:
            ids = {row["id"] for row in rows}
            gone |= _deleted(last.get(table, 0), ids, self._now.get(setting))
        self._backup.executemany(f"DELETE FROM {table} WHERE id = $1", zip(here & gone))
        return gone

    def _carry_league(self, league: int) -> None:
        try:
            carry_over_leagues.apply(
                self._hall.connection, self._backup, league, self._shared["players"]
            )
        except (sqlite3.DatabaseError, Refusal):  # A damaged log may be the reason to restore.
            self._hall.unreadable.add("events")

    def _last_ids_given_out(self) -> dict[str, int]:
        query = "SELECT name FROM sqlite_master WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'"
        counted = [table for (table,) in self._backup.execute(query)]
        known = self._hall_last_ids()
        skipped = 0 if self.carried.wishes_stayed and known is not None else IDS_SKIPPED
        last = {
            table: max(self._last_ids.get(table, 0) + skipped, (known or {}).get(table, 0))
            for table in counted
        }
        if skipped:
            branch = f"{last['players'] + 1}:{secrets.token_hex(4)}"
            hall_settings.put(self._backup, _BRANCHES, f"{self._then.get(_BRANCHES, '')} {branch}")
        return last

    def _hall_last_ids(self) -> dict[str, int] | None:
        if self._hall.last_ids is not None:
            return self._hall.last_ids
        if (rows := self._hall.rows("sqlite_sequence", ["name", "seq"])) is None:
            return None
        last = {row["name"]: row["seq"] for row in rows}
        for table in "players", "leagues":  # An older schema doesn't count these.
            ids = [row["id"] for row in self._present(table) or ()]
            last[table] = max(last.get(table, 0), *ids, 0)
        return last

    def _shared_keys(self, table: str) -> set[Any]:
        """Any table but the players' and the leagues' has keys that are never used twice."""
        if table not in self._shared:
            key = self._key(table)
            present = {row[key] for row in self._hall.rows(table, [key]) or ()}
            self._shared[table] = present & self._keys(table)
        return self._shared[table]

    def _key(self, table: str) -> str:
        query = "SELECT name FROM pragma_table_info($1) WHERE pk"
        ((key,),) = self._backup.execute(query, (table,))
        return cast(str, key)

    def _keys(self, table: str) -> set[Any]:
        return {key for (key,) in self._backup.execute(f"SELECT {self._key(table)} FROM {table}")}

    def _present(self, table: str) -> list[Row] | None:
        return self._hall.rows(table, self._layout[table])

    def _earlier(self, table: str) -> list[Row]:
        return _rows(self._backup, table, self._layout[table])


def _birth(settings: dict[str, str], player: int) -> str | None:
    """With the id, this tells a player from all others, whatever they are now called."""
    for branch in reversed(settings.get(_BRANCHES, "").split()):
        if int(branch.partition(":")[0]) <= player:
            return branch
    return settings.get("id")


def _spare_key(row: Row) -> str:
    """No name has it, since a name's key has no capitals."""
    return f"SPARE {row['id']}"


def _deleted(last: int, present: set[int], set_aside: str | None) -> set[int]:
    ranges = json.decode(set_aside or "[]", type=list[tuple[int, int]])
    aside = (range(first, final + 1) for first, final in ranges)
    return set(range(1, last + 1)).difference(present, *aside)


def _as_ranges(ids: set[int]) -> str:
    runs = groupby(enumerate(sorted(ids)), lambda pair: pair[1] - pair[0])
    listed = ([id for _, id in run] for _, run in runs)
    return json.encode([(run[0], run[-1]) for run in listed]).decode()


def _rows(connection: Connection, table: str, columns: Sequence[str]) -> list[Row]:
    rows = connection.execute(f"SELECT {_listed(columns)} FROM {table}")
    return [dict(zip(columns, row, strict=True)) for row in rows]


def _insert(connection: Connection, table: str, rows: Iterable[Row]) -> None:
    for row in rows:
        query = f"INSERT OR REPLACE INTO {table} ({_listed(row)}) VALUES ({marks(list(row))})"
        connection.execute(query, list(row.values()))


def _update(connection: Connection, table: str, key: str, id: Any, new: Row) -> None:
    query = f"UPDATE {table} SET ({_listed(new)}) = ({marks(list(new), 1)}) WHERE {key} = $1"
    connection.execute(query, (id, *new.values()))


def _listed(columns: Iterable[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)

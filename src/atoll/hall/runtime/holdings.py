"""What a player holds in each feature, and what becomes of it.

Each feature adds one `Holding`. A ban, a recovery, a sign-out for good and an export ask here, so
none of them has a list of features. A test fails for a feature that has no holding, and for a
column that names a player and is in none. A deleted player is banned for good, once
`store/deletion_rules.py` has been applied to their rows.
"""

from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator
from typing import Literal, NamedTuple

from atoll.store import player_rows
from atoll.store.database import Connection
from atoll.store.player_rows import PlayerRows as PlayerRows

Leaving = Literal["banned", "signed_out"]
"""`signed_out` is a guest's, for good. Leaving one browser ends only that sign-in."""
Exported = dict[str, list[dict[str, object]]]


class Stake(NamedTuple):
    """Something that a player would lose by, or give away, if another could act as them."""

    player: int
    under: int | None
    """Its organiser, who may be that same player. None where the operator runs it."""


class Holding(NamedTuple):
    feature: str
    """The name of its folder in `hall`."""
    rows: tuple[PlayerRows, ...]
    """Every column of its tables that names a player, and what of those rows is exported."""
    stakes: Callable[[Collection[int]], Iterable[Stake]] | None = None
    """What these players organise, and what they have at stake under an organiser. It may block.

    A command that gives somebody a new one calls `let_in.note_stake` in its transaction."""
    end: Callable[[int, Leaving], Awaitable[object]] | None = None
    """Called once the player has left, and again now and then for as long as they are banned."""
    resume: Callable[[int], Awaitable[object]] | None = None
    """Called once a ban is lifted."""
    logged: Callable[[Connection, int, bool], Exported] | None = None
    """What else to export, such as from logs. It is told whether hidden ships may be given."""


class Holdings:
    def __init__(self) -> None:
        self._holdings: list[Holding] = []

    def __iter__(self) -> Iterator[Holding]:
        return iter(self._holdings)

    def add(self, *holdings: Holding) -> None:
        self._holdings += holdings

    def stakes(self, players: Collection[int]) -> set[Stake]:
        """Blocks, and takes leagues' locks, so the caller holds no lock and no transaction."""
        return {stake for one in self if one.stakes for stake in one.stakes(players)}

    async def end(self, players: Iterable[int], why: Leaving) -> None:
        """One feature's failure keeps no other from ending. The first is raised afterwards."""
        failures = []
        for player in players:
            for end in filter(None, (one.end for one in self)):
                try:
                    await end(player, why)
                except Exception as failure:
                    failures.append(failure)
        if failures:
            raise failures[0]

    async def resume(self, players: Iterable[int]) -> None:
        for player in players:
            for resume in filter(None, (one.resume for one in self)):
                await resume(player)

    def export(
        self, connection: Connection, player: int, with_ships: bool = False
    ) -> dict[str, Exported]:
        """By feature, and then by the title of the rows."""
        return {
            one.feature: {
                rows.title: player_rows.read(connection, rows, player)
                for rows in one.rows
                if rows.exported
            }
            | (one.logged(connection, player, with_ships) if one.logged else {})
            for one in self
        }

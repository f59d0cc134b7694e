"""What a player holds as an account: their name, sign-ins and bots, and the links that they made.

An organiser's unopened links end when they leave. A ban also ends the sign-ins that are still in
their first week, since the organiser may be the one who is using them.
"""

from atoll.hall.accounts import let_in
from atoll.hall.runtime.holdings import Exported, Holding, Leaving, PlayerRows
from atoll.hall.runtime.runtime import Runtime
from atoll.store import credentials
from atoll.store.credentials import LetIn
from atoll.store.database import Connection

_ACCOUNT = (
    "id, name, origin, banned, hidden, role, muted, joined_at, seen_at, network,"  # untranslated
    " language, device_language"
)
_ROWS = (
    PlayerRows("account", "players", "id", _ACCOUNT),
    PlayerRows("bots", "players", "owner_id", "id, name, origin, banned"),
    PlayerRows("sign_ins", "credentials", "player_id", "created, kind, expires, let_in_by"),
    PlayerRows("guests_let_in", "credentials", "let_in_by"),
)


def accounts_holding(runtime: Runtime) -> Holding:
    def ending(connection: Connection, organiser: int, why: Leaving) -> set[tuple[int, LetIn]]:
        return {
            (held.player.id, held.let_in)
            for held in credentials.let_in_by(connection, organiser)
            if held.let_in
            and (
                held.kind == "link"
                or (why == "banned" and let_in.on_trial(held.let_in, runtime.clock()))
            )
        }

    def end_links(connection: Connection, organiser: int, why: Leaving) -> None:
        for guest, mark in ending(connection, organiser, why):
            let_in.end(connection, guest, [mark])

    async def end(player: int, why: Leaving) -> None:
        if await runtime.read(ending, player, why):
            await runtime.write(end_links, player, why)

    return Holding("accounts", _ROWS, end=end, logged=_labels)


def _labels(connection: Connection, player: int, _: bool) -> Exported:
    """Those that are for people: a token's name, a key's fingerprint, an alias, an issuer."""
    held = credentials.of(connection, player, "token", "key", "door", "company")
    return {"labels": [{"created": one.created, "label": one.label} for one in held]}

"""Making and ending what leads to an account. Each function works inside a write transaction.

Whatever comes of a token is marked `made_by` it, and ends with it: its codes and tokens, and the
sessions and keys that those codes let in. Whatever comes of an organiser's link has its `LetIn`.
"""

import secrets
import unicodedata
from typing import NamedTuple

from atoll.games.refusal import Refusal
from atoll.hall.accounts import let_in
from atoll.hall.actors import (
    OPERATOR,
    Actor,
    Anyone,
    Operator,
    player_of,
    unless_banned,
    unless_shut_out,
)
from atoll.language import gettext, ngettext
from atoll.store import company_logins, credentials, players, roles
from atoll.store.credentials import Kind, LetIn, OwnedCredential
from atoll.store.database import Connection
from atoll.store.players import Player

MOST_SECRETS = 30
"""Of one kind, for one player."""
_MOST_VISITS = 1000
"""Each run of a script is one, and they must not push out a screen that is still open."""
CODE_SECONDS = 600
RECOVERY_SECONDS = 7 * 86400
RESET_SECONDS = 86400
"""After coming in by a recovery code, how long a new password may be set without the old."""
FRESH_SECONDS = 300
"""How long a company login stands in for giving a password again."""
SIGN_IN = "Sign-in"  # untranslated
"""The stored label of what signing in gives."""

_LETTERS = "ABCDEFGHJKMNPQRSTVWXYZ23456789"
"""None looks like another."""
_RECOVERY_ENDS: tuple[Kind, ...] = "recovery", "session", "call", "reset"


class SignedIn(NamedTuple):
    actor: Actor
    secret: str


def actor_of(held: OwnedCredential) -> Actor:
    player = unless_banned(unless_shut_out(held))
    return Actor(
        player.id, player.name, held.digest, player.owner, bool(held.let_in), language=held.language
    )


def check_not_shut_out(connection: Connection, player: int) -> None:
    """Before giving a player a new way in. The refusal also undoes the making of a newcomer."""
    if company_logins.is_shut_out(connection, player):
        raise company_only()


def company_only() -> Refusal:
    return Refusal("company_only", gettext("Company login is the only way into this hall."))


def is_just_vouched_for(connection: Connection, actor: Actor, now: float) -> bool:
    """Whether this browser has just come from the provider. A code too makes a fresh session."""
    sessions, vouched = (
        [
            one.digest
            for one in credentials.of(connection, actor.id, kind)
            if one.created > now - FRESH_SECONDS
        ]
        for kind in ("session", "vouched")
    )
    return actor.credential in sessions and bool(vouched)


def sign_in_afresh() -> Refusal:
    why = gettext("Sign out and in again, and then do this within five minutes.")
    return Refusal("password_needed", why)


def token_behind(connection: Connection, who: Anyone) -> str | None:
    """The token that they signed in with, or that made what they signed in with."""
    held = isinstance(who, Actor) and who.credential and credentials.get(connection, who.credential)
    return (held.digest if held.kind == "token" else held.made_by) if held else None


def issue(
    connection: Connection,
    player: Player,
    kind: Kind,
    now: float,
    label: str = "",
    made_by: str | None = None,
    mark: LetIn | None = None,
) -> SignedIn:
    """A new token, or a new session, which pushes out the oldest that it is allowed to end."""
    check_not_shut_out(connection, unless_banned(player).id)
    held = credentials.of(connection, player.id, kind, let_in=mark)
    if len(held) >= MOST_SECRETS:
        if kind == "token":
            raise Refusal(
                "too_many",
                ngettext(
                    "You have {count} token. Revoke one first.",
                    "You have {count} tokens. Revoke one first.",
                    MOST_SECRETS,
                ),
            )
        credentials.remove(connection, player.id, held[0].digest)
    secret = secrets.token_urlsafe(32)
    digest = credentials.add(connection, kind, secret, player.id, now, label, None, made_by, mark)
    return SignedIn(Actor(player.id, player.name, digest, player.owner, bool(mark)), secret)


def remember(connection: Connection, kind: Kind, secret: str, player: int, now: float) -> None:
    """Store a visit or a device, which pushes out the oldest."""
    credentials.add(connection, kind, secret, player, now)
    held = credentials.of(connection, player, kind)
    most = _MOST_VISITS if kind == "visit" else MOST_SECRETS
    credentials.remove(connection, player, *(one.digest for one in held[:-most]))


def new_code(
    connection: Connection,
    player: int,
    now: float,
    recovery: bool = False,
    maker: Anyone = OPERATOR,
) -> str:
    """A one-time code, which replaces the player's last. One for recovery is longer, and lasts.

    One that an operator made on their page is labelled with their id, and needs them to stay one.
    """
    kind: Kind = "recovery" if recovery else "code"
    code = random_code(5 if recovery else 2)
    token, mark = token_behind(connection, maker), let_in.mark_of(connection, maker)
    credentials.revoke(connection, player, kind, let_in=mark)
    expires = now + (RECOVERY_SECONDS if recovery else CODE_SECONDS)
    label = str(maker.by.id) if isinstance(maker, Operator) and maker.by else ""
    credentials.add(connection, kind, bare(code), player, now, label, expires, token, mark)
    return code


def new_link(connection: Connection, organiser: Actor, guest: int, now: float) -> str:
    """The code of an organiser's recovery link, which replaces the guest's last."""
    code, token = random_code(5), token_behind(connection, organiser)
    credentials.revoke(connection, guest, "link")
    mark, expires = next_mark(connection, organiser.id, guest, now), now + RECOVERY_SECONDS
    credentials.add(connection, "link", bare(code), guest, now, "", expires, token, mark)
    return code


def find_code(connection: Connection, code: str, now: float) -> OwnedCredential:
    held = credentials.find(connection, bare(code), now, "code", "recovery", "link")
    if not held or _is_from_former_operator(connection, held):
        raise Refusal(
            "bad_code", gettext("That code is wrong, used or out of date. Ask for a new one.")
        )
    return held


def _is_from_former_operator(connection: Connection, code: OwnedCredential) -> bool:
    codes = credentials.of(connection, code.player.id, "recovery")
    maker = next((one.label for one in codes if one.digest == code.digest), "")
    return bool(maker) and roles.staff(connection).get(int(maker)) != "operator"


def redeem(connection: Connection, code: str, kind: Kind, now: float) -> SignedIn:
    """Use a code up. The operator's also signs out browsers, and all that an organiser let in."""
    held = find_code(connection, code, now)
    player, mark = held.player.id, held.let_in
    credentials.remove(connection, player, held.digest)
    if held.kind == "link" and mark:
        mark = next_mark(connection, mark.by, player, now)
    elif held.kind == "recovery":
        end_for_recovery(connection, held, now)
    # A guest whom an organiser's token recovered must not depend on that token for ever.
    token = credentials.get(connection, held.made_by) if held.made_by else None
    made_by = token.digest if token and token.player.id == player else None
    signed = issue(connection, held.player, kind, now, SIGN_IN, made_by, mark)
    if held.kind == "recovery" and not mark and players.password(connection, player):
        allow_reset(connection, player, signed.actor.credential, now)
    return signed


def end_for_recovery(connection: Connection, code: OwnedCredential, now: float) -> None:
    """End a recovery code, and all that its use ends."""
    player = code.player.id
    credentials.revoke(connection, player, *_RECOVERY_ENDS, let_in=code.let_in)
    if not code.let_in:
        let_in.end(connection, player, credentials.let_ins(connection, player, now))


def allow_reset(
    connection: Connection, player: int, digest: str | None, since: float | None
) -> None:
    """Let this credential set a password without the old one. It passes to a key that it links."""
    if digest and since is not None:
        ends = since + RESET_SECONDS
        credentials.add(connection, "reset", digest, player, since, digest, ends, made_by=digest)


def recovered_at(connection: Connection, player: int, digest: str | None) -> float | None:
    """The `since` that `allow_reset` was given for this credential."""
    resets = credentials.of(connection, player, "reset")
    return next((reset.created for reset in resets if reset.label == digest), None)


def may_reset(connection: Connection, actor: Actor, now: float) -> bool:
    return bool(actor.credential and credentials.find(connection, actor.credential, now, "reset"))


def set_password(connection: Connection, actor: Actor, hashed: str, now: float) -> None:
    """Replacing one signs out every browser and SSH connection but the actor's own."""
    player, mark = player_of(connection, actor), let_in.mark_of(connection, actor)
    let_in.end(connection, player.id, let_in.later(connection, actor, now))
    players.set_password(connection, player.id, hashed)
    credentials.revoke(connection, player.id, "password")
    if mark:
        credentials.add(connection, "password", str(player.id), player.id, now, let_in=mark)
    credentials.revoke(connection, player.id, "code", "recovery", "reset", let_in=mark)
    if player.has_password:
        own = actor.credential
        credentials.revoke(connection, player.id, "session", "call", sparing=own, let_in=mark)
    end_other_visits(connection, actor, now)


def mark_of_password(connection: Connection, player: int) -> LetIn | None:
    held = credentials.find(connection, str(player), 0, "password")
    return held and held.let_in


def end_other_visits(connection: Connection, actor: Actor, now: float) -> None:
    """At the hall's own computer, whoever came in before a password or a PIN was set."""
    credentials.revoke(connection, actor.id, "visit")
    if actor.visit:
        remember(connection, "visit", actor.visit, actor.id, now)


def sign_out_everywhere(connection: Connection, player: int) -> None:
    """End all that leads to the account and its bots, but a password or a BBS."""
    kinds = (kind for kind in credentials.KINDS if kind not in ("door", "device"))
    credentials.revoke(connection, player, *kinds)
    for bot in players.bots_of(connection, player):
        credentials.revoke(connection, bot.id, "token")


def random_code(groups: int) -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(5)) for _ in range(groups))


def next_mark(connection: Connection, organiser: int, guest: int, now: float) -> LetIn:
    """It comes after the guest's others, even if the clock has been set back."""
    others = (mark.at + 0.001 for mark in credentials.let_ins(connection, guest, now))
    return LetIn(organiser, max([now, *others]))


def bare(code: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", code).upper()))

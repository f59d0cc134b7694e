"""Who is asking. Every method of a service takes one of these first."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from atoll.games.refusal import Refusal, quote
from atoll.hall.runtime.limits import network
from atoll.language import gettext
from atoll.store import admission, credentials, players, roles
from atoll.store.database import Connection
from atoll.store.players import LOCAL, Player
from atoll.store.roles import Role as Role


@dataclass(frozen=True, slots=True)
class Actor:
    """A player who has signed in. Only the accounts service makes one."""

    id: int
    name: str = field(compare=False)
    """As it was when last read."""
    credential: str | None = None
    """The digest of what they signed in with. None at the hall's own computer."""
    owner: int | None = None
    """Of a bot account."""
    let_in: bool = field(default=False, compare=False)
    """Whether their sign-in came of an organiser's recovery link, when it was last read."""
    visit: str = field(default="", compare=False, repr=False)
    """At the hall's own computer, the secret of this run of the program."""
    language: str | None = field(default=None, compare=False)
    """Their own choice, if it was read with their credential."""


@dataclass(frozen=True)
class Stranger:
    """Somebody who has not signed in, and may only look, and only in an open hall."""

    address: str = ""
    id: None = None
    banned: str | None = None
    """What to tell them, if they are a stranger only because their account is banned."""
    projector: str = field(default="", repr=False)
    """What they gave as a projector's code."""
    let_look: bool = False
    """Whether that code is for what they now ask. Only the admission service sets it."""


@dataclass(frozen=True)
class Operator:
    """Who runs the hall. They can have the whole database, so nothing is kept from them."""

    id: None = None
    by: Actor | None = None
    """The player who has that role, or None for `atoll admin`."""


@dataclass(frozen=True)
class Moderator:
    """A player who keeps order in the hall. Only what is typed `Staff` takes one."""

    by: Actor


OPERATOR = Operator()

Viewer = Actor | Stranger
Anyone = Actor | Stranger | Operator
Staff = Operator | Moderator


class Person(NamedTuple):
    id: int
    name: str


def check_actor(connection: Connection, who: Anyone | Moderator) -> None:
    """Refuse a player who has been banned, signed out or lost their role since they signed in.

    In a private hall, refuse a stranger too.
    """
    if isinstance(who, Actor):
        player_of(connection, who)
    elif isinstance(who, Stranger) and not who.let_look and admission.is_private(connection):
        raise kept_out(who)
    elif isinstance(who, Moderator) and role_of(connection, who.by) == "player":
        why = gettext("Only the hall's operators and moderators can do that.")
        raise Refusal("not_allowed", why)
    elif isinstance(who, Operator) and who.by and role_of(connection, who.by) != "operator":
        raise Refusal("not_allowed", gettext("Only the hall's operators can do that."))


def kept_out(stranger: Stranger) -> Refusal:
    why = gettext("This hall is private. Sign in, or ask its operator.")
    return Refusal("signed_out", stranger.banned or why)


def role_of(connection: Connection, actor: Actor) -> Role:
    """A sign-in that somebody else let in has no role: they may be the one who is using it."""
    player_of(connection, actor)
    return role_of_checked(connection, actor)


def role_of_checked(connection: Connection, actor: Actor) -> Role:
    """As `role_of`, in a transaction that has already checked the actor."""
    role = roles.of(connection, actor.id)
    if role == "player" or not actor.credential:
        return role
    held = credentials.get(connection, actor.credential)
    return "player" if held and held.let_in else role


def player_of(connection: Connection, actor: Actor) -> Player:
    """The actor's account as it is now, with the refusals of `check_actor`."""
    if actor.credential:
        held = credentials.get(connection, actor.credential)
        player = unless_shut_out(held) if held and held.player.id == actor.id else None
    else:
        found = players.get(connection, actor.id)
        player = found if found and found.origin == LOCAL else None
        if player and player.locked and not credentials.find(connection, actor.visit, 0, "visit"):
            player = None
    if player is None:
        if (gone := players.get(connection, actor.id)) and gone.origin == players.DELETED:
            raise Refusal("signed_out", gettext("The account is deleted."))
        raise Refusal(
            "signed_out", gettext("You are no longer signed in as {name}.", name=actor.name)
        )
    return unless_banned(player)


def unless_shut_out(held: credentials.OwnedCredential) -> Player:
    if held.shut_out and not held.player.banned:
        why = gettext("To carry on, sign in with your company login on the hall's web page.")
        raise Refusal("signed_out", why)
    return held.player


def unless_banned(player: Player) -> Player:
    if player.banned:
        raise Refusal(
            "banned",
            gettext("The operator has banned {name} from this hall.", name=quote(player.name)),
        )
    return player


def signed_in(viewer: Viewer) -> Actor:
    if isinstance(viewer, Stranger):
        raise Refusal("signed_out", viewer.banned or gettext("You are not signed in."))
    return viewer


def is_bot_account(who: Anyone) -> bool:
    return isinstance(who, Actor) and who.owner is not None


def check_person(who: Anyone, why_not: str) -> None:
    """Refuse a bot account, with this sentence."""
    if is_bot_account(who):
        raise Refusal("not_allowed", why_not)


def at_this_computer(who: Anyone) -> bool:
    return isinstance(who, Operator) or (isinstance(who, Actor) and who.credential is None)


def limit_key(viewer: Viewer) -> Hashable:
    """Whose allowance a costly request comes out of."""
    return viewer.id if isinstance(viewer, Actor) else network(viewer.address)

"""What an operator or a moderator may do to whom. The shell is refused none of it."""

from atoll.games.refusal import Refusal
from atoll.hall.actors import OPERATOR, Actor, Moderator, Staff, check_actor
from atoll.language import gettext
from atoll.store import roles
from atoll.store.database import Connection


def operators(connection: Connection) -> list[int]:
    return [player for player, role in roles.staff(connection).items() if role == "operator"]


def check_may_moderate(connection: Connection, who: Staff, player: int) -> None:
    """A moderator leaves other moderators and the operators alone, and themselves too."""
    check_actor(connection, who)
    if isinstance(who, Moderator) and roles.of(connection, player) != "player":
        why = gettext("Only an operator can do that to a moderator or an operator.")
        raise Refusal("not_allowed", why)


def check_may_ban(connection: Connection, who: Staff, player: int) -> None:
    """Since nobody can ban themselves, the last operator can be banned only from the shell."""
    check_may_moderate(connection, who, player)
    if who.by and who.by.id == player:
        raise Refusal("not_allowed", gettext("That is your own account."))


def check_may_take_over(connection: Connection, who: Staff, player: int) -> None:
    """For a new password or a recovery link. A page that was left open must yield no operator's."""
    check_may_moderate(connection, who, player)
    if who != OPERATOR and roles.of(connection, player) == "operator":
        why = gettext("An operator's account can't be recovered here. Take away their role first.")
        raise Refusal("not_allowed", why)


def check_not_last_operator(connection: Connection, who: Staff | Actor, player: int) -> None:
    """Before a player loses their role or their account. Only the shell may leave no operator."""
    if who != OPERATOR and operators(connection) == [player]:
        why = gettext("The hall would have no operator. Make somebody else one first.")
        raise Refusal("last_operator", why)

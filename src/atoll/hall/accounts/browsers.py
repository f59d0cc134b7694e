"""A browser holds one session. Each function works inside a write transaction.

A session whose cookie was overwritten would be nobody's, yet count as a sign-in, and its reminders
would go on coming to whoever has the browser now.
"""

from atoll.hall.accounts import credentials
from atoll.hall.accounts.credentials import SignedIn
from atoll.store import credentials as stored
from atoll.store import reminders
from atoll.store.database import Connection


def keep_one(connection: Connection, earlier: str, new: SignedIn, now: float) -> SignedIn:
    """Of the browser's `earlier` session and a new one, end one and return the other.

    The same player keeps the earlier, with its reminders and the ships that it may see, unless the
    new one is less limited: by an organiser's mark, or else by ending with a token.
    """
    if not (old := stored.find(connection, earlier, now, "session")):
        return new
    if old.player.id == new.actor.id and new.actor.credential:
        token = credentials.token_behind(connection, new.actor)
        if (bool(old.let_in), bool(old.made_by)) <= (new.actor.let_in, bool(token)):
            stored.remove(connection, old.player.id, new.actor.credential)
            return SignedIn(credentials.actor_of(old), earlier)
        reminders.pass_devices(connection, old.digest, new.actor.credential)
    stored.remove(connection, old.player.id, old.digest)
    return new


def end(connection: Connection, secret: str, now: float) -> None:
    """End a session, even one that a ban or a lapsed company login has made useless for now."""
    if held := stored.find(connection, secret, now, "session"):
        stored.remove(connection, held.player.id, held.digest)

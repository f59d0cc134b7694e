"""Accounts for tests, without the limits on signing up."""

import asyncio
import time

from atoll.hall.accounts import credentials, registration
from atoll.hall.actors import OPERATOR
from atoll.hall.hall import Hall
from atoll.store.players import WEB


def new_accounts(database, names):
    """The actor and the token of each."""
    with database.write() as connection:
        made = [registration.add(connection, name, WEB, 0) for name in names]
        return [credentials.issue(connection, one, "token", time.time()) for one in made]


def as_operator(database, command, *arguments):
    """A method of `AccountAdmin`, as from another process."""
    return asyncio.run(getattr(Hall(database).accounts.admin, command)(OPERATOR, *arguments))


def give_role(database, name, role):
    """As `atoll admin player role`."""
    asyncio.run(Hall(database).roles.give(OPERATOR, name, role))

"""Opening the hall of this computer, for a player at its terminal."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, NoReturn

from atoll.games.refusal import Refusal
from atoll.language import gettext
from atoll.local.data import LocalData
from atoll.tasks import detached

if TYPE_CHECKING:
    from atoll.hall.hall import Hall


@asynccontextmanager
async def open_hall(local_data: LocalData, jobs: bool = False) -> AsyncIterator["Hall"]:
    """Imports and a first migration take a while, so a screen can be up during both."""
    await detached(partial(import_module, "atoll.hall.hall"))
    from atoll.hall.hall import Hall

    with closing(await detached(local_data.database)) as database:
        async with Hall.open(database, jobs=jobs) as hall:
            yield hall


async def refuse_once_restored(hall: "Hall") -> NoReturn:
    """What the screens showed may no longer be so, and the player must be told why they close."""
    await hall.heartbeat.restored.wait()
    raise Refusal("restored", gettext("The hall was restored from a backup. Please go in again."))

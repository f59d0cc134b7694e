"""Running one of the operator's commands against the hall's services."""

from collections.abc import Callable, Coroutine, Iterator
from contextlib import closing, contextmanager
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from atoll.cli import options
from atoll.games.refusal import Refusal
from atoll.local.data import LocalData

if TYPE_CHECKING:
    from atoll.store.database import Database

AdminCommand = Callable[..., Coroutine[Any, Any, str]]
"""It returns what to print."""


@contextmanager
def telling_of_opening(database: "Database") -> Iterator["Database"]:
    """Say if opening it made or upgraded a hall, and close it. A refusal stays one line."""
    notice = database.opening_notice
    with closing(database):
        try:
            yield database
        except Refusal as refusal:
            if notice:
                raise Refusal(refusal.code, f"{refusal.message} {notice}") from refusal
            raise
    if notice:
        click.echo(notice, err=True)


def with_hall_or_new(command: AdminCommand) -> Callable[..., None]:
    """As `with_hall`, for a command that sets a hall up if it is given anything to set."""
    return with_hall(command, sets_up=True)


def with_hall(command: AdminCommand, sets_up: bool = False) -> Callable[..., None]:
    """Hand the command the hall, which must exist, and the operator."""

    @options.db
    @click.pass_obj
    @wraps(command)
    def run(local_data: LocalData, /, **given: Any) -> None:
        import asyncio

        from atoll.hall.actors import OPERATOR
        from atoll.hall.hall import Hall

        create = sets_up and any(given.values())
        with telling_of_opening(local_data.database(create)) as database:
            if said := asyncio.run(_telling_of_utc(command, Hall(database), OPERATOR, given)):
                print(said)

    return run


async def _telling_of_utc(
    command: AdminCommand, hall: Any, operator: Any, given: dict[str, Any]
) -> str:
    """Any command may be the one that makes `main`, even if it is then refused."""
    from atoll.hall.leagues.defaults import MAIN, timezone_notice
    from atoll.hall.runtime.runtime import log

    events = []

    def hear(record: object) -> bool:
        events.append(getattr(record, "event", None))
        return True

    log.addFilter(hear)
    try:
        return await command(hall, operator, **given)
    finally:
        log.removeFilter(hear)
        tells_itself = click.get_current_context().command_path.endswith("league list")
        if "timezone_unknown" in events and not tells_itself:
            # The command may have just given it a zone.
            for league in await hall.leagues.queries.listing(operator):
                name, zone = league.summary.name, league.summary.options.timezone
                if name == MAIN and (notice := timezone_notice(name, zone)):
                    click.echo(notice, err=True)


def with_league(command: AdminCommand) -> Callable[..., None]:
    """As `with_hall`, and then the league that a LEAGUE argument names."""

    @click.argument("league")
    @with_hall
    @wraps(command)
    async def run(hall: Any, operator: Any, league: str, **given: Any) -> str:
        found = await hall.leagues.queries.find(operator, league)
        return await command(hall, operator, found, **given)

    return run

"""Who reads which language: a player's own choice, a league's, and the hall's default."""

from contextlib import suppress
from functools import partial

from atoll.games.refusal import Refusal, unknown_language
from atoll.hall.actors import Actor, Operator, player_of
from atoll.hall.leagues.access import LeagueAccess, Right
from atoll.hall.leagues.organising import Organiser
from atoll.hall.moderation.record import record
from atoll.hall.runtime.receipts import NO_RECEIPT
from atoll.hall.runtime.runtime import Runtime
from atoll.language import ENGLISH, Language, current_reader, language_named
from atoll.store import languages
from atoll.store.database import Connection


class Languages:
    def __init__(self, runtime: Runtime, access: LeagueAccess) -> None:
        self._runtime, self._access = runtime, access
        self.default = ENGLISH
        """Kept up to date in an open hall, so that no page waits for the database."""

    async def follow(self) -> None:
        """Read the default now, and from then on whenever any process changes it."""

        async def look() -> None:
            await self.read_default()

        with suppress(Refusal):
            await look()
        self._runtime.spawn(self._runtime.signals.follow([languages.HALL], look))

    async def read_default(self) -> Language:
        self.default = language_named(await self._runtime.peek(languages.of_hall)) or ENGLISH
        return self.default

    async def set_default(self, who: Operator, name: str) -> None:
        def write(connection: Connection) -> None:
            record(connection, who, self._runtime.clock(), "set_language")
            languages.set_for_hall(connection, language.code)

        language = known_language(name)
        await self._runtime.write(write)
        self.default = language

    async def choose(self, actor: Actor, name: str) -> None:
        def write(connection: Connection) -> None:
            languages.set_for_player(connection, player_of(connection, actor).id, code)

        code = known_language(name).code
        await self._runtime.rate_limit(self._runtime.limits.organising, actor, NO_RECEIPT)
        await self._runtime.write(write)

    async def adopt(self, actor: Actor, picked: str) -> str | None:
        """What they `picked` as a stranger becomes their choice, if they have none. Return that."""
        own = await self._runtime.peek(languages.of_player, actor.id)
        if picked and not own:
            await self._runtime.write(languages.set_for_player, actor.id, picked)
            return picked
        return own

    async def speak_to(self, actor: Actor) -> None:
        """The reader at this terminal is this player from now on."""
        reader = current_reader()
        own = await self.adopt(actor, reader.unkept)
        reader.language = language_named(own) or reader.asked or self.default
        reader.keep, reader.unkept = partial(self.choose, actor), ""

    async def of_league(self, league: int) -> Language:
        """For its posts and its bulletin."""
        return language_named(await self._runtime.peek(languages.of_league, league)) or ENGLISH

    async def set_for_league(self, who: Organiser, league: int, name: str) -> None:
        def put() -> None:
            found = self._access.check(who, league, Right.ORGANISE)
            code = known_language(name).code
            with found.database.write(league) as connection:
                record(connection, who, found.clock(), "set_language", league=league)
                languages.set_for_league(connection, league, code)

        await self._runtime.rate_limit(self._runtime.limits.organising, who, NO_RECEIPT)
        await self._runtime.run(put)


def known_language(name: str) -> Language:
    if language := language_named(name):
        return language
    raise unknown_language(name)

"""What is true of the whole hall, and the same in each of its processes."""

from contextlib import suppress
from typing import NamedTuple

from atoll.games.names import clean_name
from atoll.games.refusal import Refusal
from atoll.hall.actors import Operator
from atoll.hall.chat.service import one_line
from atoll.hall.moderation.record import record
from atoll.hall.runtime.runtime import Runtime
from atoll.language import ngettext
from atoll.store import hall_settings, switches
from atoll.store.database import Connection, announce
from atoll.store.switches import Switches as Switches

LONGEST_WELCOME = 200
_NAMEPLATE = "nameplate"


class Nameplate(NamedTuple):
    """What the operator calls the hall, and says to all who come. Either may be empty."""

    name: str = ""
    welcome: str = ""

    @property
    def title(self) -> str:
        return self.name or "Atoll"

    @property
    def lines(self) -> list[str]:
        return [line for line in self if line]


class HallSettings:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self.nameplate = Nameplate()
        """Kept up to date in an open hall, so that no page waits for the database."""

    async def follow_nameplate(self) -> None:
        """Read it now, and from then on whenever any process changes it."""

        async def look() -> None:
            await self.read_nameplate()

        with suppress(Refusal):
            await look()
        self._runtime.spawn(self._runtime.signals.follow([_NAMEPLATE], look))

    async def read_nameplate(self) -> Nameplate:
        self.nameplate = await self._runtime.peek(_nameplate)
        return self.nameplate

    async def set_nameplate(
        self, who: Operator, name: str | None, welcome: str | None
    ) -> Nameplate:
        """None leaves one as it is, and empty text takes it away."""
        name, welcome = name and clean_name(name), welcome and one_line(welcome)
        if welcome and len(welcome) > LONGEST_WELCOME:
            why = ngettext(
                "The welcome has {count} character; the most is {most}.",
                "The welcome has {count} characters; the most is {most}.",
                len(welcome),
                most=LONGEST_WELCOME,
            )
            raise Refusal("bad_message", why)

        def write(connection: Connection) -> Nameplate:
            for setting, value in ("name", name), ("welcome", welcome):
                if value is not None:
                    hall_settings.put(connection, setting, value)
            record(connection, who, self._runtime.clock(), "named_hall")
            announce(connection, _NAMEPLATE)
            return _nameplate(connection)

        self.nameplate = await self._runtime.write(write)
        return self.nameplate

    async def switches(self) -> Switches:
        return await self._runtime.peek(switches.read)

    async def set_switches(
        self, who: Operator, chat: bool | None = None, free_names: bool | None = None
    ) -> Switches:
        """None leaves one as it is."""

        def write(connection: Connection) -> Switches:
            before = switches.read(connection)
            for name, was, wanted in zip(before._fields, before, (chat, free_names), strict=True):
                if wanted is not None and wanted != was:
                    kind = f"{name}_on" if wanted else f"{name}_off"  # untranslated
                    record(connection, who, self._runtime.clock(), kind)
                    switches.put(connection, switches.read(connection)._replace(**{name: wanted}))
            return switches.read(connection)

        return await self._runtime.write(write)

    async def link(self) -> str | None:
        """The hall's address on the web, if it has ever been served."""
        return await self._runtime.peek(hall_settings.get, "link")

    async def set_link(self, link: str) -> None:
        await self._runtime.write(hall_settings.put, "link", link)

    async def first_value(self, name: str, offered: str) -> str:
        """For a value that is made once, such as a key: whichever was offered first."""
        return await self._runtime.write(hall_settings.setdefault, name, offered)


def _nameplate(connection: Connection) -> Nameplate:
    return Nameplate(*(hall_settings.get(connection, name) or "" for name in Nameplate._fields))

"""Opening and closing the hall, its invitations, and what a stranger may look at.

A hall that is not open is private. `check_actor` then refuses a stranger in every service, and a
way in that could answer without one asks `let_look` first.
"""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, NoReturn

from atoll.games.refusal import Refusal
from atoll.hall.accounts.credentials import random_code
from atoll.hall.actors import Actor, Operator, Stranger, Viewer, check_actor, kept_out
from atoll.hall.admission import codes
from atoll.hall.admission.codes import Entry
from atoll.hall.moderation.record import record
from atoll.hall.runtime.receipts import Receipt
from atoll.hall.runtime.runtime import Runtime
from atoll.hall.tournaments.rounds import clean_code, load
from atoll.language import gettext
from atoll.store import admission, leagues, players, tables, tournaments
from atoll.store.admission import Registration as Registration
from atoll.store.database import Connection

_LOOK_AGAIN_SECONDS = 600
"""A projector's code runs out with no signal."""


class HallEntrance(NamedTuple):
    registration: Registration
    invitation: Entry | None
    """While the hall is by invitation."""


class TournamentLinks(NamedTuple):
    """The paths, from the hall's root, that one viewer may pass on."""

    registration: Registration
    join: str
    invitation: str | None = None
    """The code in `join`, if that lets newcomers into the hall."""
    projector: Entry | None = None
    """For the organiser in a private hall: it shows the tournament with nobody signed in."""


class Admission:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self.private = True
        """As last read, so that an open hall's pages needn't wait for the database."""

    async def follow(self) -> None:
        """Read `private` now, and from then on whenever any process changes it."""

        async def look() -> None:
            await self.registration()

        with suppress(Refusal):
            await look()
        self._runtime.spawn(self._runtime.signals.follow([admission.TOPIC], look))

    async def registration(self) -> Registration:
        found = await self._runtime.peek(admission.registration)
        self.private = found != "open"
        return found

    async def entrance(self, _: Operator) -> HallEntrance:
        return await self._runtime.read(_entrance)

    async def set_registration(self, who: Operator, wanted: Registration) -> HallEntrance:
        """A hall that goes back to invitations gets a new one, since the old may be why it shut."""

        def write(connection: Connection) -> HallEntrance:
            if wanted != admission.registration(connection):
                record(connection, who, self._runtime.clock(), f"registration_{wanted}")
                admission.set_registration(connection, wanted)
                if wanted == "invite":
                    admission.set_invitation(connection, random_code(3))
            return _entrance(connection)

        entrance = await self._runtime.write(write)
        self.private = wanted != "open"
        return entrance

    async def replace_invitation(self, who: Operator) -> HallEntrance:
        """Every organiser's link ends with it. Those who have come in stay."""

        def write(connection: Connection) -> HallEntrance:
            record(connection, who, self._runtime.clock(), "new_invitation")
            admission.set_invitation(connection, random_code(3))
            return _entrance(connection)

        return await self._runtime.write(write)

    async def look_up(self, code: str) -> Entry:
        """What a code is for. They are too long to guess, so wrong ones lock no class out."""
        return await self._runtime.read(codes.find, code, self._runtime.clock())

    async def let_look(
        self, viewer: Viewer, tournament: str | None = None, table: str | None = None
    ) -> Viewer:
        """Refuse a stranger in a private hall, unless they are the projector of what is named.

        Return the viewer as whom the services are to be asked, about that and nothing else.
        """
        if isinstance(viewer, Actor) or await self.registration() == "open":
            return viewer
        if (tournament or table) and (shown := await self.projected(viewer)):
            if table is not None:
                tournament = await self._runtime.peek(tables.tournament_of, table)
            if clean_code(tournament or "") == shown:
                return replace(viewer, let_look=True)
        raise kept_out(viewer)

    async def projected(self, stranger: Stranger) -> str | None:
        """The tournament whose projector's code the stranger has given, if that still works."""
        if not stranger.projector:
            return None
        try:
            entry = await self.look_up(stranger.projector)
        except Refusal as refusal:
            if refusal.code != "not_invited":
                raise
            return None
        return entry.tournament if entry.kind == "projector" else None

    async def guard(
        self, stranger: Stranger, tournament: str | None = None, table: str | None = None
    ) -> NoReturn:
        """Wait, and raise a refusal once `let_look` would. Each watch of a stranger's runs one."""

        async def look() -> float | None:
            await self.let_look(stranger, tournament, table)
            return _LOOK_AGAIN_SECONDS if stranger.projector else None

        topics = [admission.TOPIC, *([players.NAMES] if stranger.projector else [])]
        await self._runtime.signals.follow(topics, look, rest=0)

    async def tournament_links(self, viewer: Viewer, code: str) -> TournamentLinks:
        """Only the organiser and their projector get a link that lets newcomers in."""
        id, runtime = clean_code(code), self._runtime

        def read(connection: Connection) -> TournamentLinks:
            check_actor(connection, viewer)
            registration, row = (
                admission.registration(connection),
                tournaments.row_of(connection, id),
            )
            organising = bool(row and row.organiser == viewer.id)
            links = TournamentLinks(registration, f"c/{id.upper()}")
            trusted = organising or (isinstance(viewer, Stranger) and viewer.let_look)
            if trusted and (entry := codes.of_tournament(connection, id)):
                links = links._replace(join=entry.path, invitation=codes.code_of(entry))
            if organising and registration != "open":
                links = links._replace(
                    projector=codes.of_projector(connection, id, runtime.clock())
                )
            return links

        if await runtime.peek(_lacks_secret):
            await runtime.write(_make_secret)
        return await runtime.read(read)

    async def replace_tournament_links(
        self, actor: Actor, code: str, id: str | None = None
    ) -> None:
        """Both the one that lets newcomers in and the projector's."""
        code = clean_code(code)
        receipt = Receipt.of(actor, "tournament links", id, code)
        await self._runtime.rate_limit(self._runtime.limits.organising, actor, receipt)

        def write(connection: Connection) -> None:
            check_actor(connection, actor)
            if load(connection, code).organiser != actor.id:
                raise Refusal("not_host", gettext("Only the tournament's organiser can do that."))
            if not receipt.earlier_answer(connection):
                receipt.keep(connection, code, self._runtime.clock())
                admission.set_link_salt(connection, code, random_code(2))

        await self._runtime.write(write)

    async def league_link(self, actor: Actor, league: int) -> str:
        """The organiser's invitation to a league, as a path. Where it may, it lets newcomers in."""

        def read(connection: Connection) -> str:
            check_actor(connection, actor)
            if not (row := leagues.get(connection, league)) or row.organiser != actor.id:
                raise Refusal("not_host", gettext("Only the league's organiser can do that."))
            entry = codes.of_league(connection, league, self._runtime.clock())
            return entry.path if entry else f"{row.path}#{row.invitation}"

        return await self._runtime.read(read)


def _entrance(connection: Connection) -> HallEntrance:
    return HallEntrance(admission.registration(connection), codes.of_hall(connection))


def _lacks_secret(connection: Connection) -> bool:
    """A hall that has only ever been closed has no invitation to sign a projector's code with."""
    return admission.is_private(connection) and not admission.invitation(connection)


def _make_secret(connection: Connection) -> None:
    if _lacks_secret(connection):
        admission.set_invitation(connection, random_code(3))

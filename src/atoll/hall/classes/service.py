"""An organiser's classes: adding pupils from a list, and making and replacing their cards."""

import re
import secrets
from collections.abc import Sequence
from itertools import count
from typing import Literal, NamedTuple

from atoll.games.look_alikes import look_alike
from atoll.games.names import LONGEST_NAME, clean_name, name_key
from atoll.games.refusal import Refusal, refusal_of
from atoll.hall.accounts import cards, let_in, registration
from atoll.hall.accounts.cards import NewCard as NewCard
from atoll.hall.accounts.credentials import company_only
from atoll.hall.actors import Actor, check_actor, check_person, role_of
from atoll.hall.admission.codes import may_invite
from atoll.hall.classes.name_list import NameList, read_names
from atoll.hall.runtime.limits import network
from atoll.hall.runtime.runtime import Runtime
from atoll.language import gettext
from atoll.store import activity, admission, classes, company_logins, credentials, players, switches
from atoll.store.classes import ClassRow as ClassRow
from atoll.store.database import Connection
from atoll.store.players import WEB, Player

MOST_CLASSES, MOST_PUPILS = 20, 100
"""Of one organiser, and in one class."""


class ListedClass(NamedTuple):
    row: ClassRow
    pupils: int


class ClassList(NamedTuple):
    classes: list[ListedClass]
    no_adding: Refusal | None


class Pupil(NamedTuple):
    player: Player
    has_card: bool
    no_new_card: Refusal | None


class ClassView(NamedTuple):
    row: ClassRow
    pupils: list[Pupil]
    no_adding: Refusal | None
    plays_anywhere: bool
    """Whether its cards may play under other organisers too."""


class PlannedPupil(NamedTuple):
    listed: str
    name: str
    """What they would be called in the hall."""
    state: Literal["new", "shortened", "numbered", "present", "refused"]
    refusal: Refusal | None = None


class Classes:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._limits = runtime, runtime.limits

    async def of(self, actor: Actor) -> ClassList:
        def read(connection: Connection) -> ClassList:
            check_actor(connection, actor)
            rows = classes.organised_by(connection, actor.id)
            listed = [ListedClass(row, len(classes.pupils(connection, row.id))) for row in rows]
            return ClassList(listed, refusal_of(self._check_may_add, connection, actor))

        return await self._runtime.read(read)

    async def get(self, actor: Actor, id: str) -> ClassView:
        def read(connection: Connection) -> ClassView:
            row = _own_class(connection, actor, id)
            pupils = [
                Pupil(
                    one,
                    let_in.card_maker(connection, one.id) is not None,
                    refusal_of(self._check_new_card, connection, actor, one),
                )
                for one in classes.pupils(connection, id)
            ]
            no_adding = refusal_of(self._check_may_add, connection, actor)
            anywhere = let_in.card_reaches(connection, actor.id, 0, None)
            return ClassView(row, pupils, no_adding, anywhere)

        return await self._runtime.read(read)

    async def create(self, actor: Actor, name: str) -> str:
        """A class that the organiser already has by this name is not made again."""

        def write(connection: Connection) -> str:
            self._check_may_add(connection, actor)
            own = classes.organised_by(connection, actor.id)
            if same := next((row for row in own if name_key(row.name) == name_key(name)), None):
                return same.id
            if len(own) >= MOST_CLASSES:
                why = gettext("You have {most} classes. Remove one first.", most=MOST_CLASSES)
                raise Refusal("too_many", why)
            classes.add(connection, row := ClassRow(secrets.token_hex(6), actor.id, name))
            let_in.note_stake(connection, actor, actor.id, self._runtime.clock())
            return row.id

        name = clean_name(name)
        self._limits.organising.take(actor.id)
        return await self._runtime.write(write)

    async def preview(
        self, actor: Actor, id: str, text: str, columns: Sequence[int] | None = None
    ) -> tuple[NameList, list[PlannedPupil]]:
        """How pasted text is read, and what `add` would make of its names. Nothing changes."""

        def read(connection: Connection) -> tuple[NameList, list[PlannedPupil]]:
            row = _own_class(connection, actor, id)
            self._check_may_add(connection, actor)
            found = read_names(text, columns)
            return found, _plan(connection, row, found.names)

        self._limits.organising.take(actor.id)
        return await self._runtime.read(read)

    async def add(self, actor: Actor, address: str, id: str, names: Sequence[str]) -> list[NewCard]:
        """All or none. Pupils whom the class has already are left as they are."""

        def plan(connection: Connection) -> tuple[ClassRow, list[str]]:
            row = _own_class(connection, actor, id)
            self._check_may_add(connection, actor)
            planned = _plan(connection, row, names)
            if refusal := next((one.refusal for one in planned if one.refusal), None):
                raise refusal
            new = [one.name for one in planned if one.state != "present"]
            _check_size(len(new) + len(classes.pupils(connection, id)))
            return row, new

        def write(connection: Connection) -> list[NewCard]:
            (row, new), now, made = plan(connection), self._runtime.clock(), []
            for name in new:
                pupil = registration.add(connection, name, WEB, now)
                classes.add_pupil(connection, row, pupil.id)
                admission.note_brought_in(connection, pupil.id)
                activity.note_signed_up(connection, pupil.id, now, network(address))
                made.append(cards.give(connection, actor.id, pupil, now))
            return made

        self._limits.organising.take(actor.id)
        _, new = await self._runtime.read(plan)
        if await self._runtime.read(role_of, actor) == "player":
            self._limits.sign_ups.take(network(address), len(new))
        made = await self._runtime.write(write)
        for card in made:
            registration.log_sign_up(card.player, card.name, WEB, address)
        return made

    async def replace_cards(self, actor: Actor, id: str, pupil: int | None = None) -> list[NewCard]:
        """One pupil's, or those of all who may have one. Old cards and their sign-ins end."""

        def write(connection: Connection) -> list[NewCard]:
            _own_class(connection, actor, id)
            if pupil is None:
                everyone = classes.pupils(connection, id)
                check = self._check_new_card
                chosen = [one for one in everyone if not refusal_of(check, connection, actor, one)]
            else:
                chosen = [_pupil(connection, id, pupil)]
                self._check_new_card(connection, actor, chosen[0])
            return [cards.give(connection, actor.id, one, self._runtime.clock()) for one in chosen]

        self._limits.organising.take(actor.id)
        return await self._runtime.write(write)

    async def remove(self, actor: Actor, id: str, pupil: int | None = None) -> None:
        """One pupil, or the whole class. Their cards end, and their accounts and results stay."""

        def write(connection: Connection) -> list[int]:
            row = _own_class(connection, actor, id)
            let_in.check_trusted(connection, actor, now := self._runtime.clock())
            if pupil is None:
                leaving = classes.pupils(connection, id)
                classes.remove(connection, row)
            else:
                leaving = [_pupil(connection, id, pupil)]
                classes.remove_pupil(connection, row, pupil)
            holders = [one.id for one in leaving if let_in.card_maker(connection, one.id)]
            for holder in holders:
                cards.end(connection, holder, now)
            return holders

        self._limits.organising.take(actor.id)
        await self._runtime.holdings.end(await self._runtime.write(write), "signed_out")

    def _check_may_add(self, connection: Connection, actor: Actor) -> None:
        """A class is no way round a hall's closed door, or its rule on names."""
        check_person(actor, gettext("A bot account can't have a class."))
        if company_logins.only_days(connection):
            raise company_only()
        if role_of(connection, actor) != "player":
            return
        let_in.check_trusted(connection, actor, self._runtime.clock())
        door = admission.registration(connection)
        may_bring = door == "open" or (door == "invite" and may_invite(connection, actor.id))
        if not (may_bring and switches.read(connection).free_names):
            why = gettext("In this hall, only operators and moderators can add pupils.")
            raise Refusal("not_allowed", why)

    def _check_new_card(self, connection: Connection, actor: Actor, pupil: Player) -> None:
        """Once the operator has let a pupil in fully, their account is no longer the class's."""
        let_in.check_trusted(connection, actor, self._runtime.clock())
        if company_logins.only_days(connection):
            raise company_only()
        if pupil.banned:
            raise Refusal("not_allowed", gettext("{name} is banned.", name=pupil.name))
        if pupil.has_password or credentials.has_unmarked(connection, pupil.id):
            why = gettext("{name} signs in without a card now.", name=pupil.name)
            raise Refusal("not_a_guest", why)


def _own_class(connection: Connection, actor: Actor, id: str) -> ClassRow:
    check_actor(connection, actor)
    if not (row := classes.get(connection, id)) or row.organiser != actor.id:
        raise Refusal("unknown_class", gettext("You have no such class."))
    return row


def _pupil(connection: Connection, id: str, player: int) -> Player:
    if not (found := next((p for p in classes.pupils(connection, id) if p.id == player), None)):
        raise Refusal("unknown_player", gettext("That pupil is not in this class."))
    return found


def _check_size(pupils: int) -> None:
    if pupils > MOST_PUPILS:
        why = gettext(
            "That makes {number} pupils, and a class holds {most}.", number=pupils, most=MOST_PUPILS
        )
        raise Refusal("bad_list", why)


def _plan(connection: Connection, row: ClassRow, names: Sequence[str]) -> list[PlannedPupil]:
    """A name that is taken gets a number, so a list never leads to anybody else's account."""
    _check_size(len(names))
    unmatched = {name_key(one.name) for one in classes.pupils(connection, row.id)}
    endings = (re.search(r" ([1-9][0-9]{0,3})$", key) for key in unmatched)
    numbers = sorted({1, *(int(ending[1]) for ending in endings if ending)})
    as_listed = {name_key(" ".join(listed.split())) for listed in names}
    planned: list[PlannedPupil] = []

    def place(listed: str) -> PlannedPupil:
        # Whoever made a pupil's name need a number may have gone since.
        for number in numbers:
            key = name_key(name := _variation(listed, number))
            if key in unmatched and (number == 1 or key not in as_listed):
                unmatched.remove(key)
                return PlannedPupil(listed, name, "present")
        for number in count(1):
            name = _variation(listed, number)
            above = (one.name for one in planned if one.name)
            if players.namesake(connection, name) or any(_alike(name, one) for one in above):
                continue
            if number > 1:
                return PlannedPupil(listed, name, "numbered")
            return PlannedPupil(listed, name, "shortened" if len(name) < len(listed) else "new")
        raise AssertionError

    for listed in names:
        try:
            planned.append(place(" ".join(listed.split())))
        except Refusal as refusal:
            planned.append(PlannedPupil(listed, "", "refused", refusal))
    return planned


def _variation(listed: str, number: int) -> str:
    """The name, with the number unless that is 1. One that is too long loses its end."""
    ending = f" {number}" if number > 1 else ""
    room = LONGEST_NAME - len(ending)
    kept = listed if len(listed) <= room else listed[: room + 1].rsplit(" ", 1)[0][:room]
    return clean_name(kept) + ending


def _alike(one: str, other: str) -> bool:
    return name_key(one) == name_key(other) or look_alike(one, other)

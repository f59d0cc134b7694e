"""Choosing a new table's seats, board and clock."""

from collections.abc import Container
from typing import NamedTuple

from msgspec.structs import replace

from atoll.games.atoms.online.events import Seat, Seats
from atoll.games.atoms.online.terms import Terms
from atoll.language import duration, gettext, ngettext
from atoll.present.new_table import CLOCKS
from atoll.present.terms import describe_clock, describe_pace
from atoll.terminal.atoms.online.table import visit_table
from atoll.terminal.atoms.setup import OptionsForm
from atoll.terminal.hall.context import HallContext
from atoll.terminal.ui.session import Session


async def set_up_table(context: HallContext) -> None:
    if chosen := await context.session.show(NewTable(context.session, context.actor.id)):
        await visit_table(context, await context.hall.tables.create(context.actor, *chosen))


class TableChoice(NamedTuple):
    seats: Seats
    terms: Terms
    public: bool


class NewTable(OptionsForm[TableChoice]):
    def __init__(self, session: Session, host: int) -> None:
        values = {"players": 2, "bots": 0, "level": 2, "rows": 8, "columns": 8}
        super().__init__(session, gettext("New table"), {**values, "clock": 0, "private": 0})
        self._host = host

    @property
    def _free(self) -> int:
        return self.values["players"] - 1 - self.values["bots"]

    @property
    def _terms(self) -> Terms:
        return replace(CLOCKS[self.values["clock"]], board=str(self.size))

    def allowed(self, name: str) -> Container[int]:
        most = {"bots": self.values["players"], "clock": len(CLOCKS), "private": 2}
        return range(most[name]) if name in most else super().allowed(name)

    def reading(self, name: str) -> str:
        if name == "clock":
            terms = self._terms
            if terms.bank:
                return f"{terms.bank // 60}+{terms.increment}"
            return duration(terms.clock, short=True) if terms.clock else gettext("none")
        if name == "private":
            return gettext("invited") if self.values[name] else gettext("anyone")
        return str(self.values[name])

    def note(self, name: str) -> str:
        free = ngettext(
            "{count} seat for other people", "{count} seats for other people", self._free
        )
        reach = gettext("listed in the lobby"), gettext("those with its link")
        notes = {
            "bots": free if self._free else "",
            "clock": describe_clock(self._terms) if self.values["clock"] else "",
            "columns": gettext("for two, {length}", length=describe_pace(self._terms)),
            "private": reach[self.values["private"]],
        }
        return notes.get(name, super().note(name))

    def outcome(self) -> TableChoice:
        values = self.values
        bots = [Seat(None, values["level"])] * values["bots"]
        seats = (Seat(self._host), *[None] * self._free, *bots)
        return TableChoice(seats, self._terms, not values["private"])

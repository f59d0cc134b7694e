"""A league's members, and what its organiser can do for each."""

from functools import partial

from atoll.games.sinkem.views import ZoneSummary
from atoll.games.words import count
from atoll.hall.actors import Person
from atoll.hall.leagues.views import Overview
from atoll.terminal.sinkem import words
from atoll.terminal.sinkem.organiser.desk import Desk, Named
from atoll.terminal.sinkem.organiser.invitation import show_recovery
from atoll.terminal.ui.dialogs import Choice, confirm
from atoll.terminal.ui.menu import Item
from atoll.terminal.ui.styles import DIM

_REMOVE, _READMIT = ("X", "Remove from the league"), ("A", "Readmit")
_RECOVER = "R", "Recover: sign this guest back in"


class MembersDesk(Desk):
    async def read(self) -> Named:
        seen, own = self.seen, self.seen.for_organiser
        assert own
        facts: dict[Person, tuple[str, list[tuple[str, str]]]] = {
            Person(zone.standing.player, zone.standing.name): (_tell(seen, zone), [_REMOVE])
            for zone in seen.zones
        }
        facts |= {one: ("invited", [_REMOVE]) for one in own.invited}
        facts |= {one: ("removed", [_READMIT]) for one in own.removed}
        for one in seen.recoverable:
            if one.id != self.actor.id:
                facts.setdefault(one, ("played before", []))[1].append(_RECOVER)
        told = (
            "Choose a player to remove, readmit or recover." if facts else "Nobody has joined yet."
        )
        self.sentences = [(told, DIM)]
        return [
            (one.id, Item("", one.name, note, partial(self._choose, seen, one, note, keys)))
            for one, (note, keys) in facts.items()
        ]

    async def _choose(
        self, seen: Overview, one: Person, note: str, keys: list[tuple[str, str]]
    ) -> None:
        chosen = await self.session.show(Choice(self.session, one.name, note.capitalize(), keys))
        if chosen == "x":
            await self._remove(seen, one)
        elif chosen == "a":
            await self.organising.readmit(self.actor, self.league, one.id)
            self.done(f"{one.name} is invited again. A removed fleet stays out until next season.")
        elif chosen == "r":
            await self._recover(one)

    async def _remove(self, seen: Overview, one: Person) -> None:
        """The hall refuses a removal that would end the season, unless this has warned of it."""
        zone = next((zone for zone in seen.zones if zone.standing.player == one.id), None)
        season, text = seen.scoreboard.season, _tell_loss(seen, one, zone)
        ends = bool(seen.for_organiser and one.id in seen.for_organiser.removal_ends_season)
        if ends:
            text += f" This ends season {season}, since too few fleets would be left afloat."
        keys = [("Y", "Yes, remove and end the season" if ends else "Yes, remove")]
        keys += [("V", "Yes, and void the points scored on this fleet")] * bool(zone)
        asking = Choice(self.session, f"Remove {one.name}?", text, [*keys, ("N", "No")])
        if (answer := await self.session.show(asking)) in ("y", "v"):
            board = await self.organising.remove_player(
                self.actor, self.league, one.id, answer == "v", season=season, may_end_season=ends
            )
            result = words.tell_result(board) if board and board.ending else ""
            self.done(f"{one.name} was removed. {result}".strip())

    async def _recover(self, guest: Person) -> None:
        text = (
            "For a guest who can't get back in. Whoever opens the link is signed in as them, "
            "so they and the league are told that you made one."
        )
        if await confirm(self.session, f"Let {guest.name} back in?", text, "make the link"):
            code = await self.organising.recover(self.actor, self.league, guest.id)
            await show_recovery(self.session, self.hall, self.league, guest, code)


def _tell(seen: Overview, zone: ZoneSummary) -> str:
    level, waiting = zone.standing.level, "hasn't fired" * (seen.state == "playing")
    today = "sunk" if not zone.afloat else "fired today" if zone.fired_today else waiting
    facts = f"level {level} bot" * bool(level), count(zone.standing.score, "point"), today
    return ", ".join(filter(None, facts))


def _tell_loss(seen: Overview, one: Person, zone: ZoneSummary | None) -> str:
    if zone and zone.standing.level:
        return "The bot leaves the league for good."
    invite_only = seen.day.options.invite_only
    if seen.organiser and one.id == seen.organiser.id:
        return (
            "You lose this season's fleet and score. You still run the league, and can play in "
            "the next."
        )
    if invite_only:
        fleet = "their fleet, their score and " if zone else ""
        return (
            f"They lose {fleet}their invitation, so they can't even watch. No invitation works "
            "for them this season, unless you readmit them."
        )
    loss = "lose their fleet and their score for" if zone else "can't enter a fleet in"
    return f"They {loss} this season. They can watch it, and play in the next."

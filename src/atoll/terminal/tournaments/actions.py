"""What a tournament's keys do, for its players and for its organiser."""

from typing import Any

from atoll.games.tournaments.tournament import TournamentGame
from atoll.hall.actors import Person
from atoll.hall.tournaments.views import TournamentView
from atoll.terminal.atoms.bot_choice import choose_bot
from atoll.terminal.atoms.online.table import visit_table
from atoll.terminal.hall.context import HallContext
from atoll.terminal.hall.players import ask_about
from atoll.terminal.ui.chrome import Keys
from atoll.terminal.ui.dialogs import Choice, confirm
from atoll.terminal.ui.session import Screen


class TournamentActions:
    """Each acts on the tournament as it was `shown` when the key was pressed."""

    def __init__(self, context: HallContext, shown: TournamentView) -> None:
        self._context, self._session, self._actor = context, context.session, context.actor
        self._service, self._shown, self._code = context.hall.tournaments, shown, shown.id
        self._organising = shown.organiser.id == self._actor.id

    @property
    def keys(self) -> Keys:
        shown, player = self._shown, self._actor.id
        if shown.over:
            return []
        playing = any(one.entrant == player and not one.out for one in shown.standings)
        keys = [("G", "game")] * bool(self._own_game)
        if playing:
            keys.append(("X", "withdraw"))
        elif player not in shown.removed and not shown.why_no_entry(player):
            keys.append(("E", "enter"))
        starting = [("S", "start")] * (not shown.rounds)
        return [*starting, ("O", "organise"), *keys] if self._organising else keys

    @property
    def _own_game(self) -> str | None:
        match = self._shown.match_of(self._actor.id)
        return match.table if match and not match.how else None

    async def press(self, key: str) -> None:
        service, actor, code = self._service, self._actor, self._code
        if key == "e":
            await service.enter(actor, code)
        elif key == "s":
            await service.start(actor, code)
        elif key == "o":
            await self._organise()
        elif key == "g" and self._own_game:
            await visit_table(self._context, self._own_game)
        elif key == "x":
            text = self._shown.on_withdrawing
            if await confirm(self._session, "Withdraw?", text, "withdraw"):
                await service.withdraw(actor, code)

    async def open_game(self, match: TournamentGame) -> None:
        if not match.table:
            return
        chosen: str | None = "w"
        winners = {str(seat): entrant for seat, entrant in enumerate(match.players, 1)}
        if self._organising:
            keys = [
                (key, f"{self._shown.names[one]} gets the point") for key, one in winners.items()
            ]
            keys = [("W", "Watch it"), *keys, ("0", "Neither does")]
            text = "Watch this game, or set its result? That stops a game that is on."
            chosen = await self._session.show(Choice(self._session, "Game", text, keys, "w"))
        if chosen == "w":
            await visit_table(self._context, match.table)
        elif chosen:
            await self._service.correct(self._actor, self._code, match.table, winners.get(chosen))

    async def open_player(self, screen: Screen[Any], entrant: int) -> None:
        session, shown, name = self._session, self._shown, self._shown.names[entrant]
        chosen: str | None = "c"
        removed, person = entrant in shown.removed, entrant not in shown.levels
        if self._organising and not shown.over:
            keys = [("R", "Readmit" if removed else "Remove; a game that is on is stopped")]
            keys += [("C", "Challenge or block")] * person
            chosen = await session.show(Choice(session, "Player", name, keys))
        if chosen == "r":
            change = self._service.readmit if removed else self._service.remove
            await change(self._actor, self._code, entrant)
        elif chosen and person:
            table = await ask_about(self._context, screen, Person(entrant, name))
            if table:
                await visit_table(self._context, table)

    async def _organise(self) -> None:
        session, service, actor, shown = self._session, self._service, self._actor, self._shown
        pause = "Resume" if shown.paused else "Pause: games go on, and no round begins"
        keys = [] if shown.too_late else [("B", "Add a bot")]
        keys += [*[("P", pause)] * bool(shown.rounds), ("E", "End it now")]
        text = "To remove a player or correct a result, choose it in the lists and press Enter."
        chosen = await session.show(Choice(session, "Organise", text, keys))
        if chosen == "b" and (level := await choose_bot(session, "Add a bot")):
            await service.add_bot(actor, self._code, level)
        elif chosen == "p":
            await service.pause(actor, self._code, not shown.paused)
        elif chosen == "e":
            text = "Games that are not over stop, and count for nobody. This can't be undone."
            if await confirm(session, "End the tournament?", text, "end it"):
                await service.end(actor, self._code)

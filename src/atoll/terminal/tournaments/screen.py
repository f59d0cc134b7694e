"""A tournament: where it stands, the standings, and a round's games beside them."""

import asyncio
from functools import partial
from typing import NamedTuple, NoReturn

from atoll.games.refusal import Refusal
from atoll.games.square import Square
from atoll.games.tournaments.tournament import TournamentGame
from atoll.hall.tournaments.views import TournamentView
from atoll.tasks import until_one_ends
from atoll.terminal.hall.context import HallContext
from atoll.terminal.tournaments import words
from atoll.terminal.tournaments.actions import TournamentActions
from atoll.terminal.ui.canvas import Canvas, Spot
from atoll.terminal.ui.chrome import frame
from atoll.terminal.ui.reader import read_page, scrolled
from atoll.terminal.ui.session import Screen
from atoll.terminal.ui.styles import ALERT, BOLD, BRIGHT, DIM, GOOD, LAGOON, SAND, TEXT, filled
from atoll.terminal.ui.text import clip, pad

_COLUMN, _GAP, _TOP = 37, 3, 8
_STANDINGS, _GAMES = 0, 1


class _Row(NamedTuple):
    subject: int | TournamentGame
    """An entrant, or a game."""
    text: str
    style: int


async def visit_tournament(context: HallContext, code: str, enter: bool = False) -> None:
    """Whoever can't `enter` watches."""
    service, actor = context.hall.tournaments, context.actor
    shown = await service.get(actor, code)
    screen = TournamentScreen(context, shown, await context.hall.settings.link())
    if enter and not shown.over and shown.organiser.id != actor.id:
        try:
            await service.enter(actor, code)
        except Refusal as refusal:
            screen.say(context.session.explain(refusal), ALERT)
    await context.session.show(screen)


class TournamentScreen(Screen[None]):
    def __init__(self, context: HallContext, shown: TournamentView, link: str | None) -> None:
        super().__init__(context.session)
        self._context, self._shown, self._link, self.code = context, shown, link, shown.id
        self._side, self._chosen, self._tops, self._page = _STANDINGS, [0, 0], [0, 0], 13
        self._rounds_back = 0

    async def live(self) -> None:
        follow = partial(self._context.hall.tournaments.follow, self.code)
        await until_one_ends(self._context.follow(self, follow, self._look), self._tick())

    async def _look(self) -> None:
        service, actor = self._context.hall.tournaments, self._context.actor
        chosen = [row.subject for row in self._rows(_STANDINGS)][self._chosen[_STANDINGS] :][:1]
        self._shown = await service.get(actor, self.code)
        # The choice stays on its player as the standings change, or Enter would remove another.
        for at, row in enumerate(self._rows(_STANDINGS)):
            if [row.subject] == chosen:
                self._chosen[_STANDINGS] = at
        if self._shown.over:
            await service.see_result(actor, self.code)

    async def _tick(self) -> NoReturn:
        while True:
            await asyncio.sleep(1)
            if self._shown.next_round:
                self.session.refresh()

    def draw(self, canvas: Canvas) -> None:
        shown, actor, wide = self._shown, self._context.actor, 2 * _COLUMN + _GAP
        link = f", or at {self._link}c/{self.code}" if self._link else ""
        joining = words.tell_podium(shown) if shown.over else f"Join with {self.code.upper()}{link}"
        lines = (
            (words.tell_plan(shown), DIM),
            (joining, (SAND if shown.over else BRIGHT) | BOLD),
            (words.tell_state(shown, actor.id, self._context.hall.clock()), SAND),
            (words.tell_own_part(shown, actor.id), GOOD | BOLD),
        )
        for y, (text, style) in enumerate(lines, 2):
            canvas.centre(y, clip(text, canvas.width - 2), style)
        left, self._page = (canvas.width - wide) // 2, canvas.height - _TOP - 2
        canvas.put(left, _TOP - 1, pad("Standings", _COLUMN - 13) + "Points  Ties", SAND | BOLD)
        if shown.rounds:
            title = f"Round {len(shown.rounds) - self._rounds_back} of {shown.planned_rounds}"
            end = canvas.put(left + _COLUMN + _GAP, _TOP - 1, title, SAND | BOLD)
            canvas.put(end + 2, _TOP - 1, "-/+ other rounds" * (len(shown.rounds) > 1), DIM)
        for side in _STANDINGS, _GAMES:
            self._draw_list(canvas, left + side * (_COLUMN + _GAP), side)
        canvas.put(left, _TOP, "" if self._rows(_STANDINGS) else "Nobody has entered yet.", DIM)
        canvas.spots.append(Spot(left, _TOP, wide + _GAP, self._page, cell_width=_COLUMN + _GAP))
        keys = [*TournamentActions(self._context, shown).keys]
        keys += [("Tab", "players" if self._side else "games")] * bool(shown.rounds)
        keys += ("Enter", "watch" if self._side else "choose"), ("?", "help"), ("Esc", "back")
        frame(canvas, self, shown.plan.name, keys, actor.name)

    def _draw_list(self, canvas: Canvas, x: int, side: int) -> None:
        rows = self._rows(side)
        chosen = self._chosen[side] = max(0, min(self._chosen[side], len(rows) - 1))
        top = self._tops[side] = max(min(self._tops[side], chosen), chosen - self._page + 1)
        for at, row in enumerate(rows[top : top + self._page], top):
            style = filled(LAGOON) if (side, at) == (self._side, chosen) else row.style
            canvas.put(x, _TOP + at - top, pad(row.text, _COLUMN), style)
        if top + self._page < len(rows):
            canvas.right(x + _COLUMN, _TOP + self._page, "more ↓", DIM)

    def _rows(self, side: int) -> list[_Row]:
        shown, player, rows = self._shown, self._context.actor.id, []
        if side == _GAMES:
            for match in shown.rounds[-1 - self._rounds_back] if shown.rounds else ():
                first, *second = (pad(shown.names[one], 16) for one in match.players)
                text = " ".join([first, words.tell_result(shown, match), *second])
                own = player in match.players
                rows.append(_Row(match, text, BRIGHT | BOLD if own else DIM if match.how else TEXT))
            return rows
        for one in shown.standings:
            name = pad(
                f"{clip(shown.names[one.entrant], 17)} (out)"
                if one.out
                else shown.names[one.entrant],
                23,
            )
            breaks = "".join(f"{points:3}" for points in one.tie_breaks)
            text = f"{one.place if shown.rounds else '':>3} {name}{one.points:3}{breaks:>6}"
            own = one.entrant == player
            rows.append(_Row(one.entrant, text, BRIGHT | BOLD if own else DIM if one.out else TEXT))
        return rows + [
            _Row(one, f"    {clip(shown.names[one], 23)} (removed)", DIM) for one in shown.removed
        ]

    async def press(self, key: str) -> None:
        key, actions = key.lower(), TournamentActions(self._context, self._shown)
        rows, rounds = self._rows(self._side), len(self._shown.rounds)
        self.say("")
        if key in ("esc", "q"):
            self.close()
        elif key == "?":
            await read_page(self.session, "Rules", words.tell_rules(self._shown, self._link))
        elif key in ("tab", "left", "right") and rounds:
            self._side = 1 - self._side
        elif key in ("-", "+", "=") and rounds:
            self._rounds_back = min(
                max(0, self._rounds_back + (1 if key == "-" else -1)), rounds - 1
            )
        elif key == "enter" and rows:
            subject = rows[min(self._chosen[self._side], len(rows) - 1)].subject
            if isinstance(subject, TournamentGame):
                await actions.open_game(subject)
            else:
                await actions.open_player(self, subject)
        elif key in (label.lower() for label, _ in actions.keys):
            await actions.press(key)
        else:
            at = self._chosen[self._side]
            self._chosen[self._side] = scrolled(key, at, self._page, max(0, len(rows) - 1))

    async def point(self, square: Square, click: bool) -> None:
        side, at = square.column, self._tops[square.column] + square.row
        if at < len(self._rows(side)):
            self._side, self._chosen[side] = side, at
            if click:
                await self.press("enter")

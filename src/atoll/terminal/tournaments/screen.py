"""A tournament: where it stands, the standings, and a round's games beside them."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, NoReturn

from atoll.games.refusal import Refusal
from atoll.games.square import Square
from atoll.games.tournaments.commands import MOST_ENTRANTS
from atoll.hall.actors import Person
from atoll.hall.admission.service import TournamentLinks
from atoll.hall.tournaments.views import TournamentView
from atoll.language import gettext, listing
from atoll.present.parts import Action, find_action, offered
from atoll.present.tournaments import words
from atoll.present.tournaments.lists import EntrantRow, GameRow
from atoll.present.tournaments.page import tournament_page
from atoll.tasks import until_one_ends
from atoll.terminal.hall.context import HallContext
from atoll.terminal.hall.players import ask_about
from atoll.terminal.ui.actions import action_keys, choose_action, perform, press_action
from atoll.terminal.ui.canvas import Canvas, Spot
from atoll.terminal.ui.chrome import frame
from atoll.terminal.ui.reader import read_page, scrolled
from atoll.terminal.ui.session import Screen
from atoll.terminal.ui.styles import ALERT, BOLD, BRIGHT, DIM, GOOD, LAGOON, SAND, TEXT, filled
from atoll.terminal.ui.text import clip, pad
from atoll.terminal.ui.timer import running

_COLUMN, _GAP, _TOP = 37, 3, 8
_STANDINGS, _GAMES = 0, 1


_Listed = EntrantRow | GameRow


class _Row(NamedTuple):
    """A line of either list. Only those in view are made."""

    key: int | str | None
    title: str
    text: str
    style: int
    actions: Sequence[Action]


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
        self._context, self._link, self.code = context, link, shown.id
        self._side, self._chosen, self._tops, self._height = _STANDINGS, [0, 0], [0, 0], 13
        self._round: int | None = None
        self._links: TournamentLinks | None = None
        self._lists: tuple[Sequence[_Listed], Sequence[_Listed]] = [], []
        self._present(shown)

    async def live(self) -> None:
        follow = partial(self._context.hall.tournaments.follow, self.code)
        await until_one_ends(self._context.follow(self, follow, self._look), self._tick())

    async def _look(self) -> None:
        service, actor = self._context.hall.tournaments, self._context.actor
        self._present(await service.get(actor, self.code))
        admission = self._context.hall.admission
        if admission.private and self._shown.organiser.id == actor.id:
            self._links = await admission.tournament_links(actor, self.code)
        else:
            self._links = None
        if self._shown.over:
            await service.see_result(actor, self.code)

    async def _tick(self) -> NoReturn:
        while True:
            await asyncio.sleep(1)
            if self._page.countdown:
                self.session.refresh()

    def _present(self, shown: TournamentView) -> None:
        page = tournament_page(shown, self._context.actor, self._round, MOST_ENTRANTS)
        self._shown, self._page, before = shown, page, self._lists
        entrants = *page.standings.rows, *page.standings.removed
        games = page.round.games if page.round else ()
        self._lists = entrants, games
        # The choice stays on its row as the order changes, or Enter would remove another player.
        for side in _STANDINGS, _GAMES:
            old: Sequence[_Listed] = before[side]
            new: Sequence[_Listed] = self._lists[side]
            chosen = [_key(row) for row in old[self._chosen[side] :][:1]]
            same = (at for at, row in enumerate(new) if _key(row) in chosen)
            self._chosen[side] = next(same, max(0, min(self._chosen[side], len(new) - 1)))

    def draw(self, canvas: Canvas) -> None:
        page, wide = self._page, 2 * _COLUMN + _GAP
        for y, (text, style) in enumerate(self._heading(), 2):
            canvas.centre(y, clip(text, canvas.width - 2), style)
        left, self._height = (canvas.width - wide) // 2, canvas.height - _TOP - 2
        canvas.put(left, _TOP - 1, page.standings.title, SAND | BOLD)
        if page.round:
            canvas.right(left + _COLUMN, _TOP - 1, gettext("Points  Ties"), SAND | BOLD)
            end = canvas.put(left + _COLUMN + _GAP, _TOP - 1, page.round.title, SAND | BOLD)
            if page.round.latest > 1:
                canvas.put(end + 2, _TOP - 1, f"-/+ {gettext('other rounds')}", DIM)
        for side in _STANDINGS, _GAMES:
            self._draw_list(canvas, left + side * (_COLUMN + _GAP), side)
        if not (self._lists[_STANDINGS] or page.ending):
            canvas.put(left, _TOP, gettext("Names appear here as people join."), DIM)
        canvas.spots.append(Spot(left, _TOP, wide + _GAP, self._height, cell_width=_COLUMN + _GAP))
        keys = [("Enter", gettext("choose")), ("?", gettext("help")), ("Esc", gettext("back"))]
        if page.round:
            keys.insert(0, ("Tab", gettext("players") if self._side else gettext("games")))
        bar = action_keys(page.actions, keys, canvas.width)
        frame(canvas, self, page.name, bar, self._context.actor.name)

    def _heading(self) -> list[tuple[str, int]]:
        page, code = self._page, self.code.upper()
        joining = "   ".join(f"{step.label} {listing(step.names)}" for step in page.podium)
        invitation = self._links and self._links.invitation
        if page.takes_entries and self._link and invitation:
            joining = gettext("Newcomers type {code} at {link}", code=invitation, link=self._link)
        elif page.takes_entries and self._link:
            link = f"{self._link}c/{self.code}"
            joining = gettext("Join with {code}, or at {link}", code=code, link=link)
        elif page.takes_entries:
            joining = gettext("Join with {code}", code=code)
        waiting = page.countdown and running(page.countdown, self._context.hall.clock())
        advice = page.organiser.advice if page.organiser else ""
        return [
            (f"{page.stage} · {page.plan}", DIM),
            (joining, (SAND if page.ending else BRIGHT) | BOLD),
            (waiting or page.progress or page.ending, SAND),
            (page.own.title if page.own else "", GOOD | BOLD),
            ((page.own and page.own.detail) or advice, DIM),
        ]

    def _draw_list(self, canvas: Canvas, x: int, side: int) -> None:
        rows, chosen = self._lists[side], self._chosen[side]
        top = self._tops[side] = max(min(self._tops[side], chosen), chosen - self._height + 1)
        for at, row in enumerate(map(_row, rows[top : top + self._height]), top):
            style = filled(LAGOON) if (side, at) == (self._side, chosen) else row.style
            canvas.put(x, _TOP + at - top, pad(row.text, _COLUMN), style)
        if top + self._height < len(rows):
            canvas.right(x + _COLUMN, _TOP + self._height, f"{gettext('more')} ↓", DIM)

    async def press(self, key: str) -> None:
        key, rows, round = key.lower(), self._lists[self._side], self._page.round
        self.say("")
        if key in ("esc", "q"):
            self.close()
        elif key == "?":
            await read_page(self.session, gettext("Rules"), self._help())
        elif key in ("tab", "left", "right") and round:
            self._side = 1 - self._side
        elif key in ("-", "+", "=") and round:
            number = max(1, round.number + (-1 if key == "-" else 1))
            self._round = number if number < round.latest else None
            self._present(self._shown)
        elif key == "enter" and rows:
            await self._open(_row(rows[self._chosen[self._side]]))
        elif not await press_action(self, key, lambda: self._page.actions, self._context.run):
            at = self._chosen[self._side]
            self._chosen[self._side] = scrolled(key, at, self._height, max(0, len(rows) - 1))

    async def point(self, square: Square, click: bool) -> None:
        side, at = square.column, self._tops[square.column] + square.row
        if at < len(self._lists[side]):
            self._side, self._chosen[side] = side, at
            if click:
                await self.press("enter")

    async def _open(self, row: _Row) -> None:
        def actions() -> Sequence[Action]:
            rows = self._lists[self._side]
            return next((_row(one).actions for one in rows if _key(one) == row.key), ())

        async def run(action: Action) -> None:
            if action.name != "player":
                await self._context.run(action)
            elif table := await ask_about(
                self._context, self, Person(int(row.key or 0), row.title)
            ):
                await self._context.run(Action("table", "", link=f"t/{table}"))

        if len(row.actions) > 1:
            await choose_action(self, row.title, "", actions, run)
        elif row.actions:
            await perform(self, lambda: find_action(actions(), row.actions[0].name), run)

    def _help(self) -> str:
        parts = [words.rules(), self._page.standings.scoring]
        if self._link and self._links and (projector := self._links.projector):
            parts.append(f"# {gettext('Link to join')}\n{self._link}{self._links.join}")
            heading = gettext("The projector's link")
            parts.append(f"# {heading}\n{self._link}{projector.path}")
        if self._link:
            heading = gettext("The standings for a spreadsheet")
            parts.append(f"# {heading}\n{self._link}api/v1/tournaments/{self.code}/standings.csv")
        return "\n\n".join(parts)


def _key(one: _Listed) -> int | str | None:
    """An entrant, or a table."""
    return one.id if isinstance(one, EntrantRow) else one.table


def _row(one: _Listed) -> _Row:
    return _entrant_row(one) if isinstance(one, EntrantRow) else _game_row(one)


def _entrant_row(one: EntrantRow) -> _Row:
    name = pad(f"{clip(one.name, 11)} ({one.out})" if one.out else one.name, 24)
    breaks = "".join(f"{points:3}" for points in one.tie_breaks)
    text = f"{one.place or '':>3} {name}{one.points:3}{breaks:>6}"
    person = one.id > 0 and not one.own and Action("player", gettext("Challenge or block"), key="c")
    style = BRIGHT | BOLD if one.own else DIM if one.out else TEXT
    return _Row(one.id, one.name, text, style, offered(one.action, person))


def _game_row(one: GameRow) -> _Row:
    first, *second = (pad(name, 16) for name in one.names)
    text = " ".join([first, (one.score or " : ") if second else one.note, *second])
    style = BRIGHT | BOLD if one.own else TEXT if one.live else DIM
    return _Row(one.table, listing(one.names), text, style, one.actions)

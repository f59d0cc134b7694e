"""A league's finished seasons: the recap of each, and the all-time standings."""

from functools import partial

from atoll.games.refusal import Refusal
from atoll.language import gettext, pgettext
from atoll.present.sinkem.recap import RecapPage, luck_figures, recap_page
from atoll.present.sinkem.seasons import SeasonsPage, seasons_page
from atoll.terminal.sinkem.visit import LeagueVisit
from atoll.terminal.ui.menu import Item, Menu
from atoll.terminal.ui.reader import Line, Reader
from atoll.terminal.ui.session import Session
from atoll.terminal.ui.styles import ALERT, BOLD, BRIGHT, DIM, SAND, TEXT
from atoll.terminal.ui.text import pad, wrap

_WIDTH = 72
_NAME_WIDTH = 36
_HEADING = SAND | BOLD
_GAP: Line = "", TEXT
_ROWS_OF_A_REFUSAL = 3


async def show_seasons(session: Session, visit: LeagueVisit) -> None:
    page = seasons_page(await visit.hall.recaps.table(visit.actor, visit.league.id), visit.actor.id)
    if not page.seasons:
        raise Refusal("season_running", page.none_yet)
    standings = partial(_show_standings, session, page)
    items = [Item("a", gettext("All-time standings"), "", standings)] * bool(page.standings)
    items += [
        Item("", one.title, one.result, partial(show_recap, session, visit, one.number))
        for one in page.seasons
    ]
    await session.show(Menu(session, page.title, items))


async def show_recap(session: Session, visit: LeagueVisit, season: int) -> None:
    told = await visit.hall.recaps.season(visit.actor, visit.league.id, season)
    page = recap_page(told, visit.actor.id)
    await session.show(_RecapScreen(session, visit, season, page, len(told.names)))


async def _show_standings(session: Session, page: SeasonsPage) -> None:
    lines = [(_row(gettext("Player"), pgettext("column", "Won"), gettext("Points")), DIM)]
    lines += [
        (_row(f"{one.place}. {one.label}", one.won, one.points), BRIGHT | BOLD if one.own else TEXT)
        for one in page.standings
    ]
    title = gettext("All-time standings")
    await session.show(Reader(session, title, len(lines), lines.__getitem__, _WIDTH))


class _RecapScreen(Reader):
    """Luck and aim may take seconds to work out, so they fill rows that are kept for them."""

    def __init__(
        self, session: Session, visit: LeagueVisit, season: int, page: RecapPage, players: int
    ) -> None:
        self._visit, self._season, self._has_shots = visit, season, page.has_shots
        self._lines = lines = _recap_lines(page)
        if page.has_shots:
            lines += [_GAP, (gettext("Luck or aim?"), _HEADING), *_wrapped(page.about_luck, DIM)]
        self._luck_at = len(lines)
        if page.has_shots:
            lines.append((gettext("Working out the odds of every shot..."), TEXT))
            lines += [_GAP] * max(players, _ROWS_OF_A_REFUSAL)
        super().__init__(session, page.title, len(lines), lines.__getitem__, _WIDTH)

    async def live(self) -> None:
        if not self._has_shots:
            return
        visit = self._visit
        try:
            players = await visit.hall.recaps.luck(visit.actor, visit.league.id, self._season)
            rows = [
                (_row(gettext("Player"), gettext("Hits"), gettext("Aim"), gettext("Luck")), DIM)
            ]
            rows += [(_row(one.name, *luck_figures(one)), TEXT) for one in players]
        except Refusal as refusal:
            rows = _wrapped(self.session.explain(refusal), ALERT)
        self._lines[self._luck_at : self._luck_at + len(rows)] = rows
        self.session.refresh()


def _recap_lines(page: RecapPage) -> list[Line]:
    lines = [*_wrapped(page.winner, BRIGHT | BOLD), *_wrapped(page.outcome, TEXT)]
    lines += _wrapped(page.facts, DIM)
    lines += [_GAP, (gettext("Honours"), _HEADING)] * bool(page.honours)
    for honour in page.honours:
        for feat in honour.feats:
            lines += _wrapped(f"{honour.title}: {feat.name}, {feat.text}", TEXT)
    lines += [_GAP, (gettext("Final scores"), _HEADING)] * bool(page.ranking)
    return lines + [(_row(one.label, one.points), TEXT) for one in page.ranking]


def _row(name: str, *figures: object) -> str:
    return pad(name, _NAME_WIDTH) + "".join(f"{one!s:>12}" for one in figures)


def _wrapped(text: str, style: int) -> list[Line]:
    return [(row, style) for row in wrap(text, _WIDTH)]

"""What the organiser's menus share."""

from collections.abc import Awaitable, Callable, Hashable, Sequence

from atoll import commands
from atoll.games.refusal import Refusal
from atoll.games.sinkem.options import Options
from atoll.hall.runtime.signals import RETRY_SECONDS, TEMPORARY
from atoll.language import gettext
from atoll.present.parts import Action, find_action
from atoll.present.sinkem.organiser import LeagueOrganiserPage, organiser_page
from atoll.terminal.sinkem.visit import LeagueVisit
from atoll.terminal.ui.actions import Run, perform
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import frame, paragraph
from atoll.terminal.ui.menu import WIDTH, Item, Menu
from atoll.terminal.ui.session import Session
from atoll.terminal.ui.text import clip

NamedItems = Sequence[tuple[Hashable, Item]]
Offers = Callable[[], Sequence[Action]]

_MOST_NAMED = 6
_LOOK_SECONDS = 5
"""The wall and the channel change with no signal to the league, as does the day."""


class OrganiserMenu(Menu):
    """A menu under a few sentences. It is read afresh after each action, and as things change."""

    page: LeagueOrganiserPage
    options: Options

    def __init__(self, session: Session, visit: LeagueVisit, title: str) -> None:
        super().__init__(session, f"Sink'em · {title}", [])  # untranslated
        self.visit, self.hall, self.actor = visit, visit.hall, visit.actor
        self.league = visit.league.id
        self.sentences: list[tuple[str, int]] = []

    async def read(self) -> NamedItems:
        """Set `sentences`, and return the items."""
        raise NotImplementedError

    async def open(self) -> None:
        await self._load()
        await self.session.show(self)

    async def send(self, action: Action) -> None:
        await commands.send(self.hall, self.actor, action.command or {})

    def this_season(self, offers: Offers) -> Offers:
        """The same offers until the season ends, so that no question passes to the next."""
        season = self.page.season
        return lambda: offers() if self.page.season == season else ()

    def doing(self, name: str, offers: Offers, run: Run) -> Callable[[], Awaitable[None]]:
        """For an item that does the action of this name."""

        async def do() -> None:
            actions = self.this_season(offers)
            await perform(self, lambda: find_action(actions(), name), run)

        return do

    async def live(self) -> None:
        async def look() -> float:
            try:
                top = self.session.screens[-1]
                if top is self or top.overlay:
                    await self._load()
                self.trouble = ""
            except Refusal as refusal:
                if refusal.code not in TEMPORARY or refusal.code == "restored":
                    raise
                why = self.session.explain(refusal)
                self.trouble = gettext("{why} Still retrying...", why=why)
                self.session.refresh()
                return RETRY_SECONDS
            return _LOOK_SECONDS

        await self.visit.follow(look)

    async def run(self, number: int) -> None:
        await super().run(number)
        await self._load()

    def draw(self, canvas: Canvas) -> None:
        left, y = (canvas.width - WIDTH) // 2, 2
        for text, style in self.sentences:
            y = paragraph(canvas, left + 1, y, WIDTH - 1, clip(text, 3 * WIDTH - 30), style)
        self.draw_items(canvas, y + 1)
        keys = [("↑↓", gettext("choose")), ("Enter", gettext("go")), ("Esc", gettext("back"))]
        frame(canvas, self, self.title, keys, self.visit.league.name)

    async def _load(self) -> None:
        hook = await self.hall.webhooks.status(self.actor, self.league)
        seen = await self.hall.leagues.queries.overview(self.actor, self.league)
        language = await self.hall.languages.of_league(self.league)
        self.page = organiser_page(seen, hook, language, _MOST_NAMED)
        self.options = seen.day.options
        self.offer(await self.read() or [("back", Item("", gettext("Back"), "", self._back))])

    async def _back(self) -> None:
        self.close()

"""A player's profile: their ratings, what may be done about them, and their results."""

import asyncio
import sys
from collections.abc import Hashable
from datetime import UTC, datetime
from functools import partial

from atoll.hall.ratings.service import PAGE
from atoll.language import date_words, gettext
from atoll.present.parts import Action, find_action
from atoll.present.people import person_offers
from atoll.present.ratings.profile import PastRow, ProfilePage, profile_page
from atoll.tasks import until_one_ends
from atoll.terminal.hall.context import HallContext
from atoll.terminal.hall.live_menu import grouped
from atoll.terminal.ui.actions import perform
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import frame, paragraph
from atoll.terminal.ui.menu import WIDTH, Item, Menu
from atoll.terminal.ui.styles import BOLD, BRIGHT, DIM, SAND
from atoll.terminal.ui.text import clip


async def show_profile(context: HallContext, player: int) -> None:
    screen = _Profile(context, player)
    await screen.load()
    await context.session.show(screen)


class _Profile(Menu):
    _page: ProfilePage

    def __init__(self, context: HallContext, player: int) -> None:
        super().__init__(context.session, "", [])
        self._context, self._player, self._pages = context, player, 1
        self._loading = asyncio.Lock()

    async def live(self) -> None:
        context = self._context
        await until_one_ends(
            context.follow(self, context.hall.ratings.follow, self.load),
            context.follow(self, partial(context.hall.feed.follow, context.actor), self.load),
        )

    async def load(self) -> None:
        """One load at a time, or an earlier one could finish last."""
        async with self._loading:
            await self._load()

    async def _load(self) -> None:
        hall, actor = self._context.hall, self._context.actor
        offers = person_offers(await hall.pairing.relation(actor, self._player), actor)
        history: list[PastRow] = []
        for _ in range(self._pages):
            before = history[-1].at if history else sys.float_info.max
            found = await hall.ratings.profile(actor, self._player, before, PAGE + 1)
            self._page = page = profile_page(found, offers, actor.id)
            history += page.history
        games = [self._past(one) for one in history]
        if page.more:
            games.append(("older", Item("o", gettext("Older games"), "", self._older)))
        if not games:
            games.append(("none", Item("", gettext("No finished games yet."), "", self.load)))
        people: list[tuple[Hashable, Item]] = [
            (one.name, Item(one.key, one.label, "", partial(self._perform, one.name)))
            for one in page.actions
        ]
        people += [
            (one.name, Item("", f"{page.relation} {one.label}", "", partial(self._open, one.link)))
            for one in page.related
        ]
        self.offer(
            grouped(gettext("Player"), people)
            + grouped(gettext("Events"), [self._past(one) for one in page.tournaments])
            + grouped(gettext("History"), games)
        )

    def draw(self, canvas: Canvas) -> None:
        page, left = self._page, (canvas.width - WIDTH) // 2
        for y, card in enumerate(page.ratings, 2):
            canvas.put(left, y, clip(card.game, 16), SAND | BOLD)
            canvas.put(left + 17, y, str(card.rating or "-"), BRIGHT | BOLD)
            canvas.put(left + 23, y, clip(" · ".join(card.notes), WIDTH - 23), DIM)
        top = 3 + len(page.ratings)
        top = paragraph(canvas, left, top, WIDTH, page.notice, SAND) + 1 if page.notice else top
        self.draw_items(canvas, top)
        keys = [("↑↓", gettext("choose")), ("Enter", gettext("go")), ("Esc", gettext("back"))]
        frame(canvas, self, page.name, keys, self._context.actor.name)

    def _past(self, row: PastRow) -> tuple[Hashable, Item]:
        day = datetime.fromtimestamp(row.at, UTC).astimezone().date()
        note = f"{row.outcome} · {date_words(day, 'yMMMd')}"
        return (row.at, row.link), Item("", row.title, note, partial(self._open, row.link))

    async def _open(self, link: str) -> None:
        if link:
            await self._context.run(Action("open", "", link=link))
        else:
            self.say(gettext("Only those who took part can see it."), SAND)

    async def _perform(self, name: str) -> None:
        await perform(self, lambda: find_action(self._page.actions, name), self._context.run)
        await self.load()

    async def _older(self) -> None:
        self._pages += 1
        await self.load()

"""What all the hall's screens of one player are handed."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, NoReturn, TypeVar

from atoll import commands
from atoll.games.refusal import Refusal
from atoll.hall.actors import Actor
from atoll.hall.hall import Hall
from atoll.hall.runtime.signals import RETRY_SECONDS, TEMPORARY
from atoll.language import gettext
from atoll.present.parts import Action
from atoll.terminal.atoms.board_screen import AtomsTools
from atoll.terminal.hall.pacing import wait_to_redraw
from atoll.terminal.ui.session import Screen, Session

Outcome = TypeVar("Outcome")

_PATHS = ("table", "t"), ("tournament", "c"), ("league", "l")


@dataclass
class HallContext:
    session: Session
    hall: Hall
    actor: Actor
    tools: AtomsTools
    inbox_listeners: list[Callable[[], None]] = field(default_factory=list)

    async def run(self, action: Action) -> None:
        """Send an action's command, and open the screen that it or its answer leads to."""
        from atoll.terminal.hall.places import open_link  # Those screens import this module.

        link = action.link
        if action.command:
            done = await commands.send(self.hall, self.actor, action.command)
            link = next((f"{path}/{id}" for key, path in _PATHS if (id := done.get(key))), "")
        if link:
            await open_link(self, link)

    async def retry(self, screen: Screen[Any], work: Callable[[], Awaitable[Outcome]]) -> Outcome:
        """Try until the database answers, and say so on the screen meanwhile."""
        try:
            while True:
                try:
                    return await work()
                except Refusal as refusal:
                    if refusal.code not in TEMPORARY:
                        raise
                    why = self.session.explain(refusal)
                    screen.trouble = f"{why} {gettext('Still retrying...')}"
                    self.session.refresh()
                await asyncio.sleep(RETRY_SECONDS)
        finally:
            if screen.trouble:
                screen.trouble = ""
                self.session.refresh()

    async def tell_outages(self, screen: Screen[Any]) -> NoReturn:
        """For a screen that only waits. It asks the heartbeat, and never the database."""

        async def check() -> None:
            self.hall.heartbeat.check()

        while True:
            # Asking all the time would wipe out what another `retry` is saying.
            if self.hall.heartbeat.failing:
                await self.retry(screen, check)
            await asyncio.sleep(RETRY_SECONDS)

    async def follow(
        self,
        screen: Screen[Any],
        follow: Callable[[Callable[[], Awaitable[None]]], Awaitable[NoReturn]],
        look: Callable[[], Awaitable[None]],
    ) -> NoReturn:
        """Redraw after each `look`, which a service's `follow` calls at every change."""
        first = True

        async def look_in_turn() -> None:
            nonlocal first
            if not first:
                await wait_to_redraw(self.hall)
            first = False
            await self.retry(screen, look)
            self.session.refresh()

        await follow(look_in_turn)

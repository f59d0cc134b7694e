"""A player's inbox on a terminal: the bell, the counts, and a key for each entry."""

import asyncio
from collections.abc import Hashable
from functools import partial
from typing import NoReturn

from atoll.hall.notifications.inbox import InboxEntry
from atoll.language import gettext
from atoll.present.inbox import entry_text
from atoll.tasks import until_one_ends
from atoll.terminal.hall.context import HallContext
from atoll.terminal.hall.places import bring_to, go_to, is_open
from atoll.terminal.ui.menu import Item

_KEYS = "bcdefghjkmnoprstuvwxyz"
"""The letters that the home screen has no other use for."""
_BELL_SECONDS = 0.3
"""A game that the player has just begun is in the inbox a moment before it is on the screen."""

_Name = tuple[str, str]


class TerminalInbox:
    def __init__(self, context: HallContext) -> None:
        self._context, self._session = context, context.session
        self._entries: dict[_Name, InboxEntry] | None = None
        self._keys: dict[_Name, str] = {}
        """An entry keeps its key, so that a newcomer doesn't take a press meant for another."""
        self._game_begun = asyncio.Event()
        self._brought: set[str] = set()

    def items(self) -> list[tuple[Hashable, Item]]:
        items: list[tuple[Hashable, Item]] = [
            (
                name,
                Item(
                    self._keys[name],
                    entry_text(entry),
                    "",
                    partial(go_to, self._context, entry),
                    urgent=True,
                ),
            )
            for name, entry in (self._entries or {}).items()
        ]
        return sorted(items, key=lambda one: (not one[1].key, one[1].key))

    async def follow(self) -> None:
        self._session.badge = self._badge
        try:
            following = self._context.hall.inbox.follow(self._context.actor, self._show)
            await until_one_ends(following, self._watch_for_games())
        finally:
            self._entries, self._session.badge = None, lambda: ""
            self._session.set_title("")

    async def _bring_to_game(self) -> None:
        """Once for each game, so that a player who leaves it is not taken back."""
        for entry in list((self._entries or {}).values()):
            if entry.begun and entry.path not in self._brought:
                self._brought.add(entry.path)
                return await bring_to(self._context, entry)
        return None

    async def _watch_for_games(self) -> NoReturn:
        while True:
            await self._game_begun.wait()
            self._game_begun.clear()
            await self._session.interrupt(self._bring_to_game)

    def _show(self, entries: list[InboxEntry]) -> None:
        before, self._entries = self._entries, {(one.kind, one.path): one for one in entries}
        self._keys = {name: key for name, key in self._keys.items() if name in self._entries}
        for name in self._entries:
            free = (key for key in _KEYS if key not in self._keys.values())
            self._keys[name] = self._keys.get(name) or next(free, "")
        if before is not None and (new := self._elsewhere() - before.keys()):
            asyncio.get_running_loop().call_later(_BELL_SECONDS, self._ring, new)
        self._session.set_title(f"({len(entries)}) Atoll" if entries else "Atoll")  # untranslated
        if any(one.begun and one.path not in self._brought for one in entries):
            self._game_begun.set()
        for listener in self._context.inbox_listeners:
            listener()

    def _ring(self, new: set[_Name]) -> None:
        if new & self._elsewhere():
            self._session.ring()

    def _elsewhere(self) -> set[_Name]:
        entries = self._entries or {}
        return {name for name, entry in entries.items() if not is_open(self._session, entry)}

    def _badge(self) -> str:
        waiting = len(self._elsewhere())
        return gettext("Inbox {number}", number=waiting) if waiting else ""

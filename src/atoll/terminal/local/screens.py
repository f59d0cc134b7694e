"""Handing the screens this computer's terminal, files and database."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from datetime import datetime
from functools import partial
from pathlib import Path

from atoll.games.atoms.board import Size
from atoll.games.atoms.history import History
from atoll.games.refusal import Refusal
from atoll.language import current_reader, date_words, gettext, speaking_to
from atoll.local.data import LocalData, save_typed, typed_path
from atoll.local.games import LocalGame, read_record
from atoll.present.atoms.without_hall import describe_game
from atoll.tasks import until_one_ends
from atoll.terminal.atoms.board_screen import AtomsTools
from atoll.terminal.atoms.cascade import PACES
from atoll.terminal.atoms.local import LocalScreen
from atoll.terminal.atoms.replay import ReplayScreen
from atoll.terminal.atoms.review import ReviewScreen
from atoll.terminal.atoms.setup import Setup
from atoll.terminal.local.entering import enter_on_screen
from atoll.terminal.local.hall import open_hall, refuse_once_restored
from atoll.terminal.local.sinkem import SinkemScreens
from atoll.terminal.ui.console import run_on_console
from atoll.terminal.ui.dialogs import Backdrop, Choice, Prompt, ask_name
from atoll.terminal.ui.home_menu import HomeMenu
from atoll.terminal.ui.menu import Item, Menu
from atoll.terminal.ui.session import Session

_RECENT_GAMES = 15


class _LocalHome(HomeMenu):
    """`items` is asked again after each game, since what can be continued changes."""

    def __init__(self, session: Session, items: Callable[[], list[Item]]) -> None:
        super().__init__(session, items())
        self._ask = items

    async def run(self, number: int) -> None:
        with current_reader().restored():
            await super().run(number)
        self.reword()

    def reword(self) -> None:
        self.items = self._ask()
        self.chosen = min(self.chosen, len(self.items) - 1)


class Screens:
    def __init__(self, session: Session, local_data: LocalData, tools: AtomsTools) -> None:
        self._session, self._local_data, self._tools = session, local_data, tools
        tools.review = self.review

    @classmethod
    def run(
        cls, local_data: LocalData, pace: str | None, flow: Callable[["Screens"], Awaitable[None]]
    ) -> None:
        kept = local_data.settings.pace
        first = pace or (kept if kept in PACES else "normal")
        tools = AtomsTools(first, lambda name, game: asyncio.to_thread(save_typed, name, game))
        try:
            with speaking_to(local_data.reader()):
                run_on_console(lambda session: flow(cls(session, local_data, tools)))
        finally:
            if tools.pace != first:
                local_data.settings.pace = tools.pace
            local_data.keep_settings()

    async def home(self) -> None:
        await self._session.show(_LocalHome(self._session, self._home_items))

    async def atoms_here(self, game: LocalGame, offer_unfinished: bool = False) -> None:
        session = self._session
        if offer_unfinished and (unfinished := self._local_data.games.unfinished()):
            text = gettext(
                "Your last game is still here: {game}.", game=describe_game(unfinished.history)
            )
            choice = Choice(
                session,
                gettext("Welcome back"),
                text,
                [("C", gettext("Continue")), ("N", gettext("New game"))],
                "c",
            )
            behind = LocalScreen(session, self._tools, unfinished)
            answer = await session.waiting(behind, session.show(choice))
            if answer is None:
                return
            game = unfinished if answer == "c" else game
        await session.show(LocalScreen(session, self._tools, game))

    async def atoms_on_file(
        self, path: Path, size: Size | None, name: str | None, bot: int | None = None
    ) -> None:
        from atoll.local.shared_table import SharedTable
        from atoll.terminal.atoms.net import play_on_file

        settings, shared = self._local_data.settings, SharedTable(path.absolute(), size, bot)
        if name := await play_on_file(
            self._session, self._tools, shared, name, self._local_data.last_name
        ):
            settings.name, settings.shared_file = name, str(shared.path)

    async def replay(self, history: History, title: str) -> None:
        await self._session.show(ReplayScreen(self._session, self._tools, history, title))

    async def review(self, history: History) -> None:
        screen = ReviewScreen(self._session, self._tools, history)
        await self._session.show(screen)
        if screen.play_on:
            await self.atoms_here(self._local_data.games.begin(screen.play_on))

    async def puzzles(self, name: str | None = None) -> None:
        """A name is shown to nobody, so it is asked for only if the last one is another's."""
        session, local_data = self._session, self._local_data
        async with AsyncExitStack() as stack:
            opening = Backdrop(session, "Atoms", gettext("Opening the puzzles..."))
            hall = await session.waiting(opening, stack.enter_async_context(open_hall(local_data)))
            from atoll.terminal.puzzles.screen import play_puzzles

            name = name or local_data.last_name
            while not (
                actor := await session.waiting(opening, enter_on_screen(session, hall, name))
            ):
                asking = ask_name(session, gettext("Your progress goes by this name."), "")
                if not (name := await session.waiting(opening, asking)):
                    return
            await play_puzzles(session, hall, actor, self._tools)

    def _home_items(self) -> list[Item]:
        items = [
            Item(
                "1",
                gettext("Play the computer"),
                gettext("six levels"),
                partial(self._new_game, True),
                "Atoms",
            ),
            Item(
                "2",
                gettext("At this keyboard"),
                gettext("2 to 6 players"),
                partial(self._new_game, False),
            ),
            Item(
                "3",
                gettext("On a shared file"),
                gettext("up to 6, a computer each"),
                self._choose_file,
            ),
            Item(
                "4",
                gettext("Replay and review"),
                gettext("your games, or any record"),
                self._choose_record,
            ),
            Item("z", gettext("Puzzles"), gettext("one a day, and a run"), self.puzzles),
        ]
        if game := self._local_data.games.unfinished():
            items.append(
                Item(
                    "c",
                    gettext("Continue"),
                    describe_game(game.history),
                    partial(self.atoms_here, game),
                )
            )
        hall = Item(
            "7",
            gettext("Enter the hall"),
            gettext("with web, SSH and BBS players"),
            self._hall,
            gettext("Online"),
        )
        return [*items, *SinkemScreens(self._session, self._local_data).home_items(), hall]

    async def _hall(self) -> None:
        session, local_data = self._session, self._local_data
        name = await ask_name(
            session, gettext("The others will see you by this name."), local_data.last_name
        )
        if name is None:
            return
        opening = Backdrop(session, gettext("The hall"), gettext("Opening the hall..."))
        async with AsyncExitStack() as stack:
            entering = stack.enter_async_context(open_hall(local_data, jobs=True))
            hall = await session.waiting(opening, entering)
            from atoll.terminal.hall.home import visit_hall

            if not (actor := await session.waiting(opening, enter_on_screen(session, hall, name))):
                return
            local_data.settings.name = actor.name
            tools = AtomsTools(self._tools.pace, self._tools.save_record)
            visit = visit_hall(session, hall, actor, tools=tools)
            await until_one_ends(refuse_once_restored(hall), visit)

    async def _new_game(self, against_bots: bool) -> None:
        if history := await self._session.show(Setup(self._session, against_bots)):
            await self.atoms_here(self._local_data.games.begin(history))

    async def _choose_file(self) -> None:
        async def accept(typed: str) -> Path:
            return typed_path(typed)

        text = gettext(
            "Everyone gives the path of one file in a shared folder. Nobody has to make it."
        )
        last = self._local_data.settings.shared_file
        if path := await self._session.show(
            Prompt(self._session, gettext("Shared file"), text, accept, last)
        ):
            await self.atoms_on_file(path, None, None)

    async def _choose_record(self) -> None:
        async def accept(typed: str) -> tuple[History, str]:
            path = typed_path(typed)
            return await asyncio.to_thread(read_record, path), path.name

        async def open_file() -> None:
            prompt = Prompt(
                self._session, gettext("Replay"), gettext("The path of an Atoms record."), accept
            )
            if opened := await self._session.show(prompt):
                await self.replay(*opened)

        items = [Item("o", gettext("Open a record file..."), "", open_file)]
        items += await asyncio.to_thread(self._recent_games)
        await self._session.show(Menu(self._session, gettext("Replay a game"), items))

    def _recent_games(self) -> list[Item]:
        items = []
        for path in self._local_data.games.paths()[:_RECENT_GAMES]:
            try:
                history = read_record(path)
            except Refusal:
                continue
            saved = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
            when = f"{date_words(saved.date(), 'yMMMd')}, {saved:%H:%M}"
            items.append(
                Item("", when, describe_game(history), partial(self.replay, history, when))
            )
        return items

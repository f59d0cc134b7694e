"""Atoms on a shared file: arriving, the lobby, and the game."""

import asyncio
from collections.abc import Callable
from functools import partial

from atoll.games.atoms.file_table import FileTable
from atoll.games.atoms.history import History, moved_on
from atoll.games.refusal import Refusal
from atoll.games.square import Square
from atoll.language import gettext
from atoll.local.shared_table import POLL_SECONDS, SharedTable, Unusable
from atoll.present.atoms.without_hall import file_actions, tell_notice, tell_watchers
from atoll.present.parts import Action
from atoll.tasks import detached
from atoll.terminal.atoms.board_screen import AtomsTools, BoardScreen
from atoll.terminal.atoms.bot_choice import choose_bot
from atoll.terminal.atoms.file_link import FileLink
from atoll.terminal.atoms.lobby import draw_lobby
from atoll.terminal.ui.actions import action_keys, press_action
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import frame
from atoll.terminal.ui.dialogs import Backdrop, ask_name, confirm
from atoll.terminal.ui.keys import ARROWS, moved
from atoll.terminal.ui.session import Session
from atoll.terminal.ui.styles import ALERT, SAND
from atoll.terminal.ui.text import clip

_GOODBYE_SECONDS = 1.5


async def play_on_file(
    session: Session, tools: AtomsTools, shared: SharedTable, name: str | None, suggestion: str
) -> str | None:
    """Play until the player leaves. Return the name that they went by."""
    backdrop = Backdrop(session, _title())
    if not await session.show(_Reaching(session, shared.look)):
        return None
    name = await session.waiting(backdrop, _choose_name(session, shared.table, name, suggestion))
    if name is None:
        return None
    try:
        if await session.show(_Reaching(session, lambda: shared.arrive(name))):
            screen = NetScreen(session, tools, shared)
            await session.show(screen)
            if screen.broken:
                raise screen.broken
    finally:
        await asyncio.wait([detached(shared.leave)], timeout=_GOODBYE_SECONDS)
    return name


async def _choose_name(
    session: Session, table: FileTable, name: str | None, hint: str
) -> str | None:
    while name := name or await ask_name(
        session, gettext("The others will see you by this name."), hint
    ):
        seat = table.seat(name)
        if not (table.guest(name) or (seat and table.running)):
            break
        if seat:
            text = gettext(
                "{name} has seat {seat} at this table. Is that you, coming back?",
                name=name,
                seat=seat,
            )
        else:
            text = gettext("{name} is watching at this table. Is that you, coming back?", name=name)
        if await confirm(session, gettext("Welcome back?"), text, gettext("Take that place")):
            break
        name, hint = None, ""
    return name


class _Reaching(Backdrop):
    """One access to the file, which the player can give up on."""

    def __init__(self, session: Session, access: Callable[[], None]) -> None:
        super().__init__(session, _title(), keys=[("Q", gettext("give up"))])
        self._access, self._link = access, FileLink(session.refresh)

    def draw(self, canvas: Canvas) -> None:
        self.text = _retrying(self._link) or gettext("Opening the file...")
        super().draw(canvas)

    async def press(self, key: str) -> None:
        if key.lower() in ("q", "esc"):
            self.close(False)

    async def live(self) -> None:
        await self._link.retry(self._access)
        self.close(True)


class NetScreen(BoardScreen):
    def __init__(self, session: Session, tools: AtomsTools, shared: SharedTable) -> None:
        super().__init__(session, tools, shared.table.history or History.new())
        self.broken: Unusable | None = None
        self._shared, self._table = shared, shared.table
        self._link = FileLink(session.refresh)
        self._commands: asyncio.Queue[Callable[[], None]] = asyncio.Queue()
        self._sending = False
        self._cursor = Square(0, 0)
        self.say(" ".join(map(tell_notice, self._table.notices[-1:])), SAND)

    @property
    def _seat(self) -> int | None:
        return self._table.seat(self._shared.name)

    def headline(self) -> str:
        if self._seat and self._seat == self.history.game.turn:
            return (
                gettext("Sending...")
                if self._sending and self._link.trouble
                else gettext("Your turn")
            )
        return super().headline()

    def remark(self, seat: int) -> str:
        away = "" if self._table.guest(self.history.name(seat)) else gettext("away")
        return super().remark(seat) or (gettext("(you)") if seat == self._seat else away)

    def draw(self, canvas: Canvas) -> None:
        table, seat, shared = self._table, self._seat, self._shared
        if table.history is None:
            draw_lobby(canvas, table, seat, shared.size or table.size, str(shared.path))
            keys = [("Enter", gettext("start"))]
        else:
            hints = [
                (gettext("Arrows"), gettext("and Enter"))
                if seat
                else ("", gettext("You are watching."))
            ]
            keys = []
            if not table.running:
                hints, keys = [("N", gettext("starts the next game"))], [("V", gettext("review"))]
            if table.watchers:
                hints.insert(0, ("", clip(tell_watchers(table), 25)))
            self.draw_game(canvas, {seat: self._cursor} if seat else {}, hints)
            keys += ("R", gettext("save")), ("+/-", gettext("pace"))
        self.trouble = self.broken.message if self.broken else _retrying(self._link)
        keys += ("?", gettext("rules")), ("Q", gettext("quit"))
        frame(canvas, self, _title(), action_keys(self._actions(), keys, canvas.width), shared.name)

    async def press(self, key: str) -> None:
        key, skipped, table = key.lower(), self.cascade.skip(), self._table
        if key in ARROWS:
            size = self.history.game.board.size
            self._cursor = moved(self._cursor, key, size.rows, size.columns)
        elif key == "q" or (key == "esc" and not skipped):
            self.close()
        elif (key == "enter" and not table.history) or (key == "n" and not table.running):
            self._send(self._shared.start)
        elif key == "enter" and not skipped:
            self._place()
        elif await press_action(self, key, self._actions, partial(self._run, table)):
            return
        elif key != "r" or table.history:
            await self.press_shared(key)

    async def point(self, square: Square, click: bool) -> None:
        if not (click and self.cascade.skip()):
            self._cursor = square
            if click:
                self._place()

    async def live(self) -> None:
        while not self.broken:
            try:
                command = await asyncio.wait_for(self._commands.get(), POLL_SECONDS)
            except TimeoutError:
                command = None
            try:
                await self._link.retry(command or self._shared.look)
            except Unusable as error:
                self.broken = error
            except Refusal as refusal:
                self.say(refusal.message, ALERT)
            if command or self.broken or self._table is not self._shared.table:
                self._sending = self._sending and not command
                self._show(self._shared.table)

    def _show(self, table: FileTable) -> None:
        old, self._table = self._table, table
        if table.round != old.round:
            self.history, self._cursor = (table.history or History.new()).until(0), Square(0, 0)
            self.cascade.skip()
        if table.history is not old.history:
            self.say("")
            self.follow(table.history or self.history)
        if table.notices and (table.round, table.notices) != (old.round, old.notices):
            self.say(tell_notice(table.notices[-1]), SAND)
        self.session.refresh()

    def _send(self, command: Callable[[], None]) -> None:
        """One command at a time, so that keys pressed at a stuck file don't pile up as moves."""
        if not self._sending:
            self._sending = True
            self.say("")
            self._commands.put_nowait(command)

    def _place(self) -> None:
        table, square = self._table, self._cursor
        if self._seat and self._seat == self.history.game.turn:
            self._send(lambda: self._shared.place(square, table))

    def _actions(self) -> tuple[Action, ...]:
        return file_actions(self._table, self._shared.name)

    async def _run(self, seen: FileTable, action: Action) -> None:
        """`seen` is the table when the key was pressed, and the file refuses if it has moved on."""
        shared = self._shared
        if action.name == "start":
            self._send(shared.start)
        elif action.name == "bot":
            if level := await choose_bot(self.session, action.label):
                self._send(partial(shared.add_bot, level))
        elif action.name == "clear":
            self._send(partial(shared.clear, seen))
        elif action.name == "resign":
            if (self._table.round, self._table.history) != (seen.round, seen.history):
                raise moved_on()
            self._send(shared.resign)
        elif (sure := action.question) and await confirm(
            self.session, sure.title, sure.detail, sure.yes
        ):
            self._send(partial(shared.drop, int(action.name), seen))


def _title() -> str:
    return gettext("Atoms on a shared file")


def _retrying(link: FileLink) -> str:
    return gettext("{trouble} Still retrying...", trouble=link.trouble) if link.trouble else ""

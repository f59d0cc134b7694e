"""A table in the hall: its waiting room, and then its game."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from atoll import commands
from atoll.games.atoms.history import History
from atoll.games.atoms.online import events
from atoll.games.refusal import Refusal
from atoll.games.square import Square
from atoll.hall.actors import Person
from atoll.hall.chat.service import TableChat
from atoll.hall.tables.live_table import TableUpdate
from atoll.language import gettext, listing
from atoll.present.atoms.review import tell_hint
from atoll.present.atoms.words import tell_step
from atoll.present.parts import Action, find_action, offered
from atoll.present.tables.page import commentary, news
from atoll.tasks import until_one_ends
from atoll.terminal.atoms.board_art import badge
from atoll.terminal.atoms.board_screen import BoardScreen
from atoll.terminal.atoms.bot_choice import choose_bot
from atoll.terminal.atoms.online.review import review
from atoll.terminal.atoms.online.table_view import TableView
from atoll.terminal.atoms.online.waiting_room import draw_waiting_room, seat_actions
from atoll.terminal.atoms.replay import ReplayScreen
from atoll.terminal.hall.chat import ChatLog, ChatScreen
from atoll.terminal.hall.context import HallContext
from atoll.terminal.hall.players import ask_about_one_of
from atoll.terminal.rules_pages import atoms_rules, atoms_table
from atoll.terminal.ui.actions import action_keys, as_hint, press_action
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import Keys, frame, paragraph
from atoll.terminal.ui.dialogs import confirm
from atoll.terminal.ui.keys import ARROWS, moved
from atoll.terminal.ui.reader import read_page
from atoll.terminal.ui.styles import ALERT, BOLD, BRIGHT, DIM, SAND
from atoll.terminal.ui.text import clip, width
from atoll.terminal.ui.timer import countdown

_MOMENT = 0.4
"""Keys typed ahead wait this long for a move to be stored, rather than be refused by the last."""
_HURRY_SECONDS = 10
_HEADLINE_WIDTH = 22


async def visit_table(context: HallContext, first: str, sit: bool = False) -> None:
    """Stay at a table, and at those that it leads to. Whoever can't `sit` watches."""
    table: str | None = first
    while table:
        link = await context.hall.settings.link()
        async with TableView.at(context.hall, context.actor, table) as view:
            screen = TableScreen(context, view, link)
            if sit and view.table.card.state == "waiting":
                try:
                    await context.hall.tables.sit(context.actor, table)
                except Refusal as refusal:
                    screen.say(context.session.explain(refusal), ALERT)
            await context.session.show(screen)
        table, sit = screen.next_table, False


class TableScreen(BoardScreen):
    def __init__(self, context: HallContext, view: TableView, link: str | None) -> None:
        super().__init__(context.session, context.tools, view.history)
        self.next_table: str | None = None
        self._context, self._view, self._id, self._link = context, view, view.table.card.id, link
        self._chat = ChatLog(context, TableChat(self._id))
        self._here: dict[int, str] | None = None
        self._cursor = Square(0, 0)
        self._cursors: dict[int, Square] = {}
        """The cursor under its seat, as the board last drawn reads it."""
        self._requests: dict[str, asyncio.Task[None]] = {}
        self._changed = asyncio.Event()
        view.on_update = self._show

    @property
    def tables(self) -> tuple[str, str | None]:
        """This one, and its rematch."""
        return self._id, self._view.table.rematch

    @property
    def involved(self) -> bool:
        """Whether the player has a seat in a game that is not over."""
        return bool(self._view.seats) and not self._view.table.card.finished

    @property
    def hurried(self) -> bool:
        """Whether the player's clock would soon run out if they left."""
        return self._still_in and self._view.table.card.terms.live

    @property
    def _started(self) -> bool:
        return self._view.table.card.state in ("playing", "over")

    @property
    def _still_in(self) -> bool:
        return bool(self._view.table.seats_still_in(self._view.player))

    def headline(self) -> str:
        whole = self._view.part.headline
        room = _HEADLINE_WIDTH - width(whole.before + whole.after)
        return str(replace(whole, name=clip(whole.name, max(room, 3))))

    def subline(self) -> tuple[str, int] | None:
        table = self._view.table
        if (left := self._view.seconds_left) is None:
            return ("", DIM) if table.card.clock or table.card.bank else None
        style = (ALERT if left <= _HURRY_SECONDS else BRIGHT) | BOLD
        if table.awaits_arrival(table.game.turn or 0):
            return gettext("{time} to begin", time=countdown(left)), style
        return gettext("{time} left", time=countdown(left)), style

    def remark(self, seat: int) -> str:
        bank, remark = self._view.bank(seat), self._remark(seat)
        return remark if bank is None else f"{remark} {countdown(bank)}".strip()

    def _remark(self, seat: int) -> str:
        one = self._view.table.card.seats[seat - 1]
        if seat in self.history.game.out and not self.cascade.frame:
            return super().remark(seat)
        if one is None or one.level:
            return ""
        if one.reserved:
            return gettext("invited")
        if one.player == self._view.player:
            return gettext("(you)")
        return gettext("away") if self._here is not None and one.player not in self._here else ""

    def draw(self, canvas: Canvas) -> None:
        view, card = self._view, self._view.table.card
        leave = gettext("back") if card.tournament or card.challenge else gettext("lobby")
        if way_back := find_action(view.part.actions, "tournament"):
            leave = as_hint(way_back.label)
        others: Keys = [("C", gettext("chat"))] if card.chat and self._chat.is_on else []
        if self._started:
            turn, own = self.history.game.turn, view.seats
            self._cursors = {turn if turn and turn in own else own[0]: self._cursor} if own else {}
            self.draw_game(canvas, self._cursors, self._hints())
            others = [("P", gettext("replay")), *others, ("?", gettext("rules"))]
        else:
            remarks = [self.remark(seat) for seat in range(1, len(card.seats) + 1)]
            space = draw_waiting_room(canvas, view, remarks, self._link)
            self._chat.draw(canvas, *space, canvas.height - 2)
        # A key keeps its place while it can't be used, and says why when it is pressed.
        steady = [replace(one, unavailable="") for one in self._actions()]
        keys = action_keys(steady, [*others, ("Esc", leave)], canvas.width)
        title = gettext("Atoms · Table {table}", table=card.id)
        frame(canvas, self, title, keys, self._context.actor.name)

    def draw_notes(self, canvas: Canvas, x: int, y: int, wide: int, end: int) -> None:
        view = self._view
        absence = view.part.claim.afterwards if view.part.claim and view.claim else ""
        for text in view.why_no_result, absence, view.part.notice:
            if text and y < end - 2:
                y = paragraph(canvas, x, y, wide, clip(text, (end - y) * (wide - 5)), SAND) + 1
        if y >= end:
            return None
        if not self._chat.said:
            return super().draw_notes(canvas, x, y, wide, end)
        if (moves := len(self.history.steps)) and end - y > 6:
            rows = 4 if end - y > 9 else 2
            if not self.cascade.frame:
                told = clip(tell_step(self.history, moves - 1), rows * (wide - 7))
                canvas.put(x, y, *badge(self.history.steps[-1].seat))
                paragraph(canvas, x + 2, y, wide - 2, told, DIM)
            y += rows + 1
        return self._chat.draw(canvas, x, y, wide, end)

    async def live(self) -> None:
        async def look() -> None:
            self._here = await self._context.hall.tables.queries.present(
                self._context.actor, self._id
            )

        presence = self._context.follow(
            self, partial(self._context.hall.tables.queries.follow_presence, self._id), look
        )
        outages = self._context.tell_outages(self)
        try:
            await until_one_ends(presence, outages, self._chat.follow(self), self._tick())
        finally:
            for request in self._requests.values():
                request.cancel()

    async def press(self, key: str) -> None:
        key, skipped, said = key.lower(), self.cascade.skip(), self.message
        self.say("")
        if key == "q" or (key == "esc" and not skipped):
            await self._leave()
        elif key == "o":
            await self._ask_about_others()
        elif key == "c" and self._view.table.card.chat and self._chat.is_on:
            await self.session.show(ChatScreen(self._chat, gettext("Atoms · Chat"), overlay=True))
        elif key == "?":
            await read_page(self.session, gettext("Atoms rules"), atoms_rules() + atoms_table())
        elif await press_action(self, key, self._actions, self._run) or not self._started:
            pass
        elif key in ARROWS:
            size = self.history.game.board.size
            self._aim(moved(self._cursor, key, size.rows, size.columns))
            self.only_pointed = not (skipped or said)
        elif key in ("enter", " "):
            if not skipped:
                await self._place()
        elif key == "p":
            await self._replay()
        else:
            await self.press_shared(key)
        if self.next_table:
            self.close()

    async def point(self, square: Square, click: bool) -> None:
        if not (click and self.cascade.skip()) and square in self.history.game.board.size:
            self._aim(square)
            self.only_pointed = not click
            if click:
                self.say("")
                await self._place()

    def _aim(self, square: Square) -> None:
        self._cursor = square
        self._cursors.update(dict.fromkeys(self._cursors, square))

    def _actions(self) -> list[Action]:
        """Those with no key lead back to the lobby or the tournament, as Esc does."""
        view = self._view
        every = offered(view.claim, *seat_actions(view), *view.part.actions)
        keyed = (replace(one, key="enter") if one.name == "sit" else one for one in every)
        return [one for one in keyed if one.key]

    async def _run(self, action: Action) -> None:
        context, command = self._context, action.command
        if action.name == "hint":
            self.say(gettext("Thinking..."), SAND)
            await self._send_once("hint", self._hint)
        elif action.name == "review":
            await self._review(self.history)
        elif action.name == "add_bot":
            await self._add_bot()
        elif command:
            self.next_table = (await commands.send(context.hall, context.actor, command)).get(
                "table"
            )
        else:
            self.next_table = action.link.removeprefix("t/")

    async def _add_bot(self) -> None:
        """To the last seat that is free once the level has been chosen."""
        level = await choose_bot(self.session, gettext("Add a bot"))
        if level and (add := find_action(self._actions(), "add_bot")) and add.command:
            await self._context.run(replace(add, command={**add.command, "level": level}))

    def _hints(self) -> list[tuple[str, str]]:
        view, card = self._view, self._view.table.card
        hints = [("", view.part.why_no_move)] if card.state == "playing" else []
        if self._still_in:
            hints = [(gettext("Arrows"), gettext("and Enter")), ("+/-", gettext("pace"))]
        elif self._others:
            hints.append(("O", gettext("challenge or block")))
        here = (self._here or {}).items()
        if others := [name for one, name in here if one not in (*card.players, view.player)]:
            hints.insert(0, ("", gettext("Watching: {names}", names=listing(others))))
        return [(key, clip(text, 26)) for key, text in hints]

    @property
    def _others(self) -> list[Person]:
        """The players, and then the watchers."""
        seats = zip(self._view.table.card.seats, self._view.now.labels, strict=True)
        names = {one.player: name for one, name in seats if one and one.player} | (self._here or {})
        return [Person(id, name) for id, name in names.items() if id != self._view.player]

    async def _ask_about_others(self) -> None:
        table = await ask_about_one_of(self._context, self, self._others)
        self.next_table = None if self._still_in else table

    async def _replay(self) -> None:
        async def review_and_return(history: History) -> None:
            await self._review(history)
            if self.next_table:
                screen.close()

        tools = replace(self.tools, review=None if self.history.game.turn else review_and_return)
        name = gettext("table {table}", table=self._id)
        screen = ReplayScreen(self.session, tools, self.history, name)
        await self.session.show(screen)

    async def _review(self, history: History) -> None:
        self.next_table = await review(self._context, self._view.table.card, history)

    async def _leave(self) -> None:
        title, yes = gettext("Leave the table?"), gettext("Leave")
        text = gettext("Your clock runs on while you are away. The lobby leads back here.")
        if not self.hurried or await confirm(self.session, title, text, yes):
            self.close()

    async def _place(self) -> None:
        """A move is sent again until the database answers, and its id makes it count once."""
        context, view, id = self._context, self._view, secrets.token_hex(8)
        if view.my_turn:
            move = context.actor, self._id, self._cursor, view.table.moves, id
            place = partial(context.hall.tables.place, *move)
            await self._send_once("move", partial(context.retry, self, place))
        else:
            self.say(view.part.why_no_move)

    async def _hint(self) -> None:
        context, table = self._context, self._view.table
        square, chance = await context.hall.tables.queries.hint(context.actor, self._id)
        if table.game == self._view.table.game:
            self.advice = self._cursor = square
            self.say(tell_hint(square, chance), SAND)
            self.session.refresh()

    async def _send_once(self, name: str, work: Callable[[], Awaitable[object]]) -> None:
        """One task of each name, so that keys pressed in an outage don't pile up as moves."""

        async def run() -> None:
            try:
                await work()
            except Refusal as refusal:
                self.say(self.session.explain(refusal), ALERT)
                self.session.refresh()

        if name not in self._requests or self._requests[name].done():
            self._requests[name] = asyncio.create_task(run())
            await asyncio.wait([self._requests[name]], timeout=_MOMENT if name == "move" else 0)

    def _show(self, update: TableUpdate) -> None:
        event = update.event
        if isinstance(event, events.Hinted | events.CameToTable):
            return
        self.follow(self._view.history, queue=True)
        if isinstance(event, events.TookBack):
            self.cascade.skip()
        unseen = isinstance(event, events.Left | events.TookBack) and not self.history.called_off
        self.say(commentary(update) if unseen else news(update), SAND)
        self._changed.set()
        self.session.refresh()

    async def _tick(self) -> None:
        while True:
            self._changed.clear()
            view, room = self._view, self._view.part.room
            left = room.expiry.at - view.clock() if room and room.expiry else view.seconds_left
            wait = left and left % (1 if left < 3660 else 60) + 0.01
            try:
                async with asyncio.timeout(wait or view.seconds_to_claim or None):
                    await self._changed.wait()
            except TimeoutError:
                self.session.refresh()

"""A table in the hall: its waiting room, and then its game."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from atoll.games.atoms.history import History, moved_on
from atoll.games.atoms.online import events
from atoll.games.atoms.online.table import RematchState
from atoll.games.refusal import Refusal
from atoll.games.square import Square
from atoll.games.words import listing
from atoll.hall.actors import Person
from atoll.hall.chat.service import TableChat
from atoll.hall.tables.live_table import TableUpdate
from atoll.tasks import until_one_ends
from atoll.terminal.atoms.board_art import badge
from atoll.terminal.atoms.board_screen import BoardScreen
from atoll.terminal.atoms.online import words
from atoll.terminal.atoms.online.review import review
from atoll.terminal.atoms.online.table_view import TableView
from atoll.terminal.atoms.online.waiting_room import WaitingRoom
from atoll.terminal.atoms.replay import ReplayScreen
from atoll.terminal.atoms.words import tell_hint, tell_step
from atoll.terminal.hall.chat import ChatLog, ChatScreen
from atoll.terminal.hall.context import HallContext
from atoll.terminal.hall.players import ask_about_one_of
from atoll.terminal.rules_pages import ATOMS_RULES, ATOMS_TABLE
from atoll.terminal.ui.canvas import Canvas
from atoll.terminal.ui.chrome import Keys, frame, paragraph
from atoll.terminal.ui.dialogs import confirm
from atoll.terminal.ui.keys import ARROWS, moved
from atoll.terminal.ui.reader import read_page
from atoll.terminal.ui.styles import ALERT, BOLD, BRIGHT, DIM, GOOD, SAND
from atoll.terminal.ui.text import clip

_MOMENT = 0.4
"""Keys typed ahead wait this long for a move to be stored, rather than be refused by the last."""
_HURRY_SECONDS = 10
_REMATCH_KEY: dict[RematchState | None, str] = {
    "offered": "joins the rematch",
    "begun": "goes to the rematch",
    "declined": "goes to the open table",
}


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
        self._context, self._view, self._id = context, view, view.table.card.id
        self._waiting_room = WaitingRoom(context, view, link)
        self._chat = ChatLog(context, TableChat(self._id))
        self._here: dict[int, str] | None = None
        self._cursor = Square(0, 0)
        self._cursors: dict[int, Square] = {}
        """The cursor under its seat, as the board last drawn reads it."""
        self._requests: dict[str, asyncio.Task[None]] = {}
        self._changed = asyncio.Event()
        self._rematch_state = view.rematch_state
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
        return self._started and self._still_in and self._view.table.card.terms.live

    @property
    def _started(self) -> bool:
        return self._view.table.card.state in ("playing", "over")

    @property
    def _still_in(self) -> bool:
        return bool(self._view.seats_in)

    @property
    def _alone(self) -> bool:
        return self._view.table.card.solo and bool(self._view.seats)

    def headline(self) -> str:
        game, outcome = self.history.game, self._view.table.card.outcome
        if outcome and outcome.how == "forfeited":
            return "Forfeited"
        if self._view.seats == [game.turn or game.winner] and not self.history.called_off:
            return "Your turn" if game.turn else "You win!"
        return super().headline()

    def subline(self) -> tuple[str, int] | None:
        table = self._view.table
        if (left := self._view.seconds_left) is None:
            return ("", DIM) if table.card.clock or table.card.bank else None
        what = "to begin" if table.awaits_arrival(table.game.turn or 0) else "left"
        style = ALERT if left <= _HURRY_SECONDS else BRIGHT
        return f"{words.countdown(left)} {what}", style | BOLD

    def remark(self, seat: int) -> str:
        bank, remark = self._view.bank(seat), self._remark(seat)
        return remark if bank is None else f"{remark} {words.countdown(bank)}".strip()

    def _remark(self, seat: int) -> str:
        table = self._view.table
        if (one := table.card.seats[seat - 1]) is None or one.level:
            return "out" if super().remark(seat) == "out" else ""
        if one.reserved:
            return "invited"
        if one.player == self._context.actor.id:
            return super().remark(seat) or "(you)"
        away = self._here is not None and one.player not in self._here
        return super().remark(seat) or ("away" if away else "")

    def draw(self, canvas: Canvas) -> None:
        view, card = self._view, self._view.table.card
        chat = [("C", "chat")] * card.chat
        leave = "Esc", "back" if card.tournament or card.challenge else "lobby"
        keys: Keys = [*chat, ("?", "rules"), leave]
        if self._started:
            turn, own = self.history.game.turn, view.seats
            self._cursors = {turn if turn and turn in own else own[0]: self._cursor} if own else {}
            self.draw_game(canvas, self._cursors, self._hints())
            keys = [*self._game_keys(), *keys]
        else:
            tags = [self.remark(seat) for seat in range(1, len(card.seats) + 1)]
            self._chat.draw(canvas, *self._waiting_room.draw(canvas, tags), canvas.height - 2)
            keys = [*self._waiting_room.keys, *chat, leave]
        frame(canvas, self, f"Atoms · Table {card.id}", keys, self._context.actor.name)

    def draw_notes(self, canvas: Canvas, x: int, y: int, wide: int, end: int) -> None:
        if why := self._view.why_no_result:
            y = paragraph(canvas, x, y, wide, why, SAND) + 1
        if not self._chat.said:
            return super().draw_notes(canvas, x, y, wide, end)
        if (moves := len(self.history.steps)) and end - y > 6:
            if not self.cascade.frame:
                told = clip(tell_step(self.history, moves - 1), 2 * wide - 14)
                canvas.put(x, y, *badge(self.history.steps[-1].seat))
                paragraph(canvas, x + 2, y, wide - 2, told, DIM)
            y += 3
        return self._chat.draw(canvas, x, y, wide, end)

    async def live(self) -> None:
        async def look() -> None:
            self._here = await self._context.hall.tables.queries.present(self._id)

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
        elif key == "c" and self._view.table.card.chat:
            await self.session.show(ChatScreen(self._chat, "Atoms · Chat", overlay=True))
        elif key == "?":
            await read_page(self.session, "Atoms rules", ATOMS_RULES + ATOMS_TABLE)
        elif not self._started:
            await self._waiting_room.press(key)
        elif key in ARROWS:
            size = self.history.game.board.size
            self._aim(moved(self._cursor, key, size.rows, size.columns))
            self.only_pointed = not (skipped or said)
        elif key in ("enter", " "):
            if not skipped:
                await self._place()
        elif key in (label.lower() for label, _ in self._game_keys()):
            await self._act(key)
        else:
            await self.press_shared(key)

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

    def _hints(self) -> list[tuple[str, str]]:
        view, table = self._view, self._view.table
        hints = [("Arrows", "and Enter") if self._still_in else ("", "You are watching.")]
        if table.card.state == "over" and table.card.tournament:
            hints = [("Esc", "back to the others")]
        elif table.card.state == "over":
            offer = _REMATCH_KEY.get(view.rematch_state, "offers a rematch")
            hints = [("N", "plays again" if self._alone else offer)] if view.seats else []
        elif view.seconds_to_claim == 0:
            hints = [("W", self._claim("claims the win", "takes them out"))]
        hints += [("O", "challenge or block")] * bool(self._others and not self._still_in)
        here = (self._here or {}).items()
        others = [name for one, name in here if one not in (*table.card.players, view.player)]
        return [("", clip(f"Watching: {listing(others)}", 25)), *hints] if others else hints

    def _game_keys(self) -> Keys:
        if self.history.game.turn:
            keys = [("H", "hint"), ("U", "undo")] * (self._still_in and self._alone)
            keys += [("W", "claim")] * (self._view.seconds_to_claim == 0)
            return [*keys, *[("G", "give up")] * self._still_in, ("P", "replay"), ("+/-", "pace")]
        follow = [("N", "watch the rematch")] if self._view.rematch_state == "begun" else []
        again = (
            [("N", "rematch")]
            if self._view.seats and not self._view.table.card.tournament
            else follow
        )
        return [*again, ("P", "replay"), ("V", "review")]

    async def _act(self, key: str) -> None:
        context, table = self._context, self._view.table
        if key == "h" and self._view.my_turn:
            self.say("Thinking...", SAND)
            await self._send_once("hint", self._hint)
        elif key == "u":
            await self._send(partial(context.hall.tables.take_back, context.actor, self._id))
        elif key == "g":
            if seat := await self.ask_who_gives_up(self._view.seats_in):
                resign = partial(context.hall.tables.resign, context.actor, self._id)
                await self._send(lambda id: resign(id, seat, table.moves))
        elif key == "w":
            await self._claim_win()
        elif key == "p":
            await self._replay()
        elif key == "v":
            await self._review(self.history)
        elif key == "n":
            seated = self._view.seats
            self.next_table = (
                await context.hall.tables.rematch(context.actor, self._id)
                if seated
                else table.rematch
            )
        if self.next_table:
            self.close()

    @property
    def _others(self) -> list[Person]:
        """The players, and then the watchers."""
        seats = zip(self._view.table.card.seats, self._view.labels, strict=True)
        names = {one.player: name for one, name in seats if one and one.player} | (self._here or {})
        return [Person(id, name) for id, name in names.items() if id != self._view.player]

    async def _ask_about_others(self) -> None:
        table = await ask_about_one_of(self._context, self, self._others)
        if table and not self._still_in:
            self.next_table = table
            self.close()

    def _claim(self, of_two: str, of_more: str) -> str:
        return of_two if len(self.history.game.seats_in) == 2 else of_more

    async def _claim_win(self) -> None:
        context, table = self._context, self._view.table
        question = self._claim("End the game now?", "Take them out, and play on without them?")
        text = f"{self.history.name(table.game.turn or 0)} has stayed away. {question}"
        if await confirm(self.session, "Claim", text, "claim"):
            if self._view.table.moves != table.moves:
                raise moved_on()
            await self._send(partial(context.hall.tables.claim_win, context.actor, self._id))

    async def _replay(self) -> None:
        async def review_and_return(history: History) -> None:
            await self._review(history)
            if self.next_table:
                screen.close()

        tools = replace(self.tools, review=None if self.history.game.turn else review_and_return)
        screen = ReplayScreen(self.session, tools, self.history, f"table {self._id}")
        await self.session.show(screen)

    async def _review(self, history: History) -> None:
        self.next_table = await review(self._context, self._view.table.card, history)

    async def _leave(self) -> None:
        text = "Your clock runs on while you are away. The lobby leads back here."
        if not self.hurried or await confirm(self.session, "Leave the table?", text, "leave"):
            self.close()

    async def _place(self) -> None:
        context, square, moves = self._context, self._cursor, self._view.table.moves
        if self._view.my_turn:
            await self._send(
                lambda id: context.hall.tables.place(context.actor, self._id, square, moves, id)
            )
        elif self._still_in:
            self.say("It is not your turn.")

    async def _hint(self) -> None:
        context, table = self._context, self._view.table
        square, chance = await context.hall.tables.queries.hint(context.actor, self._id)
        if table.moves == self._view.table.moves:
            self.advice = self._cursor = square
            self.say(tell_hint(square, chance), SAND)
            self.session.refresh()

    async def _send(self, command: Callable[[str], Awaitable[object]]) -> None:
        """It is sent again until the database answers, and its id makes it count once."""
        id = secrets.token_hex(8)
        await self._send_once("move", lambda: self._context.retry(self, lambda: command(id)))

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
        event, view = update.event, self._view
        if isinstance(event, events.Hinted | events.CameToTable):
            return
        self.follow(view.history, queue=True)
        self.say("")
        if isinstance(event, events.Left) and not event.neither_came:
            self.say(tell_step(self.history, len(self.history.steps) - 1), SAND)
        elif isinstance(event, events.TookBack):
            self.cascade.skip()
            self.say("The move was taken back.", SAND)
        elif view.seats and (level := view.table.card.level_beaten):
            self.say(f"You beat level {level} with no help.", GOOD)
        elif isinstance(event, events.Delayed):
            self.say("The hall was out of reach, so the clock has been put back.", SAND)
        elif view.rematch_state != self._rematch_state:
            accept = " N accepts it." if view.seats and view.rematch_state == "offered" else ""
            self.say(words.REMATCH_NEWS.get(view.rematch_state, "") + accept, SAND)
        self._rematch_state = view.rematch_state
        self._changed.set()
        self.session.refresh()

    async def _tick(self) -> None:
        while True:
            self._changed.clear()
            left = self._view.seconds_left
            wait = left and left % (1 if left < 3660 else 60) + 0.01
            try:
                async with asyncio.timeout(wait or self._view.seconds_to_claim or None):
                    await self._changed.wait()
            except TimeoutError:
                self.session.refresh()

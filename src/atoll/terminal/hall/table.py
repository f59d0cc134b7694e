"""A table in the hall: its waiting room, and then its game."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace

from atoll.games.atoms.history import History
from atoll.games.atoms.online import events
from atoll.games.refusal import Refusal
from atoll.games.square import Square
from atoll.hall.room import Update
from atoll.store import nodes, tables
from atoll.terminal.atoms.board_art import badge
from atoll.terminal.atoms.board_screen import BoardScreen
from atoll.terminal.atoms.replay import ReplayScreen
from atoll.terminal.atoms.words import tell_step
from atoll.terminal.canvas import Canvas
from atoll.terminal.chrome import Keys, frame, paragraph
from atoll.terminal.dialogs import confirm
from atoll.terminal.hall import words
from atoll.terminal.hall.review import review
from atoll.terminal.hall.sitting import Sitting
from atoll.terminal.hall.stay import Stay
from atoll.terminal.hall.talk import Talk, TalkScreen
from atoll.terminal.hall.waiting_room import WaitingRoom
from atoll.terminal.ink import ALERT, BOLD, BRIGHT, DIM, SAND
from atoll.terminal.keys import ARROWS, moved
from atoll.terminal.reader import read_page
from atoll.terminal.rules_pages import ATOMS_RULES, ATOMS_TABLE
from atoll.terminal.text import clip, listing
from atoll.terminal.together import until_one_ends

_MOMENT = 0.4
"""Keys typed ahead wait this long for a move to be stored, rather than be refused by the last."""
_HURRY_SECONDS = 10


async def visit_table(stay: Stay, first: str, sit: bool = False) -> None:
    """Stay at a table, and at those that it leads to. Whoever can't `sit` watches."""
    table: str | None = first
    while table:
        link = await stay.link()
        async with Sitting.at(stay.hall, stay.player.id, table) as sitting:
            screen = TableScreen(stay, sitting, link)
            if sit and sitting.table.card.state == "waiting":
                try:
                    await stay.hall.tables.sit(stay.player, table)
                except Refusal as refusal:
                    screen.say(stay.session.explain(refusal), ALERT)
            await stay.session.show(screen)
        table, sit = screen.next_table, False


class TableScreen(BoardScreen):
    def __init__(self, stay: Stay, sitting: Sitting, link: str | None) -> None:
        super().__init__(stay.session, stay.desk, sitting.history)
        self.next_table: str | None = None
        self._stay, self._sitting, self._id = stay, sitting, sitting.table.card.id
        self._waiting_room = WaitingRoom(stay, sitting, link)
        self._talk = Talk(stay, tables.topic(self._id))
        self._here: dict[int, str] | None = None
        self._cursor = Square(0, 0)
        self._cursors: dict[int, Square] = {}
        """The cursor under its seat, as the board last drawn reads it."""
        self._errands: dict[str, asyncio.Task[None]] = {}
        self._changed = asyncio.Event()
        sitting.on_update = self._show

    @property
    def _started(self) -> bool:
        return self._sitting.table.card.state in ("playing", "over")

    @property
    def _still_in(self) -> bool:
        game = self.history.game
        return bool(game.turn) and any(seat not in game.out for seat in self._sitting.seats)

    @property
    def _alone(self) -> bool:
        return self._sitting.table.card.players == {self._stay.player.id}

    def headline(self) -> str:
        game = self.history.game
        if self._sitting.seats == [game.turn or game.winner]:
            return "Your turn" if game.turn else "You win!"
        return super().headline()

    def subline(self) -> tuple[str, int] | None:
        if (left := self._sitting.seconds_left) is None:
            return ("", DIM) if self._sitting.table.card.clock else None
        return f"{words.countdown(left)} left", (ALERT if left <= _HURRY_SECONDS else BRIGHT) | BOLD

    def remark(self, seat: int) -> str:
        table = self._sitting.table
        if (one := table.card.seats[seat - 1]) is None or one.level:
            return "out" if super().remark(seat) == "out" else ""
        if one.reserved:
            return "invited"
        if one.player == self._stay.player.id:
            return super().remark(seat) or "(you)"
        away = self._here is not None and one.player not in self._here
        return super().remark(seat) or ("away" if away else "")

    def draw(self, canvas: Canvas) -> None:
        sitting, card = self._sitting, self._sitting.table.card
        keys: Keys = [("C", "chat"), ("?", "rules"), ("Esc", "lobby")]
        if self._started:
            turn, own = self.history.game.turn, sitting.seats
            self._cursors = {turn if turn and turn in own else own[0]: self._cursor} if own else {}
            self.draw_game(canvas, self._cursors, self._hints())
            keys = [*self._game_keys(), *keys]
        else:
            tags = [self.remark(seat) for seat in range(1, len(card.seats) + 1)]
            self._talk.draw(canvas, *self._waiting_room.draw(canvas, tags), canvas.height - 2)
            keys = [*self._waiting_room.keys, keys[0], keys[-1]]
        frame(canvas, self, f"Atoms · Table {card.id}", keys, self._stay.player.name)

    def draw_notes(self, canvas: Canvas, x: int, y: int, wide: int, end: int) -> None:
        if not self._talk.said:
            return super().draw_notes(canvas, x, y, wide, end)
        if (moves := len(self.history.steps)) and end - y > 6:
            if not self.cascade.frame:
                told = clip(tell_step(self.history, moves - 1), 2 * wide - 14)
                canvas.put(x, y, *badge(self.history.steps[-1].seat))
                paragraph(canvas, x + 2, y, wide - 2, told, DIM)
            y += 3
        return self._talk.draw(canvas, x, y, wide, end)

    async def live(self) -> None:
        async def look() -> None:
            self._here = await self._stay.hall.presence.here(self._id)

        presence = self._stay.follow(self, nodes.presence_topic(self._id), look)
        outages = self._stay.tell_outages(self)
        try:
            await until_one_ends(presence, outages, self._talk.follow(self), self._tick())
        finally:
            for errand in self._errands.values():
                errand.cancel()

    async def press(self, key: str) -> None:
        key, skipped, said = key.lower(), self.cascade.skip(), self.message
        self.say("")
        if key == "q" or (key == "esc" and not skipped):
            await self._leave()
        elif key == "c":
            await self.session.show(TalkScreen(self._talk, "Atoms · Chat", overlay=True))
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
        sitting, table = self._sitting, self._sitting.table
        hints = [("Arrows", "and Enter") if self._still_in else ("", "You are watching.")]
        if table.card.state == "over":
            offer = "joins the rematch" if table.rematch else "offers a rematch"
            hints = [("N", "plays again" if self._alone else offer)] if sitting.seats else []
        here = (self._here or {}).items()
        others = [name for one, name in here if one not in (*table.card.players, sitting.player)]
        return [("", clip(f"Watching: {listing(others)}", 25)), *hints] if others else hints

    def _game_keys(self) -> Keys:
        if self.history.game.turn:
            keys = [("H", "hint")] * (self._still_in and self._alone)
            return [*keys, *[("G", "give up")] * self._still_in, ("P", "replay"), ("+/-", "pace")]
        follow = [("N", "watch the rematch")] if self._sitting.table.rematch else []
        again = [("N", "rematch")] if self._sitting.seats else follow
        return [*again, ("P", "replay"), ("V", "review")]

    async def _act(self, key: str) -> None:
        stay, table = self._stay, self._sitting.table
        if key == "h" and self._sitting.my_turn:
            self.say("Thinking...", SAND)
            await self._run_errand("hint", self._hint)
        elif key == "g":
            text = "Give up this game? Your atoms stay, to be captured."
            if await confirm(self.session, "Give up", text, "give up"):
                await self._send(lambda id: stay.hall.tables.resign(stay.player, self._id, id))
        elif key == "p":
            await self._replay()
        elif key == "v":
            await self._review(self.history)
        elif key == "n":
            seated = self._sitting.seats
            self.next_table = (
                await stay.hall.tables.rematch(stay.player, self._id) if seated else table.rematch
            )
        if self.next_table:
            self.close()

    async def _replay(self) -> None:
        async def review_and_return(history: History) -> None:
            await self._review(history)
            if self.next_table:
                screen.close()

        desk = replace(self.desk, review=None if self.history.game.turn else review_and_return)
        screen = ReplayScreen(self.session, desk, self.history, f"table {self._id}")
        await self.session.show(screen)

    async def _review(self, history: History) -> None:
        self.next_table = await review(self._stay, self._sitting.table.card, history)

    async def _leave(self) -> None:
        clock = self._sitting.table.card.clock
        text = "Your clock runs on while you are away. The lobby leads back here."
        hurried = self._started and self._still_in and clock and clock < 3600
        if not hurried or await confirm(self.session, "Leave the table?", text, "leave"):
            self.close()

    async def _place(self) -> None:
        stay, square, moves = self._stay, self._cursor, self._sitting.table.moves
        if self._sitting.my_turn:
            await self._send(
                lambda id: stay.hall.tables.place(stay.player, self._id, square, moves, id)
            )
        elif self._still_in:
            self.say("It is not your turn.")

    async def _hint(self) -> None:
        hall, table, me = self._stay.hall, self._sitting.table, self._stay.player.id
        hall.limits.thinking.take(me)
        square = await hall.engines.hint(table.card, table.game, me)
        if table.moves == self._sitting.table.moves:
            self.advice = self._cursor = square
            self.say(f"Try {square}.", SAND)
            self.session.refresh()

    async def _send(self, command: Callable[[str], Awaitable[object]]) -> None:
        """It is sent again until the database answers, and its id makes it count once."""
        id = secrets.token_hex(8)
        await self._run_errand("move", lambda: self._stay.insist(self, lambda: command(id)))

    async def _run_errand(self, name: str, work: Callable[[], Awaitable[object]]) -> None:
        """One of a name at a time, so that keys pressed in an outage don't pile up as moves."""

        async def run() -> None:
            try:
                await work()
            except Refusal as refusal:
                self.say(self.session.explain(refusal), ALERT)
                self.session.refresh()

        if name not in self._errands or self._errands[name].done():
            self._errands[name] = asyncio.create_task(run())
            await asyncio.wait([self._errands[name]], timeout=_MOMENT if name == "move" else 0)

    def _show(self, update: Update) -> None:
        event, sitting = update.event, self._sitting
        self.follow(sitting.history, queue=True)
        self.say("")
        if isinstance(event, events.Left) and event.timed_out:
            self.say(f"{self.history.name(event.seat)} ran out of time.", SAND)
        elif isinstance(event, events.Delayed):
            self.say("The hall was out of reach, so the clock has been put back.", SAND)
        elif isinstance(event, events.Rematched) and sitting.seats:
            self.say("A rematch is offered. N accepts it.", SAND)
        self._changed.set()
        self.session.refresh()

    async def _tick(self) -> None:
        while True:
            self._changed.clear()
            left = self._sitting.seconds_left
            try:
                async with asyncio.timeout(left and left % (1 if left < 3660 else 60) + 0.01):
                    await self._changed.wait()
            except TimeoutError:
                self.session.refresh()

"""Reviewing a table's game with the hall's engine."""

from atoll.bots.atoms.review import Trial
from atoll.games.atoms.history import History
from atoll.games.atoms.online.events import Seat
from atoll.games.atoms.online.table import Card
from atoll.games.atoms.online.terms import Terms
from atoll.games.square import Square
from atoll.language import gettext
from atoll.terminal.atoms.review import ReviewScreen
from atoll.terminal.hall.context import HallContext
from atoll.terminal.ui.styles import SAND


class _Review(ReviewScreen):
    def __init__(self, context: HallContext, card: Card, history: History) -> None:
        super().__init__(context.session, context.tools, history)
        self._context, self._table = context, card.id
        self.own_seats = list(card.seats_of(context.actor.id))
        self.seat = next(iter(self.own_seats), self.seat)

    async def analyse(self) -> None:
        self.say(gettext("The engine is going through the game..."), SAND)
        self.session.refresh()
        hall, actor = self._context.hall, self._context.actor
        _, comments = await hall.tables.queries.review(actor, self._table)
        self.comments = {comment.number - 1: comment for comment in comments}

    async def answer(self, number: int, square: Square) -> Trial:
        queries, actor = self._context.hall.tables.queries, self._context.actor
        return (await queries.try_move(actor, self._table, number, square))[1]


async def review(context: HallContext, card: Card, history: History) -> str | None:
    """Return a new table, if the player chose to play on from some move."""
    screen = _Review(context, card, history)
    await context.session.show(screen)
    if not (game := screen.play_on):
        return None
    seats = tuple(Seat(None, level) if level else Seat(context.actor.id) for level in game.bots)
    opening = [str(step.move) for step in game.steps]
    size = game.game.board.size
    return await context.hall.tables.create(context.actor, seats, Terms(str(size)), False, opening)

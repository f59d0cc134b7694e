"""Reviewing a table's game with the hall's engine."""

from atoll.games.atoms.history import History
from atoll.games.atoms.online.events import Seat
from atoll.games.atoms.online.table import Card
from atoll.terminal.atoms.review import ReviewScreen
from atoll.terminal.hall.stay import Stay
from atoll.terminal.ink import SAND


class _Review(ReviewScreen):
    def __init__(self, stay: Stay, card: Card, history: History) -> None:
        super().__init__(stay.session, stay.desk, history)
        self._engines, self._card = stay.hall.engines, card
        self.seat = next(iter(card.seats_of(stay.player.id)), self.seat)

    async def analyse(self) -> None:
        self.say("The engine is going through the game...", SAND)
        self.session.refresh()
        for comment in await self._engines.review(self._card, self.whole):
            self.comments[comment.number - 1] = comment


async def review(stay: Stay, card: Card, history: History) -> str | None:
    """Return a new table, if the player chose to play on from some move."""
    stay.hall.limits.thinking.take(stay.player.id)
    screen = _Review(stay, card, history)
    await stay.session.show(screen)
    if not (game := screen.play_on):
        return None
    seats = tuple(Seat(None, level) if level else Seat(stay.player.id) for level in game.bots)
    opening = [str(step.move) for step in game.steps]
    size = game.game.board.size
    return await stay.hall.tables.create(stay.player, seats, size, None, False, opening)

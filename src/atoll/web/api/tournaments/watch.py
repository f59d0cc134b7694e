"""What a socket is sent about a tournament."""

from collections.abc import Callable
from dataclasses import fields
from typing import NoReturn

from atoll.games.refusal import Refusal
from atoll.hall.actors import Viewer
from atoll.hall.hall import Hall
from atoll.hall.tournaments.views import TournamentView
from atoll.present.tournaments.page import ROWS, TournamentPage, tournament_page
from atoll.web.api.socket.shapes import Watch
from atoll.web.api.tournaments.shapes import TournamentFrameJson

_FIELDS = [field.name for field in fields(TournamentPage)]


async def follow_tournament(
    hall: Hall, viewer: Viewer, asked: Watch, tell: Callable[[TournamentFrameJson], None]
) -> NoReturn:
    """A page gets all of itself at first, and from then on the parts that have changed."""
    code = asked.tournament or ""
    sent: TournamentPage | None = None

    async def hint() -> None:
        tell({"type": "tournament", "tournament": code})

    def show(shown: TournamentView, reader: Viewer) -> None:
        nonlocal sent
        page = tournament_page(shown, reader, asked.round, asked.rows or ROWS)
        changes = {
            name: getattr(page, name)
            for name in _FIELDS
            if sent is None or getattr(page, name) != getattr(sent, name)
        }
        sent = page
        if changes:
            tell({"type": "tournament", "tournament": code, "changes": changes})

    if asked.page:
        try:
            await hall.tournaments.watch(viewer, code, show)
        except Refusal:
            await hint()  # The page learns why by asking.
            raise
    await hall.tournaments.follow(code, hint)

"""What a socket is sent about a tournament."""

from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from typing import Any, NoReturn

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
        changes, sent = _changes(sent, page), page
        if changes:
            tell({"type": "tournament", "tournament": code, "changes": changes})

    if asked.page:
        try:
            await hall.tournaments.watch(viewer, code, show)
        except Refusal:
            await hint()  # The page learns why by asking.
            raise
    await hall.tournaments.follow(code, hint)


def _changes(old: TournamentPage | None, new: TournamentPage) -> dict[str, Any]:
    changes = {
        name: getattr(new, name)
        for name in _FIELDS
        if old is None or getattr(new, name) != getattr(old, name)
    }
    if old and "standings" in changes:
        rows = _abridged(old.standings.rows, new.standings.rows, "id")
        changes["standings"] = replace(new.standings, rows=rows)
    if old and old.round and new.round and "round" in changes:
        games = _abridged(old.round.games, new.round.games, "table")
        changes["round"] = replace(new.round, games=games)
    return changes


def _abridged(old: Sequence[object], new: Sequence[object], key: str) -> list[Any]:
    """The new rows, with each that the old list has too replaced by its index there."""
    places = {getattr(row, key): at for at, row in enumerate(old)}
    found = ((row, places.get(getattr(row, key))) for row in new)
    return [at if at is not None and old[at] == row else row for row, at in found]

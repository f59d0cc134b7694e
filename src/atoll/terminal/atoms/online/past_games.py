"""A player's finished games of Atoms, to replay and review."""

import sys
from functools import partial

from atoll.games.refusal import Refusal
from atoll.language import gettext
from atoll.terminal.atoms.online.table import visit_table
from atoll.terminal.hall.context import HallContext
from atoll.terminal.ui.menu import Item, Menu

_MOST_LISTED = 15


async def show_past_games(context: HallContext) -> None:
    actor = context.actor
    profile = await context.hall.ratings.profile(actor, actor.id, sys.float_info.max)
    items = []
    for past in profile.history:
        if (result := past.result).table_id:
            outcome = gettext(
                "place {place} of {players}", place=result.place, players=result.players
            )
            if result.place == 1 or result.players == 2:
                outcome = gettext("won") if result.place == 1 else gettext("lost")
            if result.rating is None:
                outcome += f", {gettext('unrated')}"
            visit = partial(visit_table, context, result.table_id)
            items.append(Item("", gettext("Against {names}", names=past.title), outcome, visit))
    if not items:
        raise Refusal("no_game", gettext("You have no finished games yet."))
    title = f"Atoms · {gettext('Past games')}"
    await context.session.show(Menu(context.session, title, items[:_MOST_LISTED]))

"""A player's finished games of Atoms, to replay and review."""

import sys
from functools import partial

from atoll.games.refusal import Refusal
from atoll.games.words import ordinal
from atoll.terminal.atoms.online.table import visit_table
from atoll.terminal.hall.context import HallContext
from atoll.terminal.ui.menu import Item, Menu
from atoll.terminal.ui.text import clip

_MOST_LISTED = 15


async def show_past_games(context: HallContext) -> None:
    actor = context.actor
    profile = await context.hall.ratings.profile(actor, actor.id, sys.float_info.max)
    items = []
    for past in profile.history:
        result, opponents = past.result, past.title
        if result.table_id:
            behind = "lost" if result.players == 2 else f"came {ordinal(result.place)}"
            outcome = "won" if result.place == 1 else behind
            if result.rating is None:
                outcome += ", unrated"
            visit = partial(visit_table, context, result.table_id)
            items.append(Item("", clip(f"Against {opponents}", 40), outcome, visit))
    if not items:
        raise Refusal("no_game", "You have no finished games yet.")
    await context.session.show(Menu(context.session, "Atoms · Past games", items[:_MOST_LISTED]))

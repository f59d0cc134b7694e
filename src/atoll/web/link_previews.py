"""What a chat shows for a link to a page, as Open Graph tags.

A chat keeps its preview and shows it to everybody there. So the hall is always asked as a stranger,
whoever fetches the page.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from fastapi import Request

from atoll.games.refusal import Refusal
from atoll.hall.actors import Stranger
from atoll.hall.hall import Hall
from atoll.hall.runtime.runtime import log
from atoll.language import gettext, ngettext
from atoll.present.sinkem.recap import recap_page
from atoll.present.sinkem.seasons import describe_running, player_label
from atoll.present.some_of import some_of
from atoll.present.terms import describe_terms
from atoll.web.api.caller import address_of, hall_of

_PATIENCE = 0.5
"""Seconds. People wait for this too, and the page needs nothing from the database."""
_MOST_NAMED = 3


class LinkPreview(NamedTuple):
    title: str
    description: str


def _atoms() -> LinkPreview:
    description = gettext("Place an atom, set off a chain reaction, take the board.")
    return LinkPreview(gettext("A game of Atoms"), description)


def _sinkem() -> LinkPreview:
    return LinkPreview(
        gettext("A Sink'em league"),
        gettext("Battleship for a whole group: hide five ships, then fire a few shots a day."),
    )


def _any_battle() -> LinkPreview:
    description = gettext("Hide five ships, then everybody fires at once. About ten minutes.")
    return LinkPreview(gettext("A Sink'em battle"), description)


async def _battle(*_: object) -> LinkPreview:
    """Who is in it is for those who open its link."""
    return _any_battle()


def _any_tournament() -> LinkPreview:
    return _atoms()._replace(title=gettext("An Atoms tournament"))


def _any_puzzle() -> LinkPreview:
    description = gettext("Find the chain reaction that wins, in one to three moves.")
    return LinkPreview(gettext("An Atoms puzzle"), description)


Lookup = Callable[[Hall, Stranger, dict[str, Any]], Awaitable[LinkPreview]]
"""Takes the parameters of the page's path. It may be refused."""


async def _table(hall: Hall, stranger: Stranger, path: dict[str, Any]) -> LinkPreview:
    now = await hall.tables.queries.get(stranger, path["id"])
    card, seated = now.table.card, [label for label in now.labels if label]
    names = some_of(seated, _MOST_NAMED)
    titles = {
        "waiting": (
            gettext("Join a game of Atoms"),
            gettext("Join a game of Atoms with {names}", names=names),
        ),
        "playing": (
            gettext("Watch a game of Atoms"),
            gettext("Watch a game of Atoms with {names}", names=names),
        ),
        "over": (
            gettext("Replay a game of Atoms"),
            gettext("Replay a game of Atoms with {names}", names=names),
        ),
    }.get(card.state)
    if titles is None:
        return _atoms()
    facts = ngettext(
        "{count} player, on a board of {board}.",
        "{count} players, on a board of {board}.",
        len(card.seats),
        board=card.board,
    )
    # Who sits at a table that is not listed is for those who open its link.
    return LinkPreview(titles[bool(card.public and seated)], f"{facts} {_atoms().description}")


async def _tournament(hall: Hall, stranger: Stranger, path: dict[str, Any]) -> LinkPreview:
    shown = await hall.tournaments.get(stranger, path["id"])
    plan, players = shown.plan, len(shown.standings)
    if shown.state != "over":
        heading = gettext("Join or watch {name}, an Atoms tournament", name=plan.name)
        if shown.state == "waiting":
            heading = gettext("Join {name}, an Atoms tournament", name=plan.name)
        facts = ngettext(
            "{count} player so far. All you need is a name.",
            "{count} players so far. All you need is a name.",
            players,
        )
        return LinkPreview(heading, f"{describe_terms(plan.terms)}. {facts}")
    won = [shown.names[one.entrant] for one in shown.standings if one.place == 1 and one.points]
    heading = gettext("{name} is over", name=plan.name)
    if plan.public and won:  # Who played in one that is not listed is for those who open its link.
        names = some_of(won, _MOST_NAMED)
        heading = ngettext(
            "{names} won {name}", "{names} won {name}", len(won), names=names, name=plan.name
        )
    facts = ngettext(
        "An Atoms tournament of {count} player. See the standings and the games.",
        "An Atoms tournament of {count} players. See the standings and the games.",
        players,
    )
    return LinkPreview(heading, facts)


async def _puzzle(hall: Hall, stranger: Stranger, _: dict[str, Any]) -> LinkPreview:
    moves = (await hall.puzzles.daily(stranger)).puzzle.win_in
    return _any_puzzle()._replace(
        title=ngettext(
            "Today's Atoms puzzle: win in {count}", "Today's Atoms puzzle: win in {count}", moves
        )
    )


async def _league(hall: Hall, stranger: Stranger, path: dict[str, Any]) -> LinkPreview:
    outline = await hall.recaps.outline(stranger, path["id"])
    heading = gettext("{league}: a Sink'em league", league=outline.league.name)
    return LinkPreview(heading, f"{describe_running(outline)} {_sinkem().description}")


async def _seasons(hall: Hall, stranger: Stranger, path: dict[str, Any]) -> LinkPreview:
    outline = await hall.recaps.outline(stranger, path["id"])
    return LinkPreview(
        gettext("{league}: all seasons", league=outline.league.name),
        gettext("Every season of this Sink'em league, its winners and the all-time standings."),
    )


async def _recap(hall: Hall, stranger: Stranger, path: dict[str, Any]) -> LinkPreview:
    told = await hall.recaps.season(stranger, path["id"], path["number"])
    page, result = recap_page(told, None), told.recap.result
    if not result.winners:
        return LinkPreview(page.title, f"{page.winner}. {page.outcome}")
    winners = [player_label(told.names[one.player], one.level) for one in result.winners]
    heading = ngettext(
        "{names} won season {number} of {league}",
        "{names} shared season {number} of {league}",
        len(winners),
        names=some_of(winners, _MOST_NAMED),
        number=result.season,
        league=told.outline.league.name,
    )
    return LinkPreview(
        heading, f"{page.facts}. " + gettext("See the race, the honours and the replay.")
    )


# By template: how to look a page up, and what to say when a stranger can't be told.
_PREVIEWS: dict[str, tuple[Lookup, Callable[[], LinkPreview]]] = {
    "atoms/table.html": (_table, _atoms),
    "atoms/review.html": (_table, _atoms),
    "atoms/puzzle.html": (_puzzle, _any_puzzle),
    "tournaments/tournament.html": (_tournament, _any_tournament),
    "tournaments/projector.html": (_tournament, _any_tournament),
    "sinkem/league.html": (_league, _sinkem),
    "sinkem/battle.html": (_battle, _any_battle),
    "sinkem/seasons.html": (_seasons, _sinkem),
    "sinkem/season.html": (_recap, _sinkem),
}


def hall_preview(request: Request) -> LinkPreview:
    plate = hall_of(request).settings.nameplate
    if hall_of(request).admission.private:  # The welcome may name somebody.
        return LinkPreview(plate.title, gettext("A private hall for Atoms and Sink'em."))
    come_in = gettext("Come and play Atoms and Sink'em.")
    return LinkPreview(plate.title, plate.welcome or come_in)


async def preview_of(template: str, request: Request) -> LinkPreview:
    if template not in _PREVIEWS or hall_of(request).admission.private:
        return hall_preview(request)
    look_up, otherwise = _PREVIEWS[template]
    stranger = Stranger(address_of(request))
    try:
        async with asyncio.timeout(_PATIENCE):
            return await look_up(hall_of(request), stranger, request.path_params)
    except (Refusal, TimeoutError):
        return otherwise()
    except Exception:
        log.exception("The preview of a link failed.")
        return otherwise()

"""Routes for the lobby's page, who is online, and for whom a player keeps away."""

from typing import Annotated

from fastapi import APIRouter, Query

from atoll.games.atoms.online.terms import Terms
from atoll.hall.actors import Actor
from atoll.hall.ratings.service import Ladder
from atoll.present.lobby import LobbyPage, lobby_page
from atoll.present.new_table import TableForm, table_form
from atoll.present.opponents import OpponentsPage, opponents_page
from atoll.present.people import PersonOffers, person_offers
from atoll.present.terms import offered_terms
from atoll.web.api.caller import InPath, InQuery, TheActor, TheHall, TheViewer
from atoll.web.api.pairing.shapes import OnlineJson, PrivacyJson
from atoll.web.api.shapes import person
from atoll.web.api.tables.encode import terms

router = APIRouter(tags=["Players"])


@router.get("/online")
async def online(hall: TheHall, viewer: TheViewer) -> OnlineJson:
    here = await hall.pairing.here(viewer)
    return {
        "online": [person(one) for one in here.online],
        "count": here.online_count,
        "seeks": [
            {**terms(one.terms), "player": one.player and person(one.player)} for one in here.seeks
        ],
        "seeking": terms(here.seeking) if here.seeking else None,
        "offered": [
            {**terms(one), "name": name, "minutes": one.usual_minutes}
            for name, one in offered_terms()
        ],
    }


@router.get("/online/page")
async def online_page(hall: TheHall, viewer: TheViewer) -> OpponentsPage:
    """What the caller is told and offered about finding an opponent."""
    return opponents_page(await hall.pairing.here(viewer), viewer)


@router.get("/lobby/page")
async def atoms_lobby_page(hall: TheHall, viewer: TheViewer) -> LobbyPage:
    """What the caller is told and offered about tables and bots."""
    ladder = await hall.ratings.ladder(viewer) if isinstance(viewer, Actor) else Ladder([])
    return lobby_page(await hall.pairing.lobby(viewer), viewer, ladder)


@router.get("/table-form")
async def new_table(
    board: Annotated[str, Query(max_length=20)] = "8x8",
    clock: InQuery = None,
    bank: InQuery = None,
    increment: InQuery = None,
) -> TableForm:
    """The choices for a new table, and how long a game on these terms would take."""
    return table_form(Terms(board, clock, bank, increment or 0).checked())


@router.get("/players/{player}/offers")
async def offers(hall: TheHall, viewer: TheViewer, player: InPath) -> PersonOffers:
    """What the caller may do about this player: challenge them, block them, or unblock them."""
    return person_offers(await hall.pairing.relation(viewer, player), viewer)


@router.get("/me/privacy")
async def privacy(hall: TheHall, actor: TheActor) -> PrivacyJson:
    hidden, blocked = await hall.pairing.privacy(actor)
    return {"hidden": hidden, "blocked": [person(one) for one in blocked]}

"""Routes for who is online, and for whom a player keeps away."""

from fastapi import APIRouter

from atoll.present.people import PersonOffers, person_offers
from atoll.present.terms import offered_terms
from atoll.web.api.caller import InPath, TheActor, TheHall, TheViewer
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


@router.get("/players/{player}/offers")
async def offers(hall: TheHall, viewer: TheViewer, player: InPath) -> PersonOffers:
    """What the caller may do about this player: challenge them, block them, or unblock them."""
    return person_offers(await hall.pairing.relation(viewer, player), viewer)


@router.get("/me/privacy")
async def privacy(hall: TheHall, actor: TheActor) -> PrivacyJson:
    hidden, blocked = await hall.pairing.privacy(actor)
    return {"hidden": hidden, "blocked": [person(one) for one in blocked]}

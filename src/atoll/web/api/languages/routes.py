"""Routes that choose a language."""

from fastapi import APIRouter, Request, Response

from atoll.commands.answer import DoneJson
from atoll.commands.fields import Body, Text
from atoll.hall.actors import Actor
from atoll.hall.languages import known_language
from atoll.web.api import caller
from atoll.web.api.caller import InPath, TheActor, TheHall, TheOperator, TheViewer

router = APIRouter(tags=["Languages"])


class NewLanguage(Body):
    language: Text
    """A code, such as `de`."""


@router.put("/language")
async def choose_language(
    request: Request, response: Response, hall: TheHall, viewer: TheViewer, body: NewLanguage
) -> DoneJson:
    """Kept with a player's account, or in a cookie for a stranger."""
    if isinstance(viewer, Actor):
        await hall.languages.choose(viewer, body.language)
    else:
        caller.give_language_cookie(request, response, known_language(body.language).code)
    return {"ok": True}


@router.put("/leagues/{league}/language")
async def set_league_language(
    hall: TheHall, actor: TheActor, league: InPath, body: NewLanguage
) -> DoneJson:
    """For the league's posts and bulletin."""
    await hall.languages.set_for_league(actor, league, body.language)
    return {"ok": True}


@router.put("/operator/language")
async def set_hall_language(hall: TheHall, who: TheOperator, body: NewLanguage) -> DoneJson:
    """For whoever has chosen none, and asks for none that the hall has."""
    await hall.languages.set_default(who, body.language)
    return {"ok": True}

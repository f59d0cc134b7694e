"""Routes for a player's own bot accounts."""

from fastapi import APIRouter

from atoll.commands.answer import DoneJson
from atoll.hall.accounts.bot_accounts import BotToken, OwnBot
from atoll.web.api.bot_accounts.shapes import BotTokenJson, NewBot, OwnBotJson
from atoll.web.api.caller import InPath, TheActor, TheHall

router = APIRouter(tags=["Players"])


@router.get("/me/bots")
async def own_bots(hall: TheHall, actor: TheActor) -> list[OwnBotJson]:
    return [_bot(one) for one in await hall.accounts.bots.of(actor)]


@router.post("/me/bots")
async def new_bot(hall: TheHall, actor: TheActor, body: NewBot) -> BotTokenJson:
    return _token(await hall.accounts.bots.create(actor, body.name))


@router.post("/me/bots/{bot}/token")
async def new_bot_token(hall: TheHall, actor: TheActor, bot: InPath) -> BotTokenJson:
    """It revokes the old one."""
    return _token(await hall.accounts.bots.new_token(actor, bot))


@router.delete("/me/bots/{bot}")
async def delete_bot(hall: TheHall, actor: TheActor, bot: InPath) -> DoneJson:
    """It loses the games that it is playing, and its name is free again."""
    await hall.accounts.bots.delete(actor, bot)
    return {"ok": True}


def _bot(of: OwnBot) -> OwnBotJson:
    return {
        "id": of.id,
        "name": of.name,
        "online": of.online,
        "has_token": of.has_token,
        "token_made": of.token_made,
        "banned": of.banned,
    }


def _token(of: BotToken) -> BotTokenJson:
    return {"bot": _bot(of.bot), "secret": of.secret}

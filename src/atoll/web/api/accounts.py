"""Signing up and in, tokens, profiles and leaderboards."""

import sys
from typing import Annotated

from fastapi import APIRouter, Path, Query, Request, Response

from atoll.games.names import clean_name
from atoll.games.refusal import Refusal
from atoll.hall import accounts, ratings
from atoll.hall.gate import Pass
from atoll.hall.hall import Hall
from atoll.hall.players import WEB
from atoll.store import credentials, results
from atoll.store.players import Player
from atoll.web.api import caller, requests, shapes
from atoll.web.api.caller import Anyone, InPath, Someone, TheHall

router = APIRouter(tags=["Players"])

_LEADERS = 100


@router.get("/session")
async def session(
    request: Request, response: Response, hall: TheHall, player: Anyone
) -> shapes.Session:
    if player and not caller.token_of(request):
        caller.set_cookie(request, response, caller.secret_of(request))
    return {
        "me": await _me(hall, player) if player else None,
        "registration_open": await hall.read(accounts.registration_open),
        "ssh_port": caller.site_of(request).ssh_port,
    }


@router.post("/players")
async def sign_up(
    request: Request, response: Response, hall: TheHall, body: requests.SignUp
) -> shapes.SignedIn:
    address, kind = caller.address_of(request), _kind(body.token)
    given = await hall.gate.sign_up(address, kind, body.name, WEB, body.password)
    return await _let_in(request, response, given, body.token)


@router.post("/session")
async def sign_in(
    request: Request, response: Response, hall: TheHall, body: requests.SignIn
) -> shapes.SignedIn:
    address, kind = caller.address_of(request), _kind(body.token)
    given = await hall.gate.sign_in(address, kind, body.name, body.password)
    return await _let_in(request, response, given, body.token)


@router.post("/session/code")
async def redeem(
    request: Request, response: Response, hall: TheHall, body: requests.Redeem
) -> shapes.SignedIn:
    given = await hall.gate.redeem(caller.address_of(request), "session", body.code)
    return await _let_in(request, response, given, False)


@router.delete("/session")
async def sign_out(
    request: Request, response: Response, hall: TheHall, player: Anyone
) -> shapes.Done:
    if player:
        digests = [credentials.digest(kind, caller.secret_of(request)) for kind in caller.KINDS]
        await hall.write(credentials.remove, player.id, *digests)
    caller.set_cookie(request, response, "")
    return {"ok": True}


@router.put("/me/password")
async def set_password(
    request: Request, hall: TheHall, player: Someone, body: requests.NewPassword
) -> shapes.Me:
    """Replacing one signs out the account's other browsers."""
    secret = caller.secret_of(request)
    return await _me(
        hall, await hall.gate.set_password(player, body.password, body.current, secret)
    )


@router.get("/me/tokens")
async def tokens(hall: TheHall, player: Someone) -> list[shapes.Token]:
    held = await hall.read(credentials.of, player.id, "token")
    return [{"id": one.digest, "label": one.label, "created": one.created} for one in held]


@router.post("/me/tokens")
async def new_token(hall: TheHall, player: Someone, body: requests.NewToken) -> shapes.Secret:
    return {"secret": await hall.gate.new_token(player, clean_name(body.label))}


@router.delete("/me/tokens/{token}")
async def revoke_token(
    hall: TheHall, player: Someone, token: Annotated[str, Path(pattern="^[0-9a-f]{64}$")]
) -> shapes.Done:
    if not await hall.write(credentials.remove, player.id, token):
        raise Refusal("unknown_token", "You have no such token.")
    return {"ok": True}


@router.post("/me/code")
async def new_code(hall: TheHall, player: Someone) -> shapes.Secret:
    """It works once, within ten minutes."""
    return {"secret": await hall.gate.new_code(player)}


@router.get("/players/{player}")
async def profile(
    hall: TheHall,
    viewer: Anyone,
    player: InPath,
    before: Annotated[float | None, Query(allow_inf_nan=False)] = None,
) -> shapes.Profile:
    until = sys.float_info.max if before is None else before
    found = await hall.read(ratings.profile, player, viewer.id if viewer else None, until)
    return {
        "player": {"id": found.player.id, "name": found.player.name},
        "ratings": [_rating(one) for one in found.ratings],
        "history": [_result(one) for one in found.history],
    }


@router.get("/leaderboards/{game}")
async def leaderboard(hall: TheHall, game: shapes.Game) -> list[shapes.Rating]:
    return [_rating(one) for one in await hall.read(results.leaders, game, _LEADERS)]


def _kind(token: bool) -> credentials.Kind:
    return "token" if token else "session"


async def _let_in(
    request: Request, response: Response, given: Pass, token: bool
) -> shapes.SignedIn:
    hall, (player, secret) = caller.hall_of(request), given
    if not token:
        caller.set_cookie(request, response, secret)
    return {"me": await _me(hall, player), "token": secret if token else None}


async def _me(hall: Hall, player: Player) -> shapes.Me:
    guest = await hall.read(accounts.is_guest, player)
    return {"id": player.id, "name": player.name, "guest": guest, "password": player.has_password}


def _rating(one: results.Rating) -> shapes.Rating:
    return {
        "player": {"id": one.player, "name": one.name},
        "game": one.game,
        "rating": one.rating,
        "games": one.games,
        "wins": one.wins,
    }


def _result(past: ratings.Past) -> shapes.Result:
    result = past.result
    return {
        "game": "atoms" if result.table_id else "sinkem",
        "at": result.at,
        "table": result.table_id if past.linked else None,
        "league": result.league_id if past.linked else None,
        "season": result.season,
        "title": past.title,
        "place": result.place,
        "players": result.players,
        "rating": result.rating,
    }

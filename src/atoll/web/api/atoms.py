"""Looking at Atoms tables."""

from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse

from atoll.bots.atoms.coach import turning_points
from atoll.games.atoms.record import format_record, parse_record
from atoll.hall.room import Update
from atoll.web.api import atoms_views, requests, shapes
from atoll.web.api.caller import COSTLY, Anyone, Someone, TheHall, payer

router = APIRouter(tags=["Atoms"])


@router.get("/lobby")
async def lobby(hall: TheHall, player: Anyone) -> shapes.Lobby:
    waiting, playing, mine = (
        [atoms_views.card(*listing) for listing in part] for part in await hall.tables.lobby(player)
    )
    return {"waiting": waiting, "playing": playing, "mine": mine}


@router.get("/tables/{table}")
async def table(hall: TheHall, table: str) -> shapes.Table:
    async with hall.tables.room(table) as room:
        return atoms_views.table(Update(room.table, room.labels))


@router.get("/tables/{table}/replay", dependencies=COSTLY)
async def replay(hall: TheHall, table: str) -> shapes.Replay:
    async with hall.tables.room(table) as room:
        return await hall.run(atoms_views.replay, await room.history())


@router.get(
    "/tables/{table}/record", dependencies=COSTLY, responses={200: {"content": {"text/plain": {}}}}
)
async def record(hall: TheHall, table: str) -> PlainTextResponse:
    async with hall.tables.room(table) as room:
        saving = {"Content-Disposition": f'attachment; filename="atoms-{room.id}.txt"'}
        return PlainTextResponse(format_record(await room.history()), headers=saving)


@router.get("/tables/{table}/review")
async def review(
    request: Request, hall: TheHall, player: Anyone, table: str
) -> list[shapes.Comment]:
    hall.limits.thinking.take(payer(request, player))
    async with hall.tables.room(table) as room:
        comments = await hall.engines.review(room.table.card, await room.history())
    turns = turning_points(comments)
    return [
        {
            "number": comment.number,
            "seat": comment.seat,
            "played": atoms_views.square(comment.played),
            "best": atoms_views.square(comment.best),
            "before": list(comment.before),
            "after": list(comment.after),
            "turning_point": comment in turns,
        }
        for comment in comments
    ]


@router.get("/tables/{table}/hint")
async def hint(hall: TheHall, player: Someone, table: str) -> shapes.Hint:
    hall.limits.thinking.take(player.id)
    async with hall.tables.room(table) as room:
        return {"square": str(await hall.engines.hint(room.table.card, room.table.game, player.id))}


@router.post("/atoms/replay", dependencies=COSTLY)
async def replay_record(hall: TheHall, body: requests.Record) -> shapes.Replay:
    """Play a record through. Nothing is stored."""
    return await hall.run(lambda: atoms_views.replay(parse_record(body.record)))

"""Carrying out commands, which come by POST or over the socket."""

import time
from contextlib import suppress
from random import SystemRandom

from fastapi import APIRouter
from msgspec.structs import replace

from atoll.games.atoms.board import Size
from atoll.games.atoms.online.events import Seat
from atoll.games.refusal import Refusal
from atoll.games.sinkem.options import Options
from atoll.games.square import Square
from atoll.hall.hall import Hall
from atoll.hall.league import AlreadyDone
from atoll.hall.visit import Visit
from atoll.store import leagues, tables
from atoll.store.players import Player
from atoll.web.api import requests as r
from atoll.web.api import sinkem_views
from atoll.web.api.caller import Someone, TheHall
from atoll.web.api.shapes import Done
from atoll.web.api.sinkem import fleet_of
from atoll.web.metrics import timing

router = APIRouter(tags=["Commands"])


@router.post("/commands")
async def command(hall: TheHall, player: Someone, body: r.Command) -> Done:
    return await carry_out(hall, player, body)


async def carry_out(hall: Hall, player: Player, asked: r.AnyCommand) -> Done:
    began = time.perf_counter()
    done: Done = {}
    if asked.do == "place" or isinstance(asked, r.TableCommand):
        done = await _at_table(hall, player, asked)
    elif isinstance(asked, r.Say):
        await hall.chat.say(player, await _place(hall, player, asked), asked.text, asked.id)
    else:
        receipt = f"{player.id}:{asked.do}:{getattr(asked, 'league', '')}:{asked.id}"
        with suppress(AlreadyDone):
            if isinstance(asked, r.PlayerCommand):
                done = await _in_league(hall, player, asked, receipt)
            else:
                await hall.ration(hall.limits.hosting, player.id, receipt)
                done = await hall.run(_as_host, hall, player, asked, receipt)
    timing(asked.do).observe(time.perf_counter() - began)
    return {"ok": True, **done}


async def _at_table(hall: Hall, player: Player, asked: r.TableCommand) -> Done:
    at, id = hall.tables, asked.id
    match asked:
        case r.Place():
            n = await at.place(player, asked.table, Square.parse(asked.square), asked.moves, id)
        case r.CreateTable(clock=clock, public=public, opening=opening):
            people = {"me": Seat(player.id), "open": None}
            seats = tuple(people[s] if isinstance(s, str) else Seat(None, s) for s in asked.seats)
            size = Size.parse(asked.board)
            return {"table": await at.create(player, seats, size, clock, public, opening, id)}
        case r.Rematch():
            return {"table": await at.rematch(player, asked.table)}
        case r.Sit():
            n = await at.sit(player, asked.table, asked.seat, id)
        case r.Stand():
            n = await at.stand(player, asked.table, id)
        case r.SetSeat():
            n = await at.set_seat(player, asked.table, asked.seat, asked.level, id)
        case r.Start():
            n = await at.start(player, asked.table, id)
        case r.Resign():
            n = await at.resign(player, asked.table, id)
    return {"n": n}


async def _in_league(hall: Hall, player: Player, asked: r.PlayerCommand, receipt: str) -> Done:
    harbour = hall.harbour

    def visit(league: int) -> Visit:
        return Visit(harbour.enter(league, player).league, player)

    match asked:
        case r.Fire(league=league, target=target):
            square = Square.parse(asked.square)
            firing = await hall.run(lambda: visit(league).fire(target, square, receipt))
            (shot,) = sinkem_views.numbered([firing.shot], firing.number)
            return {"shot": shot, "shots_left": firing.shots_left}
        case r.Join(league=league):
            fleet = fleet_of(asked)
            await hall.run(lambda: visit(league).join(fleet, receipt))
        case r.MarkRead(league=league, season=season, shots=shots):
            await hall.run(lambda: visit(league).mark_read(leagues.Bookmark(season, shots)))
        case r.AcceptInvitation():
            await hall.run(harbour.accept, player, asked.league, asked.code)
        case r.CreateLeague():
            await hall.ration(hall.limits.leagues, player.id, receipt)
            options = _changed(Options(), asked.options)
            try:
                return {
                    "league": await hall.run(harbour.found, player, asked.name, options, receipt)
                }
            except Refusal:
                hall.limits.leagues.give_back(player.id)
                raise
        case r.OpenPractice():
            await hall.ration(hall.limits.hosting, player.id, receipt)
            practice = await hall.run(harbour.practice, player, asked.level)
            if asked.afresh:
                with suppress(AlreadyDone):
                    await hall.run(practice.start_afresh, receipt)
            return {"league": practice.league.id}
        case r.EndDay():
            practice = await hall.run(harbour.practice_in, player, asked.league)
            await hall.captains(practice.end_day, SystemRandom(), receipt)
    return {}


def _as_host(hall: Hall, player: Player, asked: r.HostCommand, receipt: str) -> Done:
    harbour = hall.harbour
    host = harbour.host(player, asked.league, receipt)
    match asked:
        case r.Run(do="new_invitation"):
            harbour.new_invitation(player, asked.league, receipt)
        case r.Run():
            {"pause": host.pause, "resume": host.resume, "end_season": host.end}[asked.do]()
        case r.Change(options=options):
            host.change(lambda old: _changed(old, options))
        case r.AddBot():
            host.add_bots(asked.level)
        case r.RemoveFleet():
            host.remove_captain(asked.player, asked.void_points)
        case r.RemoveMessage():
            harbour.remove_message(player, asked.league, asked.message)
        case r.Recover():
            return {"secret": harbour.recover(player, asked.league, asked.player, receipt)}
    return {}


async def _place(hall: Hall, player: Player, asked: r.Say) -> str:
    if asked.table is not None and asked.league is None:
        async with hall.tables.room(asked.table):
            return tables.topic(asked.table)
    if asked.league is not None and asked.table is None:
        await hall.run(hall.harbour.enter, asked.league, player)
        return leagues.topic(asked.league)
    raise Refusal("bad_request", "Give either 'table' or 'league'.")


def _changed(options: Options, changes: r.NewOptions) -> Options:
    return replace(options, **changes.model_dump(exclude_unset=True))

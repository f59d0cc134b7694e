"""Commands, which come by POST or over the socket."""

import time
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from atoll.commands import dispatch
from atoll.commands.answer import DoneJson
from atoll.commands.dispatch import AnyCommand
from atoll.hall.actors import Actor
from atoll.hall.hall import Hall
from atoll.web.api.caller import TheActor, TheHall
from atoll.web.metrics import timing

router = APIRouter(tags=["Commands"])


@router.post("/commands")
async def command(
    hall: TheHall, actor: TheActor, body: Annotated[AnyCommand, Field(discriminator="do")]
) -> DoneJson:
    return await carry_out(hall, actor, body)


async def carry_out(hall: Hall, actor: Actor, asked: AnyCommand) -> DoneJson:
    began = time.perf_counter()
    done = await dispatch.carry_out(hall, actor, asked)
    timing(asked.do).observe(time.perf_counter() - began)
    return done

"""Hands each command to its feature."""

from collections.abc import Awaitable, Callable, Mapping
from functools import cache
from typing import Annotated, Any, get_args

from pydantic import Field, TypeAdapter

from atoll.commands import (
    battles,
    chat,
    league_organising,
    leagues,
    moderation,
    operating,
    pairing,
    tables,
    tournaments,
)
from atoll.commands.answer import DoneJson
from atoll.hall.actors import Actor
from atoll.hall.hall import Hall

AnyCommand = (
    tables.AnyTableCommand
    | chat.ChatCommand
    | leagues.PlayerCommand
    | battles.BattleCommand
    | league_organising.OrganiserCommand
    | moderation.ModerationCommand
    | operating.OperatingCommand
    | pairing.PairingCommand
    | tournaments.TournamentRequest
)

_FEATURES: dict[Any, Callable[[Hall, Actor, Any], Awaitable[DoneJson]]] = {
    tables.AnyTableCommand: tables.carry_out,
    chat.ChatCommand: chat.carry_out,
    battles.BattleCommand: battles.carry_out,
    leagues.PlayerCommand: leagues.carry_out,
    league_organising.OrganiserCommand: league_organising.carry_out,
    moderation.ModerationCommand: moderation.carry_out,
    operating.OperatingCommand: operating.carry_out,
    pairing.PairingCommand: pairing.carry_out,
    tournaments.TournamentRequest: tournaments.carry_out,
}
_BY_KIND = {kind: run for kinds, run in _FEATURES.items() for kind in get_args(kinds)}


async def carry_out(hall: Hall, actor: Actor, asked: AnyCommand) -> DoneJson:
    return {"ok": True, **await _BY_KIND[type(asked)](hall, actor, asked)}


def parse(command: Mapping[str, object]) -> AnyCommand:
    return _parser().validate_python(command)


@cache
def _parser() -> TypeAdapter[AnyCommand]:
    return TypeAdapter(Annotated[AnyCommand, Field(discriminator="do")])

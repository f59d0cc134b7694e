"""Commands about Sink'em battles. Inviting, joining and firing are an invite-only league's."""

from typing import Literal

from atoll.commands.answer import DoneJson
from atoll.commands.fields import Identified, Number, Text
from atoll.commands.leagues import InSeason
from atoll.games.sinkem.options import ROUND_SECONDS
from atoll.hall.actors import Actor
from atoll.hall.hall import Hall


class CreateBattle(Identified):
    """Answers with `league`. The caller is its host."""

    do: Literal["create_battle"]
    seconds: Number = ROUND_SECONDS
    """The longest that a round lasts."""


class ChallengeBattle(Identified):
    """Answers with `league`. The other accepts with `join`, and declines with `leave_battle`."""

    do: Literal["challenge_battle"]
    player: Number | Text
    """An id, or a name."""
    seconds: Number = ROUND_SECONDS


class SeekBattle(Identified):
    """Answers with `league`: a battle for two, which starts once both have joined it."""

    do: Literal["seek_battle"]


class InBattle(InSeason):
    """`leave_battle` declines a battle, frees a place in it, or once it has begun, gives it up."""

    do: Literal["start_battle", "leave_battle"]


BattleCommand = CreateBattle | ChallengeBattle | SeekBattle | InBattle


async def carry_out(hall: Hall, actor: Actor, asked: BattleCommand) -> DoneJson:
    battles = hall.leagues.battles
    match asked:
        case CreateBattle():
            league = await battles.create(actor, asked.seconds, asked.id)
        case ChallengeBattle(player=who):
            other = (await hall.pairing.find(actor, who)).id if isinstance(who, str) else who
            league = await battles.challenge(actor, other, asked.seconds, asked.id)
        case SeekBattle():
            league = await battles.seek(actor, asked.id)
        case InBattle():
            do = battles.start if asked.do == "start_battle" else battles.leave
            await do(actor, asked.league, asked.id, asked.season)
            return {}
    return {"league": league, "battle": True}

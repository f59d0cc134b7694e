"""Commands about chat and walls."""

from typing import Literal

from atoll.commands.answer import DoneJson
from atoll.commands.fields import Identified, Number, Text, Word
from atoll.commands.leagues import InLeague
from atoll.games.refusal import Refusal
from atoll.hall.actors import Actor
from atoll.hall.chat.service import ChatPlace, TableChat, Wall
from atoll.hall.hall import Hall
from atoll.language import gettext


class Say(Identified):
    """In a table's chat, or on a league's wall."""

    do: Literal["say"]
    table: Word | None = None
    league: Number | None = None
    text: Text


class RemoveMessage(InLeague):
    do: Literal["remove_message"]
    message: Number


ChatCommand = Say | RemoveMessage


async def carry_out(hall: Hall, actor: Actor, asked: ChatCommand) -> DoneJson:
    if isinstance(asked, RemoveMessage):
        await hall.chat.remove_from_wall(actor, asked.league, asked.message)
    else:
        await hall.chat.say(actor, _place(asked), asked.text, asked.id)
    return {}


def _place(asked: Say) -> ChatPlace:
    if asked.table is not None and asked.league is None:
        return TableChat(asked.table)
    if asked.league is not None and asked.table is None:
        return Wall(asked.league)
    raise Refusal("bad_request", gettext("Give either 'table' or 'league'."))

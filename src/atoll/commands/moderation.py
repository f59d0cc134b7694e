"""Reports, and the commands of moderators and operators about players and messages."""

from functools import partial
from typing import Literal

from atoll.commands.answer import DoneJson
from atoll.commands.fields import Identified, Number, Text
from atoll.hall.actors import Actor, Moderator, Role
from atoll.hall.hall import Hall


class Report(Identified):
    """Anybody may `report` a player's message, or with none their name. Moderators dismiss."""

    do: Literal["report", "dismiss_report"]
    player: Number
    message: Number | None = None


class Moderate(Identified):
    """For moderators. `let_back_in` answers with a recovery link's `secret`."""

    do: Literal["mute", "unmute", "unban", "let_back_in"]
    player: Number


class Ban(Identified):
    do: Literal["ban"]
    player: Number
    purge: bool = False
    """Also remove all their messages."""


class Rename(Identified):
    do: Literal["rename"]
    player: Number
    name: Text


class DeleteMessage(Identified):
    """For moderators, at any table and on any wall."""

    do: Literal["delete_message"]
    message: Number


class GiveRole(Identified):
    """For operators. Making another operator needs the caller's own `password`."""

    do: Literal["give_role"]
    player: Number
    role: Role
    password: Text | None = None


class ResetAccount(Identified):
    """For operators. The answer's `secret` is the new password, or a recovery link's code."""

    do: Literal["reset_password", "hand_over"]
    player: Number


class DeletePlayer(Identified):
    """For operators. It can't be undone."""

    do: Literal["delete_player"]
    player: Number


class AddPlayer(Identified):
    """For operators. The answer's `secret` is a recovery link's code."""

    do: Literal["add_player"]
    name: Text


ModerationCommand = (
    Report
    | Moderate
    | Ban
    | Rename
    | DeleteMessage
    | GiveRole
    | ResetAccount
    | DeletePlayer
    | AddPlayer
)


async def carry_out(hall: Hall, actor: Actor, asked: ModerationCommand) -> DoneJson:
    """One that answers with a secret gives a new one if it is sent again."""
    admin = hall.accounts.admin
    match asked:
        case Report(do="report"):
            await hall.moderation.reports.report(actor, asked.player, asked.message)
        case Moderate(do="let_back_in"):
            if isinstance(who := await hall.roles.staff(actor), Moderator):
                return {"secret": (await hall.moderation.let_back_in(who, asked.player)).secret}
            return {"secret": (await admin.recover(who, asked.player)).secret}
        case AddPlayer():
            added = await admin.add(await hall.roles.operator(actor), asked.name)
            return {"secret": added.secret}
        case ResetAccount():
            reset = admin.hand_over if asked.do == "hand_over" else admin.reset_password
            return {"secret": (await reset(await hall.roles.operator(actor), asked.player)).secret}
        case _:
            told = asked.model_dump_json(exclude={"password"})
            await hall.roles.once(actor, asked.id, told, partial(_act, hall, actor, asked))
    return {}


async def _act(hall: Hall, actor: Actor, asked: ModerationCommand) -> None:
    admin, moderation, roles = hall.accounts.admin, hall.moderation, hall.roles
    match asked:
        case DeletePlayer():
            await hall.personal_data.delete_for(await roles.operator(actor), asked.player)
        case GiveRole():
            await roles.give(await roles.operator(actor), asked.player, asked.role, asked.password)
        case Report():
            await moderation.reports.dismiss(await roles.staff(actor), asked.player, asked.message)
        case Moderate(do="unban"):
            await admin.unban(await roles.staff(actor), asked.player)
        case Moderate():
            await moderation.mute(await roles.staff(actor), asked.player, asked.do == "mute")
        case Ban():
            await admin.ban(await roles.staff(actor), asked.player, asked.purge)
        case Rename():
            await admin.rename(await roles.staff(actor), asked.player, asked.name)
        case DeleteMessage():
            await hall.chat.remove(await roles.staff(actor), asked.message)

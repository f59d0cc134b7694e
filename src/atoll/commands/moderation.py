"""Reports, and the commands of moderators and operators about players and messages."""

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
    admin, moderation = hall.accounts.admin, hall.moderation
    if isinstance(asked, Report) and asked.do == "report":
        await moderation.reports.report(actor, asked.player, asked.message)
        return {}
    if isinstance(asked, DeletePlayer):
        await hall.personal_data.delete_for(await hall.roles.operator(actor), asked.player)
        return {}
    if isinstance(asked, GiveRole | ResetAccount | AddPlayer):
        return await _as_operator(hall, actor, asked)
    who = await hall.roles.staff(actor)
    match asked:
        case Report():
            await moderation.reports.dismiss(who, asked.player, asked.message)
        case Moderate(do="let_back_in"):
            if isinstance(who, Moderator):
                return {"secret": (await moderation.let_back_in(who, asked.player)).secret}
            return {"secret": (await admin.recover(who, asked.player)).secret}
        case Moderate(do="unban"):
            await admin.unban(who, asked.player)
        case Moderate():
            await moderation.mute(who, asked.player, asked.do == "mute")
        case Ban():
            await admin.ban(who, asked.player, asked.purge)
        case Rename():
            await admin.rename(who, asked.player, asked.name)
        case DeleteMessage():
            await hall.chat.remove(who, asked.message)
    return {}


async def _as_operator(
    hall: Hall, actor: Actor, asked: GiveRole | ResetAccount | AddPlayer
) -> DoneJson:
    who, admin = await hall.roles.operator(actor), hall.accounts.admin
    if isinstance(asked, GiveRole):
        await hall.roles.give(who, asked.player, asked.role, asked.password)
        return {}
    if isinstance(asked, AddPlayer):
        return {"secret": (await admin.add(who, asked.name)).secret}
    reset = admin.hand_over if asked.do == "hand_over" else admin.reset_password
    return {"secret": (await reset(who, asked.player)).secret}

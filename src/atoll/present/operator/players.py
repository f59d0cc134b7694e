"""Players, messages and reports, and what an operator or a moderator is offered about each."""

from dataclasses import dataclass, replace

from atoll.hall.actors import Operator, Role, Staff
from atoll.hall.chat.service import Message
from atoll.hall.moderation.service import ManagedPlayer, WaitingReport
from atoll.language import gettext, ngettext
from atoll.present.accounts.personal_data import delete_action, export_action
from atoll.present.parts import Action, Question, offered
from atoll.present.some_of import some_of

_MOST_NAMED = 3


@dataclass(frozen=True, slots=True)
class ManagedRow:
    id: int
    name: str
    facts: str
    actions: tuple[Action, ...]
    """A `rename` lacks its `name`, and making an operator the caller's `password`."""


@dataclass(frozen=True, slots=True)
class ManagedPlayers:
    players: list[ManagedRow]
    notice: str
    may_add: bool


@dataclass(frozen=True, slots=True)
class ModeratedRow:
    """A message, or a report."""

    key: str
    at: float
    name: str
    text: str
    """Empty for a report of the name."""
    note: str
    actions: tuple[Action, ...]


def players_page(found: list[ManagedPlayer], total: int, who: Staff) -> ManagedPlayers:
    notice = "" if found else gettext("Nobody has such a name.")
    if more := total - len(found):
        notice = ngettext(
            "Search to find {count} more player.", "Search to find {count} more players.", more
        )
    rows = [
        ManagedRow(one.player.id, one.player.name, _facts(one), _actions(one, who)) for one in found
    ]
    return ManagedPlayers(rows, notice, isinstance(who, Operator))


def message_row(message: Message, author: ManagedPlayer) -> ModeratedRow:
    actions = () if author.no_moderating else offered(_remove(message), _mute(author), _ban(author))
    return ModeratedRow(str(message.id), message.at, author.player.name, message.text, "", actions)


def report_row(report: WaitingReport) -> ModeratedRow:
    about, message = report.about, report.message
    names = some_of(report.reporters, _MOST_NAMED)
    command = {"do": "dismiss_report", "player": about.player.id, "message": message and message.id}
    label = gettext("Dismiss")
    detail = gettext("Nothing changes, and the same players can't report it again.")
    question = Question(gettext("Dismiss the report?"), detail, label)
    dismiss = Action("dismiss", label, command, question=question)
    if message:
        note = gettext("Message reported by {names}", names=names)
        actions = offered(_remove(message), _mute(about), _ban(about), dismiss)
    else:
        note = gettext("Name reported by {names}", names=names)
        actions = offered(_rename(about), _ban(about), dismiss)
    key, text = f"{about.player.id} {message and message.id}", message.text if message else ""
    return ModeratedRow(key, report.at, about.player.name, text, note, actions)


def role_label(role: Role) -> str:
    return {
        "player": gettext("Player"),
        "moderator": gettext("Moderator"),
        "operator": gettext("Operator"),
    }[role]


def _facts(one: ManagedPlayer) -> str:
    facts = (
        one.role != "player" and role_label(one.role),
        one.guest and gettext("Guest"),
        one.player.owner and gettext("Bot"),
        one.is_local and gettext("At the hall's computer"),
        one.muted and gettext("Muted"),
        one.player.banned and gettext("Banned"),
    )
    return " · ".join(fact for fact in facts if isinstance(fact, str))


def _actions(one: ManagedPlayer, who: Staff) -> tuple[Action, ...]:
    if one.no_moderating:
        return ()
    may_recover = not (one.no_recovering or one.player.owner or one.player.banned)
    is_operator = isinstance(who, Operator)
    return offered(
        _rename(one),
        _mute(one),
        may_recover and _let_back_in(one, is_operator),
        may_recover and is_operator and _reset_password(one),
        _change_role(one),
        _ban(one),
        is_operator and export_action(),
        is_operator and _delete(one),
    )


def _delete(one: ManagedPlayer) -> Action:
    delete = delete_action(one.player.name, one.no_deleting)
    return replace(delete, command=_command(one, "delete_player"))


def _command(one: ManagedPlayer, do: str, **fields: object) -> dict[str, object]:
    return {"do": do, "player": one.player.id, **fields}


def _rename(one: ManagedPlayer) -> Action:
    return Action("rename", gettext("Rename"), _command(one, "rename"))


def _mute(one: ManagedPlayer) -> Action:
    name = one.player.name
    if one.muted:
        done = gettext("{name} can chat again.", name=name)
        return Action("unmute", gettext("Unmute"), _command(one, "unmute"), done=done)
    done = gettext("{name} can play, but not chat.", name=name)
    return Action("mute", gettext("Mute"), _command(one, "mute"), done=done)


def _ban(one: ManagedPlayer) -> Action | None:
    name = one.player.name
    if one.no_banning:
        return None
    if one.player.banned:
        done = gettext("{name} may play again.", name=name)
        return Action("unban", gettext("Lift the ban"), _command(one, "unban"), done=done)
    done, label = gettext("{name} is banned.", name=name), gettext("Ban")
    purge = gettext("Ban, and remove all their messages")
    choices = (
        Action("keep_messages", label, _command(one, "ban"), done=done, tone="danger"),
        Action("purge", purge, _command(one, "ban", purge=True), done=done, tone="danger"),
    )
    detail = gettext(
        "They and their bots are shut out, and lose the games that they are playing. Lifting the"
        " ban brings back neither games nor messages."
    )
    question = Question(gettext("Ban {name}?", name=name), detail)
    return Action("ban", label, choices=choices, question=question, tone="danger")


def _let_back_in(one: ManagedPlayer, by_operator: bool) -> Action:
    detail = (
        gettext("Whoever opens the link is signed in as them, and their other browsers are not.")
        if by_operator
        else gettext(
            "Whoever opens the link is signed in as them, but is not shown the ships that they have"
            " hidden."
        )
    )
    title = gettext("Let {name} back in?", name=one.player.name)
    do = "hand_over" if one.is_local else "let_back_in"
    if one.is_local:
        detail = gettext("They become an account, and their name alone no longer lets anybody in.")
    question = Question(title, detail, gettext("Make the link"))
    return Action("let_back_in", gettext("Let back in"), _command(one, do), question=question)


def _reset_password(one: ManagedPlayer) -> Action:
    label = gettext("Reset password")
    question = Question(
        gettext("Give {name} a new password?", name=one.player.name),
        gettext("Their old password, sign-ins, tokens and SSH keys stop working."),
        label,
    )
    return Action("reset_password", label, _command(one, "reset_password"), question=question)


def _change_role(one: ManagedPlayer) -> Action | None:
    refusals = {role: why for role, why in one.no_role.items() if role != one.role}
    if not refusals or (one.player.banned and one.role == "player"):
        return None
    choices = tuple(
        Action(
            role,
            role_label(role),
            _command(one, "give_role", role=role),
            unavailable=str(why or ""),
        )
        for role, why in refusals.items()
    )
    what_each_does = gettext(
        "A moderator can rename, mute and ban players, remove messages and let guests back in. An"
        " operator can do everything, and can see everybody's ships."
    )
    obstacle = next((choice.unavailable for choice in choices if choice.unavailable), "")
    question = Question(
        gettext("Which role for {name}?", name=one.player.name),
        f"{what_each_does} {obstacle}".strip(),
    )
    action = Action("role", gettext("Change role"), choices=choices, question=question)
    return replace(action, unavailable=obstacle) if all(refusals.values()) else action


def _remove(message: Message) -> Action:
    label = gettext("Remove")
    title = gettext("Remove the message from {name}?", name=message.name)
    return Action(
        "remove",
        label,
        {"do": "delete_message", "message": message.id},
        question=Question(title, message.text, label),
        done=gettext("The message was removed."),
        tone="danger",
    )

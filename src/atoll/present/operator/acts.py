"""The record of acts, in words. Who did it and when are shown beside each sentence."""

from dataclasses import dataclass

from atoll.hall.moderation.service import RecordedAct
from atoll.language import gettext


@dataclass(frozen=True, slots=True)
class ActRow:
    id: int
    at: float
    by: str
    text: str


def describe_act(kind: str, name: str, detail: str) -> str:
    """`name` is the present name of whom it was done to."""
    return _sentences(name, detail or "…").get(kind, kind)


def _sentences(name: str, detail: str) -> dict[str, str]:
    return {
        # Roles.
        "claimed": gettext("{name} became an operator by the one-time link.", name=name),
        "made_operator": gettext("Made {name} an operator.", name=name),
        "made_moderator": gettext("Made {name} a moderator.", name=name),
        "made_player": gettext("Took away the role of {name}.", name=name),
        # Players and what they say.
        "added": gettext("Made an account for {name}.", name=name),
        "recovered": gettext("Made a recovery link for {name}.", name=name),
        "handed_over": gettext("Turned {name} into an account.", name=name),
        "reset_password": gettext("Reset the password of {name}.", name=name),
        "relinked": gettext("Linked a BBS caller to {name}.", name=name),
        "renamed": gettext("Renamed {name}, who was “{old}”.", name=name, old=detail),
        "gave_way": gettext(
            "A newcomer took “{old}”, which {name} wasn't using.", name=name, old=detail
        ),
        "muted": gettext("Muted {name}.", name=name),
        "unmuted": gettext("Unmuted {name}.", name=name),
        "banned": gettext("Banned {name}.", name=name),
        "purged": gettext("Banned {name}, and removed all their messages.", name=name),
        "unbanned": gettext("Lifted the ban on {name}.", name=name),
        "removed_message": gettext("Removed a message from {name}.", name=name),
        "removed_notice": gettext("Removed a notice from the hall."),
        "dismissed": gettext("Dismissed a report about {name}.", name=name),
        # Leagues and tournaments.
        "created_league": gettext("Created the league {league}.", league=detail),
        "changed_league": gettext("Changed the options of {league}.", league=detail),
        "paused_league": gettext("Paused {league}.", league=detail),
        "resumed_league": gettext("Resumed {league}.", league=detail),
        "ended_season": gettext("Ended the season of {league}.", league=detail),
        "added_bots": gettext("Added bots to {league}.", league=detail),
        "invited": gettext("Invited {name} to {league}.", name=name, league=detail),
        "removed_fleet": gettext("Removed {name} from {league}.", name=name, league=detail),
        "set_organiser": gettext("Handed {league} to {name}.", name=name, league=detail),
        "set_webhook": gettext("Connected {league} to a channel.", league=detail),
        "removed_webhook": gettext("Disconnected {league} from its channel.", league=detail),
        "fixed_clock": gettext("Put {league} back on today's date.", league=detail),
        "removed_league": gettext("Removed the league {league}.", league=detail),
        "ended_tournament": gettext("Ended the tournament {tournament}.", tournament=detail),
        "removed_tournament": gettext("Removed the tournament {tournament}.", tournament=detail),
        # Who may come in.
        "registration_open": gettext("Opened the hall to all."),
        "registration_invite": gettext("Made the hall private, by invitation."),
        "registration_closed": gettext("Closed the hall to newcomers."),
        "new_invitation": gettext("Replaced the hall's invitation."),
        # Classes.
        "chat_on": gettext("Turned chat on."),
        "chat_off": gettext("Turned chat off."),
        "free_names_on": gettext("Let newcomers choose their names."),
        "free_names_off": gettext("Had the hall give newcomers their names."),
        "answered_request": gettext("Let {name} back in, at their request.", name=name),
        # Company login and backups.
        "company_only": gettext("Made company login the only way in."),
        "company_optional": gettext("Allowed other ways in than company login."),
        "backup_taken": gettext("Took a backup."),
        "restored": gettext("Restored a backup."),
        # A person's data.
        "exported": gettext("Exported the data of {name}.", name=name),
        "deleted": gettext("Deleted an account, which is now {name}.", name=name),
        # The hall.
        "set_language": gettext("Changed the language of the hall or of a league."),
        "named_hall": gettext("Changed the hall's name or welcome."),
        "set_ntfy": gettext("Changed the ntfy server."),
        "backup_downloaded": gettext("Downloaded a backup."),
    }


def act_row(act: RecordedAct) -> ActRow:
    gone = gettext("a player")
    by = gettext("The hall's computer") if act.by_shell else act.by or gone
    if act.kind == "claimed":
        by = act.name or gone
    return ActRow(act.id, act.at, by, describe_act(act.kind, act.name or gone, act.detail))

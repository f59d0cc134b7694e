"""The record of acts, in words. Who did it and when are shown beside each sentence."""

from atoll.language import gettext


def describe_act(kind: str, name: str, detail: str) -> str:
    """`name` is the present name of whom it was done to."""
    return _sentences(name, detail).get(kind, kind)


def _sentences(name: str, detail: str) -> dict[str, str]:
    return {
        # Roles.
        "claimed": gettext("{name} became an operator by the one-time link.", name=name),
        "made_operator": gettext("Made {name} an operator.", name=name),
        "made_moderator": gettext("Made {name} a moderator.", name=name),
        "made_player": gettext("Took away the role of {name}.", name=name),
        # Who may come in.
        "registration_open": gettext("Opened the hall to all."),
        "registration_invite": gettext("Made the hall private, by invitation."),
        "registration_closed": gettext("Closed the hall to newcomers."),
        "new_invitation": gettext("Replaced the hall's invitation."),
        # Classes.
        # Company login and backups.
        # A person's data.
        # The hall.
    }

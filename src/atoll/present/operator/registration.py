"""Who may come in, as the operator is told it and offered it."""

from dataclasses import dataclass

from atoll.hall.admission.service import HallEntrance, Registration
from atoll.language import gettext
from atoll.present.parts import Action, Question


@dataclass(frozen=True, slots=True)
class RegistrationChoice:
    registration: Registration
    title: str
    meaning: str
    choose: Action | None
    """None for the one that holds now."""


def registration_choices(entrance: HallEntrance) -> list[RegistrationChoice]:
    told: dict[Registration, tuple[str, str]] = {
        "open": (
            gettext("Open to all"),
            gettext("Anybody who finds the hall can see its players and games, and join."),
        ),
        "invite": (
            gettext("By invitation"),
            gettext(
                "Strangers see only the hall's name. Your link, or an organiser's, lets them in."
            ),
        ),
        "closed": (
            gettext("Closed to newcomers"),
            gettext("Strangers see only the hall's name. No link lets them in."),
        ),
    }
    ending = gettext("Every invitation to the hall stops working.") if entrance.invitation else ""
    return [
        RegistrationChoice(
            one,
            title,
            meaning,
            None
            if one == entrance.registration
            else Action(
                one,
                gettext("Choose"),
                question=Question(title, f"{meaning} {ending}".strip(), gettext("Choose")),
                full_label=gettext("Choose: {choice}", choice=title),
            ),
        )
        for one, (title, meaning) in told.items()
    ]


def replace_invitation_action() -> Action:
    detail = gettext(
        "The old link stops working, and so do organisers' and projectors' links."
        " Those who are in stay in."
    )
    return Action(
        "new_invitation",
        gettext("Make a new link"),
        question=Question(gettext("Make a new invitation?"), detail, gettext("Make it")),
        done=gettext("The old link no longer works."),
    )

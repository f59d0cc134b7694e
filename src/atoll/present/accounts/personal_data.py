"""Exporting and deleting a person's data, as they or the operator are offered it."""

from dataclasses import dataclass

from atoll.games.refusal import Refusal
from atoll.language import gettext
from atoll.present.parts import Action, Question


@dataclass(frozen=True, slots=True)
class PersonalDataPart:
    title: str
    about: str
    export: Action
    delete: Action


def personal_data_part(name: str, no_deleting: Refusal | None) -> PersonalDataPart:
    return PersonalDataPart(
        gettext("Your data"),
        gettext("Take a copy of all that this hall holds about you, or have it forget you."),
        export_action(),
        delete_action(name, no_deleting),
    )


def export_action() -> Action:
    return Action("export", gettext("Export data"), key="e")


def delete_action(name: str, refusal: Refusal | None) -> Action:
    detail = gettext(
        "The name, messages, sign-ins and bots go, and so do the names of leagues and tournaments"
        " that this account founded. Unfinished games are given up. Finished games stay, under no"
        " name. This can't be undone."
    )
    return Action(
        "delete",
        gettext("Delete account"),
        question=Question(gettext("Delete {name}?", name=name), detail, gettext("Delete for good")),
        unavailable=str(refusal or ""),
        done=gettext("The account is deleted."),
        key="x",
        tone="danger",
    )

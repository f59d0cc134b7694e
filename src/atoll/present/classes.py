"""Classes, their cards, and requests to be let back in. A page knows these actions by name."""

from dataclasses import dataclass

from atoll.hall.classes.name_list import NameList
from atoll.hall.classes.returns import WaitingRequest
from atoll.hall.classes.service import ClassList, ClassView, PlannedPupil, Pupil
from atoll.language import gettext, listing, ngettext
from atoll.present.parts import Action, Question, offered

_LINES_QUOTED = 5


@dataclass(frozen=True, slots=True)
class ClassLink:
    id: str
    name: str
    size: str


@dataclass(frozen=True, slots=True)
class ClassesPage:
    classes: list[ClassLink]
    no_adding: str
    """Why not."""


@dataclass(frozen=True, slots=True)
class PupilRow:
    id: int
    name: str
    note: str
    actions: tuple[Action, ...]


@dataclass(frozen=True, slots=True)
class ClassPage:
    id: str
    name: str
    about: str
    pupils: list[PupilRow]
    no_adding: str
    """Why not."""
    actions: tuple[Action, ...]


@dataclass(frozen=True, slots=True)
class ListColumn:
    number: int
    example: str
    taken: bool


@dataclass(frozen=True, slots=True)
class ListedName:
    listed: str
    """What to send, to add this pupil."""
    name: str
    note: str
    addable: bool
    present: bool


@dataclass(frozen=True, slots=True)
class ListPreview:
    columns: list[ListColumn]
    names: list[ListedName]
    remark: str


@dataclass(frozen=True, slots=True)
class ReturnRow:
    id: str
    name: str
    note: str
    expires: float
    actions: tuple[Action, ...]


def classes_page(shown: ClassList) -> ClassesPage:
    links = [
        ClassLink(row.id, row.name or row.id, ngettext("{count} pupil", "{count} pupils", pupils))
        for row, pupils in shown.classes
    ]
    return ClassesPage(links, str(shown.no_adding or ""))


def class_page(shown: ClassView) -> ClassPage:
    about = gettext("A card signs its pupil in on any device, until you replace it.")
    if not shown.plays_anywhere:
        about += " " + gettext(
            "Pupils can play Atoms with anybody, but join only your own leagues and tournaments."
        )
    replace, remove = gettext("New cards for everyone"), gettext("Remove the class")
    actions = offered(
        any(not one.no_new_card for one in shown.pupils)
        and Action(
            "replace",
            replace,
            question=Question(
                gettext("Replace every card?"),
                gettext("The old cards stop working, and all the pupils are signed out."),
                replace,
            ),
        ),
        Action(
            "remove",
            remove,
            question=Question(gettext("Remove this class?"), _what_removal_ends(), remove),
            tone="danger",
        ),
    )
    row, pupils = shown.row, [_pupil(one) for one in shown.pupils]
    return ClassPage(row.id, row.name or row.id, about, pupils, str(shown.no_adding or ""), actions)


def list_preview(found: NameList, planned: list[PlannedPupil]) -> ListPreview:
    quoted = [gettext("“{text}”", text=line[:40]) for line in found.left_out[:_LINES_QUOTED]]
    remark = ""
    if not planned:
        remark = gettext("No names were found. Put one pupil on each line.")
    elif quoted:
        remark = ngettext(
            "{count} line was left out: {lines}",
            "{count} lines were left out: {lines}",
            len(found.left_out),
            lines=listing(quoted),
        )
    return ListPreview(
        [ListColumn(*column) for column in found.columns] if len(found.columns) > 1 else [],
        [_listed(one) for one in planned],
        remark,
    )


def return_row(request: WaitingRequest) -> ReturnRow:
    name, number, let_in = request.guest.name, request.number, gettext("Let in")
    check = gettext(
        "Check that {name} is really asking, and that their screen shows {number}. That screen"
        " is then signed in.",
        name=name,
        number=number,
    )
    actions = (
        Action(
            "allow",
            let_in,
            question=Question(gettext("Let {name} back in?", name=name), check, let_in),
            done=gettext("{name} is being signed in.", name=name),
            tone="main",
        ),
        Action("refuse", gettext("Turn down")),
    )
    note = gettext("The screen shows {number}", number=number)
    return ReturnRow(request.id, name, note, request.expires, actions)


def _listed(pupil: PlannedPupil) -> ListedName:
    notes = {
        "new": "",
        "shortened": gettext("Shortened from {name}", name=pupil.listed),
        "numbered": gettext("The name {name} is taken", name=pupil.listed),
        "present": gettext("Already in this class"),
        "refused": str(pupil.refusal),
    }
    addable = pupil.state not in ("present", "refused")
    return ListedName(
        pupil.listed,
        pupil.name or pupil.listed,
        notes[pupil.state],
        addable,
        pupil.state == "present",
    )


def _pupil(pupil: Pupil) -> PupilRow:
    name, new, remove = pupil.player.name, gettext("New card"), gettext("Remove")
    ends = gettext("The old card stops working, and is signed out on every device.")
    actions = offered(
        not pupil.no_new_card
        and Action(
            "replace",
            new,
            question=Question(gettext("Make a new card for {name}?", name=name), ends, new),
            full_label=f"{new}: {name}",
        ),
        Action(
            "remove",
            remove,
            question=Question(gettext("Remove {name}?", name=name), _what_removal_ends(), remove),
            full_label=f"{remove}: {name}",
            tone="danger",
        ),
    )
    note = str(pupil.no_new_card or ("" if pupil.has_card else gettext("Has no card")))
    return PupilRow(pupil.player.id, name, note, actions)


def _what_removal_ends() -> str:
    return gettext(
        "Cards stop working for good. Names and results stay in the hall until its operator"
        " deletes them."
    )

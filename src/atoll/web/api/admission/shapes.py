"""The API's requests and replies about coming into the hall."""

from typing import Literal

from typing_extensions import TypedDict

from atoll.commands.fields import Body, Text
from atoll.hall.admission.service import Registration
from atoll.present.operator.registration import RegistrationChoice
from atoll.present.parts import Action


class TypedInvitation(Body):
    code: Text
    """Or the whole link."""


class NewRegistration(Body):
    registration: Registration


class InvitationJson(TypedDict):
    kind: Literal["hall", "tournament", "league", "projector"]
    code: str
    """For `POST /players`, unless it is a projector's."""
    path: str
    """Of the page that it opens, from the hall's root."""
    tournament: str | None


class HallInvitationJson(TypedDict):
    link: str
    code: str
    qr_code: str
    """A picture of the link, as a `data:` URL."""
    local: bool
    """Whether the link works only on the hall's own computer."""
    replace: Action


class EntranceJson(TypedDict):
    registration: Registration
    choices: list[RegistrationChoice]
    invitation: HallInvitationJson | None

"""The API's requests and replies about classes, and about letting a guest back in."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from atoll.commands.answer import PersonJson
from atoll.commands.fields import Body, Number, Text
from atoll.web.api.accounts.shapes import MeJson


class NewClass(Body):
    name: Text


class PastedList(Body):
    text: str
    """Rows from a spreadsheet, or a name on each line."""
    columns: Annotated[list[Number], Field(max_length=50)] | None = None
    """Those that make a name, from 0. They are worked out unless given."""


class NewPupils(Body):
    names: list[Text]


class CardsWanted(Body):
    player: Number | None = None
    """Without one, everybody's card is replaced."""


class AskToReturn(Body):
    name: Text


class AwaitReturn(Body):
    secret: Text


class AnswerReturn(Body):
    allow: bool


class SwitchChange(Body):
    """One that is left out stays as it is."""

    chat: bool | None = None
    free_names: bool | None = None


class SwitchesJson(TypedDict):
    chat: bool
    free_names: bool


class MadeClassJson(TypedDict):
    id: str


class PupilCardJson(TypedDict):
    player: PersonJson
    code: str
    """For `POST /session/code`. So is the longer one after the `#` of `link`."""
    link: str
    qr_code: str


class CardSheetJson(TypedDict):
    """Cards are shown this once."""

    cards: list[PupilCardJson]
    address: str
    """Of the page where a code is typed."""
    local: bool
    """Whether that address works only on the hall's own computer."""


class AskedToReturnJson(TypedDict):
    secret: str
    number: int
    """Whoever is asked sees it too."""
    expires: float


class ReturnedJson(TypedDict):
    me: MeJson | None
    """Null while there is no answer. Otherwise a cookie is set."""

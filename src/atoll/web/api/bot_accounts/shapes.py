"""The API's requests and replies about bot accounts."""

from typing_extensions import TypedDict

from atoll.commands.answer import PersonJson
from atoll.commands.fields import Body, Text


class NewBot(Body):
    name: Text
    """Up to 26 characters. The hall puts `BOT ` before it."""


class OwnBotJson(PersonJson):
    online: bool
    has_token: bool
    token_made: float | None
    banned: bool


class BotTokenJson(TypedDict):
    bot: OwnBotJson
    secret: str
    """Its token, which is shown this once."""

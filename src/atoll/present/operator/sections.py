"""The sections of the operator's page. Each is drawn by `static/js/operator/NAME.js`."""

from atoll.hall.actors import Operator, Staff
from atoll.language import gettext
from atoll.present.parts import Option


def sections(who: Staff, company_login: bool = False) -> list[Option]:
    """Those that this operator or moderator is offered, in order."""
    for_moderators = [
        Option("players", gettext("Players")),
        Option("messages", gettext("Messages")),
    ]
    for_operators = [
        Option("registration", gettext("Who may come in")),
        *([Option("company", gettext("Company login"))] if company_login else []),
        Option("leagues", gettext("Leagues")),
        Option("tournaments", gettext("Tournaments")),
        Option("hall", gettext("Name and services")),
        Option("switches", gettext("Chat, names and classes")),
        Option("backups", gettext("Backups")),
        Option("record", gettext("Record of acts")),
    ]
    return for_moderators + for_operators if isinstance(who, Operator) else for_moderators

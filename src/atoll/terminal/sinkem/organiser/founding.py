"""Founding a league."""

from msgspec.structs import replace

from atoll.games.sinkem.options import Options
from atoll.hall.actors import Actor
from atoll.hall.hall import Hall
from atoll.hall.leagues.defaults import MAIN
from atoll.hall.leagues.views import LeagueName
from atoll.language import gettext
from atoll.present.sinkem.options import KINDS, league_form
from atoll.terminal.sinkem.option_words import typed_changes
from atoll.terminal.sinkem.organiser.invitation import show_invitation
from atoll.terminal.ui.form import Form, Pick, TextRow
from atoll.terminal.ui.session import Session


async def found_league(session: Session, hall: Hall, actor: Actor) -> LeagueName | None:
    """A terminal doesn't tell its time zone, so that of `main` is offered."""
    listed, form = await hall.leagues.queries.listing(actor), league_form()
    usual = next((one.summary.options for one in listed if one.summary.name == MAIN), Options())
    note = gettext("What the league is called, in up to 30 characters.")
    name, kind = TextRow(gettext("Name"), note=note), Pick(gettext("Kind"), form.kinds)
    joining = Pick(gettext("Open to"), form.invite_only)
    field = next(one for one in form.fields if one.name == "timezone")
    zone = TextRow(field.label, usual.timezone, field.note)

    async def create() -> LeagueName:
        typed = typed_changes(None, {"timezone": zone.value, "invite_only": joining.value == "yes"})
        return await hall.leagues.create(actor, name.value, replace(KINDS[kind.value], **typed))

    title, button = gettext("Sink'em · Found a league"), gettext("Open the league")
    text = gettext("You will be its organiser, and can change any option afterwards.")
    rows = name, kind, joining, zone
    if league := await session.show(Form(session, title, rows, button, create, text)):
        await show_invitation(session, hall, actor, league.id)
    return league

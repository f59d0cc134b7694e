"""Founding a league."""

from atoll.games.sinkem.options import Options
from atoll.hall.actors import Actor
from atoll.hall.hall import Hall
from atoll.hall.leagues.defaults import MAIN
from atoll.hall.leagues.views import LeagueName
from atoll.terminal.sinkem.option_words import typed_changes
from atoll.terminal.sinkem.organiser.invitation import show_invitation
from atoll.terminal.sinkem.organiser.options import INVITED, TIME_ZONE, who_may_join
from atoll.terminal.ui.form import Form, Pick, TextRow
from atoll.terminal.ui.session import Session

_QUICK = "Quick game"
_KINDS = {
    "Team": "Unlike the original, nobody is out for long: a sunk player hides a new fleet the "
    "next day, and a season lasts ten weekdays.",
    "Original": "Five shots every day until one fleet is left. Best for about ten.",
    "Office": "The original on weekdays, and a zone takes at most 10 shots a day.",
    _QUICK: "The original, with a day that lasts 2 minutes.",
}


async def found_league(session: Session, hall: Hall, actor: Actor) -> LeagueName | None:
    """A terminal doesn't tell its time zone, so that of `main` is offered."""
    listed = await hall.leagues.queries.listing(actor)
    usual = next((one.summary.options for one in listed if one.summary.name == MAIN), Options())
    name = TextRow("Name", note="What the league is called, in up to 30 characters.")
    kind, joining = Pick.of_words("Kind", _KINDS), who_may_join(invite_only=False)
    zone = TextRow("Time zone", usual.timezone, TIME_ZONE)

    async def create() -> LeagueName:
        typed = {"timezone": zone.value, "invite_only": joining.value == INVITED}
        if kind.value == _QUICK:
            chosen = typed_changes(None, {**typed, "day_minutes": "2"})
        else:
            chosen = typed_changes(kind.value, typed)
        return await hall.leagues.create(actor, name.value, Options(**chosen))

    text = "You will be its organiser, and can change any option afterwards."
    rows = name, kind, joining, zone
    form = Form(session, "Sink'em · Found a league", rows, "Open the league", create, text)
    if league := await session.show(form):
        await show_invitation(session, hall, actor, league.id)
    return league

"""The pages whose links an organiser passes on. They have no box, so that a link can be copied."""

from atoll.hall.actors import Actor, Person
from atoll.hall.hall import Hall
from atoll.present.accounts.account import tell_guest
from atoll.terminal.ui.reader import read_page
from atoll.terminal.ui.session import Session

_COPYING = "In most terminals, Shift lets the mouse select text."


async def show_invitation(session: Session, hall: Hall, actor: Actor, league: int) -> None:
    seen, link = await hall.leagues.queries.overview(actor, league), await hall.settings.link()
    name, closed = seen.league.name, seen.day.options.invite_only
    code = seen.for_organiser.invitation if seen.for_organiser and closed else None
    parts = [f"# Invite players to {name}"]
    if code:
        parts += ["Only people who have this invitation can join or watch."]
        there = f"Choose Sink'em, then I, and type this code:\n\n  {code}"
    else:
        parts += ["The league is open: anyone in this hall can find it and join."]
        there = f"Choose Sink'em, and find {name} in the list."
    if link:
        parts += [f"# In a browser\n{link}l/{league}{f'#{code}' if code else ''}"]
    parts += [f"# Over SSH or at a door\n{there}", *[_COPYING] * bool(link or code)]
    if (await hall.accounts.account(actor)).guest:
        parts += [f"# Keep hold of your league\n{tell_guest()}"]
    await read_page(session, "Sink'em · Invitation", "\n\n".join(parts))


async def show_recovery(
    session: Session, hall: Hall, league: int, guest: Person, code: str
) -> None:
    parts = [f"# Recovery for {guest.name}", "Send it to them alone. It works once."]
    if link := await hall.settings.link():
        parts += [f"# In a browser\n{link}recover?league={league}#{code}"]
    parts += [f"# Over SSH\nEnter it as a one-time code:\n\n  {code}", _COPYING]
    await read_page(session, "Sink'em · Recovery", "\n\n".join(parts))

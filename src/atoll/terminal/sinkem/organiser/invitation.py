"""The pages whose links an organiser passes on. They have no box, so that a link can be copied."""

from atoll.hall.actors import Actor
from atoll.hall.hall import Hall
from atoll.language import gettext
from atoll.present.accounts.account import tell_guest
from atoll.present.sinkem.options import describe_who_may_join
from atoll.terminal.ui.reader import read_page
from atoll.terminal.ui.session import Session


async def show_invitation(session: Session, hall: Hall, actor: Actor, league: int) -> None:
    seen, link = await hall.leagues.queries.overview(actor, league), await hall.settings.link()
    name, closed = seen.league.name, seen.day.options.invite_only
    code = seen.for_organiser.invitation if seen.for_organiser and closed else None
    parts = [
        _part(gettext("Invite players to {league}", league=name)),
        describe_who_may_join(closed),
    ]
    if link:
        path = await hall.admission.league_link(actor, league) if code else f"l/{league}"
        parts += [_part(gettext("In a browser"), link + path)]
    there = gettext("Choose Sink'em, and find {league} in the list.", league=name)
    if code:
        there = gettext("Choose Sink'em, then I, and type this code:") + f"\n\n  {code}"
    parts += [_part(gettext("Over SSH or at a door"), there), *[_copying()] * bool(link or code)]
    if (await hall.accounts.account(actor)).guest:
        parts += [_part(gettext("Keep hold of your league"), tell_guest())]
    await read_page(session, gettext("Sink'em · Invitation"), "\n\n".join(parts))


async def show_recovery(session: Session, hall: Hall, league: int, guest: str, code: str) -> None:
    parts = [_part(gettext("Recovery for {name}", name=guest))]
    parts += [gettext("Send it to them alone. It works once.")]
    if link := await hall.settings.link():
        parts += [_part(gettext("In a browser"), f"{link}recover?league={league}#{code}")]
    typing = gettext("Enter it as a one-time code:")
    parts += [_part(gettext("Over SSH"), typing, "", f"  {code}"), _copying()]
    await read_page(session, gettext("Sink'em · Recovery"), "\n\n".join(parts))


def _part(heading: str, *lines: str) -> str:
    return "\n".join([f"# {heading}", *lines])


def _copying() -> str:
    return gettext("In most terminals, Shift lets the mouse select text.")

"""The screens that links and inbox entries lead to."""

from random import SystemRandom

from atoll.hall.chat.service import Wall
from atoll.hall.leagues.views import LeagueName
from atoll.hall.notifications.inbox import InboxEntry
from atoll.language import gettext
from atoll.present.inbox import entry_text, tell_of_page
from atoll.tasks import until_one_ends
from atoll.terminal.atoms.online.table import TableScreen, visit_table
from atoll.terminal.hall.chat import ChatLog, ChatScreen
from atoll.terminal.hall.context import HallContext
from atoll.terminal.hall.profile import show_profile
from atoll.terminal.sinkem.battle import play_battle
from atoll.terminal.sinkem.flow import play_league
from atoll.terminal.sinkem.follower import LeagueScreen
from atoll.terminal.sinkem.visit import LeagueVisit
from atoll.terminal.tournaments.screen import TournamentScreen, visit_tournament
from atoll.terminal.ui.dialogs import Choice
from atoll.terminal.ui.session import Session


async def open_link(context: HallContext, link: str) -> None:
    """Show the screen that stands for a page."""
    match link.split("/"):
        case ["t", table, *_]:
            await visit_table(context, table)
        case ["c", code]:
            await visit_tournament(context, code)
        case ["l" | "b", league, *_]:
            await _to_league(context, int(league))
        case ["p", player]:
            await show_profile(context, int(player))
        case _:
            raise LookupError(f"No screen stands for {link}.")


async def go_to(context: HallContext, entry: InboxEntry) -> None:
    """A tournament's game leads on to its tournament."""
    if entry.table:
        await visit_table(context, entry.table)
    if entry.tournament and not _at_tournament(context.session, entry.tournament):
        await visit_tournament(context, entry.tournament)
    if entry.league is not None:
        await _to_league(context, entry.league)
    if entry.path.startswith(("operator", "requests")):
        advice = tell_of_page(await context.hall.settings.link(), entry.path)
        await context.session.show(Choice(context.session, entry_text(entry), advice, []))


async def bring_to(context: HallContext, entry: InboxEntry) -> None:
    """What the player was doing waits underneath, unless it is a game against the clock."""
    session = context.session
    tables = [screen for screen in session.screens if isinstance(screen, TableScreen)]
    if any(screen.hurried or screen.tables[0] == entry.table for screen in tables):
        return
    if entry.league:
        if not is_open(session, entry):
            await go_to(context, entry)
    elif tables and tables[-1] is session.screens[-1] and not tables[-1].involved:
        tables[-1].next_table = entry.table
        tables[-1].close()
    else:
        await go_to(context, entry)


async def _to_league(context: HallContext, id: int) -> None:
    async def show_wall(league: LeagueName) -> None:
        chat = ChatLog(context, Wall(league.id))
        title = gettext("The wall of {league}", league=league.name)
        await context.session.show(ChatScreen(chat, f"Sink'em · {title}"))  # untranslated

    hall, actor = context.hall, context.actor
    visit = await LeagueVisit.begin(hall, actor, id)
    if visit.first_view.day.battle:
        await play_battle(context, visit, show_wall)
        return
    playing = play_league(context.session, visit, SystemRandom(), show_wall)
    await until_one_ends(playing, hall.leagues.guard_entry(actor, id))


def _at_tournament(session: Session, code: str) -> bool:
    return any(isinstance(one, TournamentScreen) and one.code == code for one in session.screens)


def is_open(session: Session, entry: InboxEntry) -> bool:
    """Whether the player is at the entry's game, be it under its chat or its rules."""
    if entry.tournament and not entry.table:
        return _at_tournament(session, entry.tournament)
    for screen in session.screens:
        # A rematch is a new table, but it is offered on the screen of the last.
        if isinstance(screen, TableScreen) and entry.table and entry.table in screen.tables:
            return True
        if isinstance(screen, LeagueScreen) and screen.follower.visit.league.id == entry.league:
            return True
    return False

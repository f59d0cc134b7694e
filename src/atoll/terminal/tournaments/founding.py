"""The form that founds a tournament."""

import secrets

from msgspec.structs import replace

from atoll.games.tournaments.events import Plan
from atoll.language import gettext
from atoll.present.parts import Option
from atoll.present.terms import terms_from
from atoll.present.tournaments.founding import tournament_form
from atoll.terminal.hall.context import HallContext
from atoll.terminal.ui.form import Form, Pick, TextRow


async def found_tournament(context: HallContext) -> str | None:
    """Return its code."""
    choices, yes, no = tournament_form(), Option("yes", gettext("Yes")), Option("no", gettext("No"))
    name = TextRow(gettext("Its name"), note=gettext("Such as Class 7B."), most=30)
    kind = Pick(gettext("Pairing"), choices.formats)
    rounds = Pick(gettext("Rounds"), choices.rounds)
    board = Pick(gettext("Board"), choices.boards)
    clock = Pick(gettext("Clock"), choices.clocks)
    pause = Pick(gettext("Between rounds"), choices.pauses)
    chat = Pick(gettext("Chat"), [yes, no])
    public = Pick(gettext("Open to everyone"), [no, yes])
    id = secrets.token_hex(8)

    async def accept() -> str:
        plan = Plan(
            name.value,
            "swiss" if kind.value == "swiss" else "round_robin",
            int(rounds.value) or None,
            replace(terms_from(clock.value), board=board.value),
            int(pause.value),
            chat.value == "yes",
            public.value == "yes",
        )
        return await context.hall.tournaments.create(context.actor, plan, id)

    rows = name, kind, rounds, board, clock, pause, chat, public
    text = gettext(
        "You get a code to hand out, and start it when everybody is in. You need not play."
    )
    title, button = gettext("Run a tournament"), gettext("Create the tournament")
    return await context.session.show(Form(context.session, title, rows, button, accept, text))

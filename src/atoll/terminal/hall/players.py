"""What can be done about a player whose name is on the screen: a challenge, or a block."""

from collections.abc import Sequence
from typing import Any

from atoll import commands
from atoll.hall.actors import Person
from atoll.language import gettext
from atoll.present.parts import Action, find_action
from atoll.present.people import person_offers
from atoll.terminal.hall.context import HallContext
from atoll.terminal.ui.actions import choose_action
from atoll.terminal.ui.dialogs import Choice
from atoll.terminal.ui.session import Screen

_MOST_CHOICES = 9


async def ask_about(context: HallContext, screen: Screen[Any], other: Person) -> str | None:
    """Return the table of the challenge, if one was made. A battle is opened at once."""
    hall, actor, table = context.hall, context.actor, None
    offers = person_offers(await hall.pairing.relation(actor, other.id), actor)
    challenge = find_action(offers.actions, "challenge")
    title, text = other.name, offers.notice
    if challenge and challenge.question:
        title, text = challenge.question.title, challenge.question.detail
    actions = [choice for one in offers.actions for choice in one.choices or [one]]
    actions.append(Action("profile", gettext("Profile"), link=f"p/{other.id}", key="p"))

    async def run(action: Action) -> None:
        nonlocal table
        if action.command and action.name != "battle":
            table = (await commands.send(hall, actor, action.command)).get("table")
        else:
            await context.run(action)

    await choose_action(screen, title, text, lambda: actions, run)
    return table


async def ask_about_one_of(
    context: HallContext, screen: Screen[Any], people: Sequence[Person]
) -> str | None:
    if len(people) > 1:
        keys = [(str(n), one.name) for n, one in enumerate(people[:_MOST_CHOICES], 1)]
        which = Choice(context.session, gettext("Players"), gettext("Who?"), keys)
        chosen = await context.session.show(which)
        people = [people[int(chosen) - 1]] if chosen else []
    return await ask_about(context, screen, people[0]) if people else None

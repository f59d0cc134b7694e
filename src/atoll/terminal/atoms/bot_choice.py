"""Asking for a bot's level."""

from collections.abc import Collection

from atoll.language import gettext
from atoll.present.terms import bot_levels
from atoll.terminal.ui.dialogs import Choice
from atoll.terminal.ui.session import Session


async def choose_bot(
    session: Session, title: str, beaten: Collection[int] = (), default: int = 2
) -> int | None:
    levels = [
        (
            one.value,
            gettext("{level} (beaten)", level=one.label) if int(one.value) in beaten else one.label,
        )
        for one in bot_levels()
    ]
    chosen = await session.show(
        Choice(session, title, gettext("How strong a bot?"), levels, str(default))
    )
    return int(chosen) if chosen else None

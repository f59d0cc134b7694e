"""Choosing a language on the screens."""

from atoll.language import NAMES, current_language, current_reader, gettext
from atoll.terminal.ui.dialogs import Choice
from atoll.terminal.ui.session import Session

LANGUAGE_KEY = "0"


def all_names() -> str:
    """Each in its own words, for somebody who can't read the present one."""
    return " · ".join(NAMES.values())


async def ask_language(session: Session, title: str, text: str = "") -> str | None:
    """The code of the one that is chosen."""
    codes = {str(key): code for key, code in enumerate(NAMES, 1)}
    keys = [(key, NAMES[code]) for key, code in codes.items()]
    return codes.get(await session.show(Choice(session, title, text, keys)) or "")


async def pick_language(session: Session) -> bool:
    """The reader's own. Say whether it changed."""
    before = current_language()
    if code := await ask_language(session, gettext("Language")):
        await current_reader().pick(code)
    return current_language() != before

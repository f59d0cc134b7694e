"""Exporting one's data, and deleting one's account."""

import json
import time
from pathlib import Path

from atoll.games.refusal import Refusal, quote_path, reason
from atoll.hall.actors import at_this_computer
from atoll.language import gettext
from atoll.present.parts import Action
from atoll.terminal.account.menu import AccountMenu
from atoll.terminal.ui.actions import choose_action
from atoll.terminal.ui.reader import read_page
from atoll.terminal.ui.styles import GOOD


async def offer_personal_data(menu: AccountMenu) -> None:
    hall, actor = menu.context.hall, menu.context.actor

    def actions() -> tuple[Action, ...]:
        return menu.page.data.export, menu.page.data.delete

    async def run(action: Action) -> None:
        if action.name == "delete":
            await hall.personal_data.delete(actor)
        else:
            exports.append(await hall.personal_data.export(actor))

    exports: list[object] = []
    await choose_action(menu, menu.page.data.title, menu.page.data.about, actions, run)
    for export in exports:
        if at_this_computer(actor):
            saved = _save(json.dumps(export, indent=2, ensure_ascii=False))
            menu.say(gettext("Saved as {path}.", path=quote_path(saved)), GOOD)
            return
        text = json.dumps(export, indent=0, ensure_ascii=False)  # The reader cuts indented lines.
        if link := await hall.settings.link():
            advice = gettext("To save this as a file, sign in at {link}", link=f"{link}account")
            text = f"{advice}\n\n{text}"
        await read_page(menu.session, menu.page.data.title, text)


def _save(text: str) -> Path:
    """In the working folder, for its owner alone, since it shows where their ships are."""
    path = Path(time.strftime("atoll-export-%F-%H%M%S.json"))
    try:
        path.touch(0o600, exist_ok=False)
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        why = gettext("Can't write {path}: {reason}.", path=quote_path(path), reason=reason(error))
        raise Refusal("not_saved", why) from error
    return path

"""The command `status`: the inbox, for a login script. It asks nothing, and makes no account."""

import json

from atoll.games.refusal import Refusal
from atoll.hall.hall import Hall
from atoll.language import gettext
from atoll.present.inbox import entry_fields, entry_text
from atoll.terminal.ssh.identity import Identity

_MOST_TOLD = 3


async def tell_status(hall: Hall, identity: Identity, as_json: bool) -> str:
    if not (actor := await identity.recognise(hall)):
        why = gettext(
            "This hall doesn't know your key."
            " Connect with no command to sign in, or with 'link CODE'."
        )
        raise Refusal("signed_out", why)
    entries, link = await hall.inbox.of(actor), await hall.settings.link() or "/"
    if as_json:
        inbox = [{**entry_fields(entry), "url": link + entry.path} for entry in entries]
        return json.dumps({"ok": True, "name": actor.name, "inbox": inbox})
    title = hall.settings.nameplate.title
    if not entries:
        return gettext("{hall}: nothing waits for {name}.", hall=title, name=actor.name)
    told = [f"{entry_text(entry)}." for entry in entries[:_MOST_TOLD]]
    if len(entries) > _MOST_TOLD:
        told.append(gettext("And {number} more.", number=len(entries) - _MOST_TOLD))
    return f"{title}: {' '.join(told)}\n{link}{entries[0].path if len(entries) == 1 else ''}"

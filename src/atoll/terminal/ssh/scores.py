"""The command `scores`. It makes no account: an unknown key sees what a stranger may."""

import json

from atoll.hall.actors import Stranger
from atoll.hall.hall import Hall
from atoll.hall.leagues.defaults import MAIN
from atoll.hall.leagues.views import LeagueName
from atoll.language import gettext
from atoll.terminal.line_mode.leagues import scores_reply
from atoll.terminal.ssh.identity import Identity


async def tell_scores(hall: Hall, identity: Identity, league: str | None, as_json: bool) -> str:
    """With no `league`, those in which the caller has a fleet, or else `main`."""
    viewer, queries = (
        await identity.recognise(hall) or Stranger(identity.address),
        hall.leagues.queries,
    )
    listed = await queries.listing(viewer) if league is None else []
    chosen = [LeagueName(one.id, one.summary.name) for one in listed if one.has_fleet]
    chosen = chosen or [await queries.find(viewer, MAIN if league is None else league)]
    replies = {one.name: scores_reply(*await queries.scores(viewer, one.id)) for one in chosen}
    if as_json:
        leagues = [{"name": name, **reply.fields} for name, reply in replies.items()]
        return json.dumps({"ok": True, "leagues": leagues})
    return "\n\n".join(
        f"{gettext('League {name}.', name=name)} {reply.text}" for name, reply in replies.items()
    )

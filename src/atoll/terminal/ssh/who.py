"""The command `who`. It makes no account, and whoever runs it is not listed for it."""

import json

from atoll.hall.actors import Stranger
from atoll.hall.hall import Hall
from atoll.present.opponents import tell_who_is_here
from atoll.terminal.ssh.identity import Identity


async def tell_who(hall: Hall, identity: Identity, as_json: bool) -> str:
    here = await hall.pairing.here(await identity.recognise(hall) or Stranger(identity.address))
    fields = {"ok": True, "count": here.online_count, "online": [one.name for one in here.online]}
    return json.dumps(fields) if as_json else tell_who_is_here(here)

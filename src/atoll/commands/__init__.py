"""Commands as data: their shapes, and the method of the hall that each one calls.

The API takes them from programs and pages, and a presenter's `Action` holds one for a screen.
"""

import secrets
from collections.abc import Mapping
from typing import TYPE_CHECKING

from atoll.hall.actors import Actor
from atoll.hall.hall import Hall

if TYPE_CHECKING:
    from atoll.commands.answer import DoneJson


async def send(hall: Hall, actor: Actor, command: Mapping[str, object]) -> "DoneJson":
    """Carry out an action's command. Pydantic is imported only now, to spare the first screen."""
    from atoll.commands.dispatch import carry_out, parse

    return await carry_out(hall, actor, parse({**command, "id": secrets.token_hex(8)}))

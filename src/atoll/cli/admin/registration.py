"""`atoll admin registration`."""

from typing import TYPE_CHECKING

import click

from atoll.cli import options
from atoll.cli.admin.running import with_hall_or_new
from atoll.games.refusal import Refusal, quote

if TYPE_CHECKING:
    from atoll.hall.actors import Operator
    from atoll.hall.admission.service import Registration
    from atoll.hall.hall import Hall

_STATES: "dict[str, Registration]" = {"open": "open", "invite": "invite", "close": "closed"}
_PRIVATE = "A stranger sees only the hall's name."


@click.command()
@click.argument("state", type=options.one_of(*_STATES))
@click.option("--new", is_flag=True, help="With 'invite': end the old link, and organisers' too.")
@with_hall_or_new
async def registration(hall: "Hall", operator: "Operator", state: str, new: bool) -> str:
    """Let anybody in, only those with an invitation, or nobody new.

    Unless the hall is open, it shows nothing to somebody who is not signed in.
    """
    if new and state != "invite":
        raise Refusal("bad_usage", f"'--new' goes with 'invite', not with {quote(state)}.")
    entrance = await hall.admission.set_registration(operator, _STATES[state])
    if new:
        entrance = await hall.admission.replace_invitation(operator)
    if entrance.invitation:
        link = await hall.settings.link() or "http://127.0.0.1:8080/"
        advice = f"Registration is by invitation. {_PRIVATE} This link lets anybody in:"
        return f"{advice}\n{link}{entrance.invitation.path}"
    if state == "open":
        return "Registration is open."
    return f"Registration is closed. {_PRIVATE} 'atoll admin player add' still makes accounts."

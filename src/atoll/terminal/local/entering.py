"""Asking a player at this computer for their password or PIN, if their name has one."""

import os
import signal
import sys
from functools import partial
from typing import TYPE_CHECKING

from atoll.games.refusal import Refusal
from atoll.language import gettext
from atoll.local.data import LocalData
from atoll.terminal.local.hall import open_hall

if TYPE_CHECKING:
    from atoll.hall.actors import Actor
    from atoll.hall.hall import Hall
    from atoll.terminal.ui.session import Session

_VARIABLE = "ATOLL_PASSWORD"


async def enter_on_screen(session: "Session", hall: "Hall", name: str) -> "Actor | None":
    """None if they go back instead."""
    if actor := await _enter_on_screen(session, hall, name):
        await hall.languages.speak_to(actor)
    return actor


async def _enter_on_screen(session: "Session", hall: "Hall", name: str) -> "Actor | None":
    from atoll.terminal.ui.dialogs import Prompt

    try:
        return await hall.accounts.local_player(name)
    except Refusal as refusal:
        if refusal.code != "password_needed":
            raise
        text = gettext(
            "{why} Type it. If you have forgotten it, ask whoever runs this computer.", why=refusal
        )
    accept = partial(hall.accounts.local_player, name)
    return await session.show(
        Prompt(session, gettext("Password or PIN"), text, accept, secret=True)
    )


async def enter_in_lines(hall: "Hall", name: str) -> "Actor":
    actor, _ = await _enter_in_lines(hall, name)
    await hall.languages.speak_to(actor)
    return actor


async def change_pin_in_lines(local_data: LocalData, name: str) -> None:
    from atoll.terminal.account.pin import explain_pin, tell_of_pin

    async with open_hall(local_data) as hall:
        actor, current = await _enter_in_lines(hall, name)
        print(explain_pin(removable=True), flush=True)
        pin = _ask(gettext("New PIN for {name}: ", name=actor.name))
        if pin and sys.stdin.isatty() and _ask(gettext("Once more: ")) != pin:
            raise Refusal(
                "bad_password", gettext("The two PINs are not the same. Nothing has changed.")
            )
        await hall.accounts.local.set_pin(actor, pin or None, current)
        print(tell_of_pin(bool(pin)))


async def _enter_in_lines(hall: "Hall", name: str) -> tuple["Actor", str | None]:
    """A script's input is its commands, so only a person at a terminal is asked."""
    secret = os.environ.get(_VARIABLE)
    try:
        return await hall.accounts.local_player(name, secret), secret
    except Refusal as refusal:
        if refusal.code != "password_needed":
            raise
        if not sys.stdin.isatty():
            raise Refusal(
                refusal.code,
                gettext("{refusal} Give it in {variable}.", refusal=refusal, variable=_VARIABLE),
            ) from None
    secret = _ask(gettext("Password or PIN of {name}: ", name=name))
    return await hall.accounts.local_player(name, secret), secret


def _ask(question: str) -> str:
    """It blocks, with Ctrl-C taken back from the event loop, so that typing is shown again."""
    from getpass import getpass

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return getpass(question) if sys.stdin.isatty() else input().strip()
    except EOFError:
        raise Refusal("bad_password", gettext("The input ended with no answer.")) from None
    finally:
        signal.signal(signal.SIGINT, handler)

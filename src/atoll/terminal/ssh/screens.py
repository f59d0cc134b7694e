"""The hall's screens on an SSH terminal."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from typing import Literal, cast

from atoll.games.names import name_key
from atoll.hall.actors import Actor
from atoll.hall.hall import Hall
from atoll.language import gettext
from atoll.present.accounts.account import tell_of_account
from atoll.tasks import until_one_ends
from atoll.terminal.hall.home import visit_hall
from atoll.terminal.ssh.channel import Channel
from atoll.terminal.ssh.identity import Identity
from atoll.terminal.ssh.request import SshCommand
from atoll.terminal.ssh.service import SshService, Timeouts, idle_refusal
from atoll.terminal.ssh.sign_in import ask_code, let_in
from atoll.terminal.ui.console import ENTER, LEAVE, capabilities_of
from atoll.terminal.ui.dialogs import confirm
from atoll.terminal.ui.menu import Item
from atoll.terminal.ui.session import Session

_SHARE = 0.1
"""Of the processor, the most that a flood of one terminal's input may take."""
_A_FEW_KEYS = 32
_LONGEST_REST = 0.5
_BYTES_A_SECOND = 200_000
_FRAMES_A_SECOND = 60
_BURST_SECONDS = 0.5


class _Relinked(Exception):
    """The connection now belongs to another account."""


async def show_screens(
    service: SshService, channel: Channel, identity: Identity, request: SshCommand
) -> None:
    hall, terminal = service.hall, _Terminal(channel)
    game = cast(Literal["atoms", "sinkem"] | None, request.word)

    async def flow(session: Session) -> None:
        while actor := await let_in(session, hall, identity):
            with suppress(_Relinked), hall.limits.connections.hold(actor.id):
                await hall.languages.speak_to(actor)
                notice = await _notice(hall, identity, actor)
                items = partial(_account_items, session, hall, identity, actor)
                visit = visit_hall(
                    session,
                    hall,
                    actor,
                    game,
                    notice=notice,
                    account_items=items,
                )
                await visit
                return

    channel.write(ENTER.encode())
    try:
        await until_one_ends(
            terminal.session.run(flow), terminal.listen(), terminal.time_out(service.timeouts)
        )
    finally:
        terminal.close()
        channel.write((terminal.session.give_title_back() + LEAVE).encode())


class _Terminal:
    """A session on a channel. Painting is held while the client lags, or asks for too much."""

    def __init__(self, channel: Channel) -> None:
        self._channel, self._capabilities = channel, capabilities_of(channel.environment)
        self.session = Session(self._write, channel.size, self._capabilities)
        self.session.remote = True
        self._heard, self._paid_until = time.monotonic(), 0.0
        self._resting: asyncio.TimerHandle | None = None
        channel.on_resize = lambda: self.session.resize(channel.size)
        channel.on_flow = self._hold

    def close(self) -> None:
        self._channel.on_resize = self._channel.on_flow = lambda: None
        if self._resting:
            self._resting.cancel()
        self.session.hold(True)

    async def listen(self) -> None:
        decoder = self._channel.decoder("ignore")
        while data := await self._channel.read():
            self._heard = began = time.monotonic()
            self.session.show_status("")
            self.session.feed(decoder.decode(data))
            if len(data) > _A_FEW_KEYS:
                await asyncio.sleep(0)  # The screen takes the keys now, and that counts too.
                await asyncio.sleep(min((time.monotonic() - began) / _SHARE, _LONGEST_REST))

    async def time_out(self, timeouts: Timeouts) -> None:
        while (left := self._heard + timeouts.idle - time.monotonic()) > 0:
            if left <= timeouts.warning:
                self.session.show_status(gettext("Still there? Press a key"), urgent=True)
            await asyncio.sleep(left if left <= timeouts.warning else left - timeouts.warning)
        raise idle_refusal(timeouts.idle)

    def _write(self, text: str) -> None:
        data, now = text.encode(self._capabilities.encoding, errors="replace"), time.monotonic()
        self._channel.write(data)
        cost = 1 / _FRAMES_A_SECOND + len(data) / _BYTES_A_SECOND
        self._paid_until = max(self._paid_until, now - _BURST_SECONDS) + cost
        if self._paid_until > now:
            loop = asyncio.get_running_loop()
            self._resting = loop.call_later(self._paid_until - now, self._end_rest)
            self._hold()

    def _end_rest(self) -> None:
        self._resting = None
        self._hold()

    def _hold(self) -> None:
        self.session.hold(self._resting is not None or not self._channel.writable.is_set())


async def _notice(hall: Hall, identity: Identity, actor: Actor) -> str:
    account = await hall.accounts.account(actor)
    if account.recovered or account.later_sign_in or account.on_trial:
        return tell_of_account(account)
    if not identity.actor:
        renamed = name_key(identity.name) != name_key(actor.name)
        return (
            gettext("Your key signs in as {name}, whatever name you give.", name=actor.name)
            if renamed
            else ""
        )
    if identity.promised:
        return gettext(
            "From now on, this computer's key signs in when you give the name {name}.",
            name=actor.name,
        )
    if identity.has_loose_key:
        return gettext("To skip the password next time, link this computer's key in your account.")
    return tell_of_account(account)


def _account_items(session: Session, hall: Hall, identity: Identity, actor: Actor) -> list[Item]:
    async def enter_code() -> None:
        warning = (
            ""
            if identity.actor
            else gettext("It will no longer sign in as {name}.", name=actor.name)
        )
        if await ask_code(session, hall, identity, warning):
            raise _Relinked

    async def link_key() -> None:
        text = gettext(
            "Whoever has this computer's key will be able to sign in as {name}.", name=actor.name
        )
        if await confirm(session, gettext("Your key"), text, gettext("Link it")):
            await identity.link(hall, actor)
            raise _Relinked

    items = [
        Item(
            "3",
            gettext("Enter a one-time code"),
            gettext("to play as your web account"),
            enter_code,
        )
    ]
    if identity.has_loose_key:
        items.append(
            Item(
                "4", gettext("Link this computer's key"), gettext("no password next time"), link_key
            )
        )
    return items

"""One SSH connection: finding out what its client can prove.

Anyone gets this far, as a stranger if need be, and nothing is stored here. What asyncssh would
offer besides a session (forwarding, tunnels, SFTP) it refuses unless told otherwise.
"""

import asyncio
from collections.abc import Awaitable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import TypeVar

import asyncssh

from atoll.games.refusal import Refusal, printable
from atoll.hall.runtime.limits import network
from atoll.hall.runtime.signals import TEMPORARY
from atoll.language import gettext
from atoll.terminal.ssh.call import run_session
from atoll.terminal.ssh.channel import Channel
from atoll.terminal.ssh.identity import Identity
from atoll.terminal.ssh.service import SshService
from atoll.terminal.ui.errors import without_details

MOST_ATTEMPTS = 40
MOST_SESSIONS = 8

Outcome = TypeVar("Outcome")
Challenge = bool | tuple[str, str, str, list[tuple[str, bool]]]


class Login(asyncssh.SSHServer):
    def __init__(self, service: SshService) -> None:
        self._service, self._hall = service, service.hall
        self._held = ExitStack()
        self._attempts = 0
        self._offered: str | None = None
        self._claim = Identity("", "")
        """What the attempt in progress proves, if it succeeds.

        asyncssh asks about a key before it checks the signature, and never says which attempt
        won. But it runs one at a time, so the winner is the last that was approved here.
        """
        self._channels: set[Channel] = set()
        self._in_use = 0
        self._unused: asyncio.TimerHandle | None = None

    def connection_made(self, connection: asyncssh.SSHServerConnection) -> None:
        self._connection = connection
        self._address = (connection.get_extra_info("peername") or ("",))[0]
        try:
            self._held.enter_context(self._hall.limits.strangers.hold(network(self._address)))
        except Refusal:
            connection.abort()
        self._service.connections.add(connection)

    def connection_lost(self, exc: Exception | None) -> None:
        self._service.connections.discard(self._connection)
        self._held.close()
        self._count_use(+1)  # There is nothing left for the timer to close.

    def public_key_auth_supported(self) -> bool:
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def password_auth_supported(self) -> bool:
        return True

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        hall, fingerprint = self._hall, key.get_fingerprint()
        asking = hall.accounts.keys.worth_signing(username, fingerprint)
        if await self._attempt(asking):
            self._claim = Identity(self._address, username, key=fingerprint)
            return True
        self._offered = self._offered or fingerprint
        return False

    async def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> Challenge:
        """With no password to ask for, the player is let in as a stranger without a word.

        A private hall asks everybody, so as not to tell which names it has.
        """
        holder = await self._attempt(self._hall.accounts.holder_of(username))
        private = self._hall.admission.private
        if private or (holder and holder.has_password):
            advice = gettext(
                "If you are not {name}, or have a one-time code, just press Enter.",
                name=holder.name if holder and not private else printable(username)[:30],
            )
            return "", advice, "", [(f"{gettext('Password')}: ", False)]
        return "", "", "", []

    async def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> Challenge:
        return await self.validate_password(username, responses[0] if responses else "")

    async def validate_password(self, username: str, password: str) -> bool:
        identity = Identity(self._address, username, offered=self._offered)
        holder = await self._attempt(self._hall.accounts.holder_of(username))
        if password and (holder or self._hall.admission.private):
            try:
                await identity.sign_in(self._hall, username, password)
            except Refusal as refusal:
                self._connection.send_auth_banner(f"{without_details(refusal).message}\n")
                return False
        elif password:
            identity = replace(identity, new_password=password)
        self._claim = identity
        return True

    def auth_completed(self) -> None:
        self._count_use(0)

    def session_requested(self) -> Channel | bool:
        self._channels = {channel for channel in self._channels if not channel.gone.is_set()}
        if len(self._channels) >= MOST_SESSIONS:
            return False
        channel = Channel(lambda: self._service.start(self._run_session(channel)))
        self._channels.add(channel)
        return channel

    async def _run_session(self, channel: Channel) -> None:
        self._count_use(+1)
        try:
            await run_session(self._service, channel, self._claim)
        finally:
            self._count_use(-1)

    async def _attempt(self, asking: Awaitable[Outcome]) -> Outcome:
        """Without the database the connection ends, so that no member is taken for a stranger."""
        try:
            answer = await asking
        except Refusal as refusal:
            advice = gettext("Try again in a moment.") if refusal.code in TEMPORARY else ""
            why = f"{without_details(refusal).message} {advice}".strip()
            raise asyncssh.ServiceNotAvailable(why) from None
        self._attempts += 1
        if self._attempts > MOST_ATTEMPTS:
            raise asyncssh.PermissionDenied(gettext("Too many attempts. Name one key, with -i."))
        return answer

    def _count_use(self, change: int) -> None:
        """A connection that runs no session is closed after a while."""
        self._in_use += change
        if self._unused:
            self._unused.cancel()
        if not self._in_use:
            seconds = self._service.timeouts.login
            self._unused = asyncio.get_running_loop().call_later(seconds, self._connection.close)

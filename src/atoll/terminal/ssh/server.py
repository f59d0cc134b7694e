"""Listening for SSH connections."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import cast

import asyncssh
from asyncssh.constants import MSG_IGNORE
from asyncssh.packet import SSHPacketLogger

from atoll.games.refusal import Refusal
from atoll.hall.hall import Hall
from atoll.language import gettext
from atoll.terminal.ssh.login import Login
from atoll.terminal.ssh.service import SshService, Timeouts

# Older terminal programs have no Ed25519.
_HOST_KEYS = "ssh-ed25519", "ecdsa-sha2-nistp256"
# Clients would pick ChaCha20, which in asyncssh costs as much for a key press as drawing does.
_CIPHERS = "aes256-gcm@openssh.com,aes128-gcm@openssh.com,aes256-ctr,aes128-ctr"
_MACS = "hmac-sha2-256-etm@openssh.com,hmac-sha2-512-etm@openssh.com,hmac-sha2-256,hmac-sha2-512"
_ENVIRONMENT = [
    "ATOLL_LANG",
    "COLORTERM",
    "LANG",
    "LC_ALL",
    "LC_CTYPE",
    "LC_MESSAGES",
    "NO_COLOR",
    "WT_SESSION",
]
"""All that the screens read. By default asyncssh keeps as many as a client sends."""
_KEEPALIVE_SECONDS = 30
_LARGEST_BACKLOG = 3 * 1024 * 1024
"""Above OpenSSH's window of 2 MB, so that a slow link is held by that window and not cut."""


class _SshConnection(asyncssh.SSHServerConnection):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        cast(asyncio.Transport, transport).set_write_buffer_limits(_LARGEST_BACKLOG)
        super().connection_made(transport)

    def send_packet(
        self, pkttype: int, *args: bytes, handler: SSHPacketLogger | None = None
    ) -> None:
        """asyncssh sends an empty packet before each, to protect CBC, which is not offered."""
        if pkttype != MSG_IGNORE:
            super().send_packet(pkttype, *args, handler=handler)

    def pause_writing(self) -> None:
        """asyncssh ignores this, and would buffer without end for a client that never reads."""
        self.abort()


@asynccontextmanager
async def serving_ssh(
    hall: Hall, listener: socket.socket, timeouts: Timeouts | None = None
) -> AsyncIterator[str]:
    """Gives the host key's fingerprint."""
    loop, service = asyncio.get_running_loop(), SshService(hall, timeouts or Timeouts())
    host_keys = await _host_keys(hall)
    options = asyncssh.SSHServerConnectionOptions(
        server_factory=lambda: Login(service),
        server_host_keys=host_keys,
        server_version="Atoll",
        login_timeout=service.timeouts.login,
        keepalive_interval=_KEEPALIVE_SECONDS,
        encryption_algs=_CIPHERS,
        mac_algs=_MACS,
        # Screens send little, and each compressor would hold more memory than its session.
        compression_algs=["none"],
        gss_host=None,
        agent_forwarding=False,
        x11_forwarding=False,
        accept_env=_ENVIRONMENT,
        line_editor=False,
        encoding=None,
        window=64 * 1024,
    )
    server = await loop.create_server(
        lambda: _SshConnection(loop, options), sock=listener, backlog=socket.SOMAXCONN
    )
    try:
        yield host_keys[0].get_fingerprint()
    finally:
        server.close()
        if hall.heartbeat.restored.is_set():
            await service.close(
                Refusal("restored", gettext("The hall was restored from a backup."))
            )
        else:
            await service.close(
                Refusal("closing", gettext("The hall is closing. Every move is saved."))
            )


async def _host_keys(hall: Hall) -> list[asyncssh.SSHKey]:
    """They are in the database so that every node of a hall shows the same."""
    keys = []
    for algorithm in _HOST_KEYS:
        new = asyncssh.generate_private_key(algorithm).export_private_key().decode()
        kept = await hall.settings.first_value(f"host key {algorithm}", new)  # untranslated
        keys.append(asyncssh.import_private_key(kept))
    return keys

"""Starting a server, telling the operator where it is, and stopping it."""

import asyncio
import signal
import socket
import sys
from contextlib import AbstractContextManager, AsyncExitStack, closing, nullcontext, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

from atoll.bots import warm_up
from atoll.games.refusal import Refusal
from atoll.hall.accounts.provider import Provider
from atoll.hall.actors import OPERATOR
from atoll.hall.backups import BackupPlan
from atoll.hall.hall import Hall
from atoll.hall.runtime.runtime import log
from atoll.local.data import LocalData
from atoll.server.backups import take_backup
from atoll.server.sockets import is_loopback, listen, reachable_address
from atoll.server.tuning import collect_garbage, favour_threads, raise_file_limit
from atoll.store import drafts
from atoll.tasks import until_one_ends
from atoll.web.company_login import CALLBACK
from atoll.web.server import serving
from atoll.web.site import Site, networks

if TYPE_CHECKING:
    from atoll.server.certificate import Certificate

SSH_PORT = 2222


class ServerOptions(NamedTuple):
    """The ways in, as the operator asked for them."""

    host: str
    port: int
    url: str | None
    proxies: str
    lan: bool
    ssh: bool
    ssh_port: int | None
    """None for the usual one, which another hall on this computer may have."""
    tls: tuple[Path, Path] | None = None
    """The files of a certificate and its key."""
    metrics_from: str = ""
    provider: Provider | None = None
    """Of company login."""
    backups: int = 0
    """How many daily ones to keep."""


def run_hall(local_data: LocalData, options: ServerOptions) -> None:
    site = replace(Site.at(options.url), metrics_from=networks(options.metrics_from))
    certificate = _certificate(options, site)
    for folder in local_data.home, local_data.backups:
        drafts.clear_abandoned(folder)
    raise_file_limit()
    favour_threads()
    warm_up.begin()
    if sys.platform == "win32":
        from atoll.server.windows import run
    else:
        from uvloop import run
    with listen(options.host, options.port, "--port") as web, _listen_for_ssh(options) as ssh:
        site = replace(site, ssh_port=_port(ssh) if ssh else None)
        run(_serve(local_data, options, site, web, ssh, certificate))


def _certificate(options: ServerOptions, site: Site) -> "Certificate | None":
    if not options.tls:
        return None
    if site.origin and site.origin.startswith("http:"):
        raise Refusal("bad_url", "With '--tls-cert', the '--url' must begin with https://.")
    from atoll.server.certificate import Certificate

    return Certificate(*options.tls)


def _listen_for_ssh(options: ServerOptions) -> AbstractContextManager[socket.socket | None]:
    if not options.ssh:
        return nullcontext()
    try:
        return listen(
            options.host, SSH_PORT if options.ssh_port is None else options.ssh_port, "--ssh-port"
        )
    except Refusal as refusal:
        if options.ssh_port is not None:
            raise
        print(f"SSH is off. {refusal}")
        return nullcontext()


async def _serve(
    local_data: LocalData,
    options: ServerOptions,
    site: Site,
    web: socket.socket,
    ssh: socket.socket | None,
    certificate: "Certificate | None",
) -> None:
    stop = asyncio.Event()
    for number in signal.SIGINT, signal.SIGTERM:
        with suppress(NotImplementedError):  # On Windows, Ctrl-C cancels this task instead.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    host = reachable_address(web, options.host)
    scheme, tls = ("https", certificate.context) if certificate else ("http", None)
    name = certificate.name_for(host) if certificate else host
    address = _address(scheme, host, _port(web))
    link = f"{site.origin or _address(scheme, name or host, _port(web))}{site.path}/"
    if not (name or site.origin):
        print(f"The certificate is not for {host}. Give an address that it is for with '--url'.")
    first = True
    while not stop.is_set():
        async with AsyncExitStack() as stack:
            database = stack.enter_context(closing(local_data.database()))
            if database.opening_notice:
                log.info("%s", database.opening_notice, extra={"event": "database_opened"})
            hall = await stack.enter_async_context(Hall.open(database, server=True))
            await _equip(hall, local_data, options)
            # A server closes the socket that it is given, and these outlast a restore.
            await stack.enter_async_context(serving(hall, site, web.dup(), options.proxies, tls))
            host_key = ""
            if ssh:
                from atoll.terminal.ssh.server import serving_ssh

                host_key = await stack.enter_async_context(serving_ssh(hall, ssh.dup()))
            await hall.settings.set_link(link)
            code = await hall.roles.new_link()
            if first:
                _greet(options, site, host, address, link, host_key, code)
            else:
                log.info("The database was restored, and the hall is open again.")
                # Its only operator may have come after the backup. Nobody may be reading by now.
                with suppress(OSError):
                    _offer_role(link, code)
            first = False
            collecting = collect_garbage(hall.limits.count_connections)
            await until_one_ends(stop.wait(), hall.heartbeat.restored.wait(), collecting)


async def _equip(hall: Hall, local_data: LocalData, options: ServerOptions) -> None:
    """Give the hall what only a server has."""
    if kept := options.backups:
        hall.backups.use(BackupPlan(kept, partial(take_backup, local_data, hall.id, kept)))
    if options.provider:
        hall.accounts.company.use(options.provider)
    elif (await hall.accounts.company.state(OPERATOR)).only_days:
        log.warning(
            "Company login is the only way in, and there is no '--oidc-issuer'. Give one, or run"
            " 'atoll admin company-login optional'."
        )


def _greet(
    options: ServerOptions,
    site: Site,
    host: str,
    address: str,
    link: str,
    host_key: str,
    code: str | None,
) -> None:
    print(f"Atoll is open at {link}")
    if site.origin or link != f"{address}/":
        print(f"It listens on {address}/")
    if site.ssh_port:
        # A web proxy doesn't pass SSH on, so its name is no way to a port on loopback.
        ssh_host = host if is_loopback(host) else urlsplit(link).hostname
        print(f"In a terminal: ssh -p {site.ssh_port} NAME@{ssh_host}")
        print(f"Its host key is {host_key}")
    if options.provider:
        print(f"Company login is on. Its redirect URI is {link}{CALLBACK}")
    if is_loopback(host) and not site.origin:
        print(f"Only this computer can reach it. {_how_to_open_up(options)}")
    elif options.lan:
        _show_qr_code(link)
    _offer_role(link, code)
    print("Ctrl-C closes it. Every move is already saved.", flush=True)


def _offer_role(link: str, code: str | None) -> None:
    if code:
        print("To run the hall from a browser, open this yourself. It works once:")
        print(f"{link}operator#claim={code}", flush=True)


def _how_to_open_up(options: ServerOptions) -> str:
    if options.host == "0.0.0.0":
        return "It has no address on a network."
    if options.lan or options.host != "127.0.0.1":
        return "With --lan and no --host, friends on your network can."
    return "With --lan, friends on your network can."


def _address(scheme: str, host: str, port: int) -> str:
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{port}"


def _port(listener: socket.socket) -> int:
    return int(listener.getsockname()[1])


def _show_qr_code(link: str) -> None:
    import segno

    print("Friends on this network can scan this:")
    # The compact form is drawn with half blocks, and the other with spaces in reverse video.
    segno.make(link, micro=False).terminal(compact=sys.stdout.encoding == "utf-8", border=2)

"""Starting a server, telling its host where it is, and stopping it."""

import asyncio
import signal
import socket
import sys
from contextlib import AbstractContextManager, AsyncExitStack, closing, nullcontext, suppress
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import urlsplit

from atoll.cli.computer import Computer
from atoll.cli.sockets import lan_address, listen
from atoll.cli.tuning import collect_garbage, favour_threads, raise_file_limit
from atoll.games.refusal import Refusal
from atoll.hall.hall import Hall
from atoll.hall.node import log
from atoll.store import hall_settings
from atoll.terminal.together import until_one_ends
from atoll.web.server import serving
from atoll.web.site import Site

SSH_PORT = 2222


class Doors(NamedTuple):
    """The ways in, as the host asked for them."""

    host: str
    port: int
    url: str | None
    proxies: str
    lan: bool
    ssh: bool
    ssh_port: int | None
    """None for the usual one, which another hall on this computer may have."""


def run_hall(computer: Computer, doors: Doors) -> None:
    site = Site.at(doors.url)
    raise_file_limit()
    favour_threads()
    if sys.platform == "win32":
        run = asyncio.run
    else:
        from uvloop import run
    with listen(doors.host, doors.port, "--port") as web, _listen_for_ssh(doors) as ssh:
        run(_serve(computer, doors, replace(site, ssh_port=_port(ssh) if ssh else None), web, ssh))


def _listen_for_ssh(doors: Doors) -> AbstractContextManager[socket.socket | None]:
    if not doors.ssh:
        return nullcontext()
    try:
        return listen(
            doors.host, SSH_PORT if doors.ssh_port is None else doors.ssh_port, "--ssh-port"
        )
    except Refusal as refusal:
        if doors.ssh_port is not None:
            raise
        print(f"SSH is off. {refusal}")
        return nullcontext()


async def _serve(
    computer: Computer, doors: Doors, site: Site, web: socket.socket, ssh: socket.socket | None
) -> None:
    stop = asyncio.Event()
    for number in signal.SIGINT, signal.SIGTERM:
        with suppress(NotImplementedError):  # On Windows, Ctrl-C cancels this task instead.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    everywhere = doors.host in ("0.0.0.0", "::")
    host = lan_address() if everywhere else doors.host
    address = f"http://{f'[{host}]' if ':' in host else host}:{_port(web)}"
    link = f"{site.origin or address}{site.path}/"
    first = True
    while not stop.is_set():
        async with AsyncExitStack() as stack:
            database = stack.enter_context(closing(computer.database()))
            hall = await stack.enter_async_context(Hall.open(database, server=True))
            # A server closes the socket that it is given, and these outlast a restore.
            await stack.enter_async_context(serving(hall, site, web.dup(), doors.proxies))
            host_key = ""
            if ssh:
                from atoll.terminal.ssh.server import serving_ssh

                host_key = await stack.enter_async_context(serving_ssh(hall, ssh.dup()))
            await hall.write(hall_settings.put, "link", link)
            if first:
                _greet(doors, site, host, address, link, host_key)
            else:
                log.info("The database was restored, and the hall is open again.")
            first = False
            await until_one_ends(stop.wait(), hall.keeper.restored.wait(), collect_garbage())


def _greet(doors: Doors, site: Site, host: str, address: str, link: str, host_key: str) -> None:
    print(f"Atoll is open at {link}")
    if site.origin:
        print(f"It listens on {address}/")
    if site.ssh_port:
        print(f"In a terminal: ssh -p {site.ssh_port} NAME@{urlsplit(link).hostname}")
        print(f"Its host key is {host_key}")
    if doors.lan:
        _show_qr_code(link)
    elif host == "127.0.0.1" and not site.origin:
        print("Only this computer can reach it. With --lan, friends on your network can.")
    print("Ctrl-C closes it. Every move is already saved.", flush=True)


def _port(listener: socket.socket) -> int:
    return int(listener.getsockname()[1])


def _show_qr_code(link: str) -> None:
    import segno

    print("Friends on this network can scan this:")
    segno.make(link, micro=False).terminal(compact=True, border=2)

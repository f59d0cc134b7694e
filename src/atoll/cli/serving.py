"""Starting a server, telling its host where it is, and stopping it."""

import asyncio
import logging
import signal
import socket
import sys
from contextlib import closing, suppress
from typing import NamedTuple

from atoll.cli.computer import Computer
from atoll.cli.sockets import lan_address, listen, raise_file_limit
from atoll.hall.hall import Hall
from atoll.store import hall_settings
from atoll.store.database import Database
from atoll.web.server import serving
from atoll.web.site import Site


class Doors(NamedTuple):
    """The ways in, as the host asked for them."""

    host: str
    port: int
    url: str | None
    proxies: str
    lan: bool


def run_hall(computer: Computer, doors: Doors) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    logging.getLogger("atoll").setLevel(logging.INFO)
    site = Site.at(doors.url)
    raise_file_limit()
    if sys.platform == "win32":
        run = asyncio.run
    else:
        from uvloop import run
    with listen(doors.host, doors.port, "--port") as web, closing(computer.database()) as database:
        run(_serve(database, doors, site, web))


async def _serve(database: Database, doors: Doors, site: Site, web: socket.socket) -> None:
    stop = asyncio.Event()
    for number in signal.SIGINT, signal.SIGTERM:
        with suppress(NotImplementedError):  # On Windows, Ctrl-C cancels this task instead.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    everywhere = doors.host in ("0.0.0.0", "::")
    host = lan_address() if everywhere else doors.host
    address = f"http://{f'[{host}]' if ':' in host else host}:{web.getsockname()[1]}"
    link = f"{site.origin or address}{site.path}/"
    async with Hall.open(database, server=True) as hall, serving(hall, site, web, doors.proxies):
        await hall.write(hall_settings.put, "link", link)
        print(f"Atoll is open at {link}")
        if site.origin:
            print(f"It listens on {address}/")
        if doors.lan:
            _show_qr_code(link)
        elif host == "127.0.0.1" and not site.origin:
            print("Only this computer can reach it. With --lan, friends on your network can.")
        print("Ctrl-C closes it. Every move is already saved.", flush=True)
        await stop.wait()


def _show_qr_code(link: str) -> None:
    import segno

    print("Friends on this network can scan this:")
    segno.make(link, micro=False).terminal(compact=True, border=2)

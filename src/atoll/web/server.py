"""Running the application on uvicorn, inside an event loop that has other work too."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from ssl import SSLContext
from typing import Any

import uvicorn

from atoll.hall.hall import Hall
from atoll.web.app import create_server
from atoll.web.guard import LARGEST_REQUEST
from atoll.web.http import ImpatientHttp
from atoll.web.site import Site
from atoll.web.tls import accept_both, send_to_https
from atoll.web.websocket import Unwritten


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """They are the caller's, who has more than this to stop."""
        yield

    def protocols(self, config: uvicorn.Config) -> Callable[[], asyncio.Protocol]:
        """For connections that are accepted elsewhere. They are shut down with the server."""
        config.load()
        make: Callable[..., asyncio.Protocol] = config.http_protocol_class
        return lambda: make(config=config, server_state=self.server_state, app_state={})


@asynccontextmanager
async def serving(
    hall: Hall,
    site: Site,
    listener: socket.socket,
    proxies: str,
    tls: Callable[[], SSLContext] | None = None,
) -> AsyncIterator[None]:
    """`proxies` are the addresses whose X-Forwarded-For and -Proto are trusted."""
    http: Any = partial(ImpatientHttp, unwritten=Unwritten())
    config = uvicorn.Config(
        create_server(hall, site),
        lifespan="off",
        log_config=None,
        access_log=False,  # Paths hold the ids of tables, which are their invitations.
        server_header=False,
        forwarded_allow_ips=proxies,
        http=http,  # httptools would take a request's head of any size.
        h11_max_incomplete_event_size=4 * LARGEST_REQUEST,
        ws="websockets-sansio",  # Any but "none" will do, since `http` has its own.
        ws_max_size=LARGEST_REQUEST,
        timeout_graceful_shutdown=2,
    )
    server = _Server(config)
    running = asyncio.create_task(server.serve([] if tls else [listener]))
    accepting = None
    if tls:
        plain = uvicorn.Config(
            send_to_https,
            http=http,
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
        )
        protocols = server.protocols(config), server.protocols(plain)
        accepting = asyncio.create_task(accept_both(listener, tls, *protocols))
    try:
        yield
    finally:
        if accepting:
            accepting.cancel()
            await asyncio.wait([accepting])
        server.should_exit = True
        await running

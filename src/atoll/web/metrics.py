"""Figures for Prometheus. They are counts and times, and name no player or table."""

from collections.abc import Sequence
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address

from prometheus_client import REGISTRY, Counter, Gauge, Histogram, generate_latest
from starlette.requests import Request

from atoll.games.refusal import Refusal
from atoll.hall.hall import Hall
from atoll.web.site import Network

_PASSED_ON = "forwarded", "via", "x-forwarded-", "x-real-ip"
"""How the names of headers begin that a proxy adds."""

_COMMANDS = Histogram(
    "atoll_command_seconds",
    "From taking up a command until it is stored.",
    ["command"],
    buckets=(0.005, 0.025, 0.1, 0.5, 2.5),
)
REFUSALS = Counter("atoll_refusals", "Requests that were refused.", ["error"])
DROPPED = Counter("atoll_slow_sockets", "Sockets that were closed for reading too slowly.")

_CONNECTIONS = Gauge("atoll_connections", "Open connections.", ["of"])
_TABLES = Gauge("atoll_tables", "Tables held in memory.")
_JOBS = Gauge("atoll_jobs", "Jobs running or waiting on each set of threads.", ["workers"])
_DATABASE = Gauge("atoll_database_up", "1 while the database can be written.")


@cache
def timing(command: str) -> Histogram:
    return _COMMANDS.labels(command)


def check_may_read(request: Request, also: Sequence[Network]) -> None:
    """This computer may, and so may the networks `also`. Nobody may whom a proxy passes on.

    A proxy on this computer that adds no header is still known by the name that was asked for.
    """
    client = _address(request.client.host if request.client else None)
    if client and not any(name.startswith(_PASSED_ON) for name in request.headers):
        own = _address((request.scope.get("server") or [None])[0])
        host = request.url.hostname
        asked = _address("127.0.0.1" if host == "localhost" else host)
        here = all(one and (one.is_loopback or one == own) for one in (client, asked))
        if here or any(client in network for network in also):
            return
    why = "Metrics are given only to the hall's own computer, and to those in '--metrics-from'."
    raise Refusal("not_allowed", why)


def exposition(hall: Hall) -> bytes:
    _CONNECTIONS.labels("players").set(hall.limits.connections.total)
    _CONNECTIONS.labels("strangers").set(hall.limits.strangers.total)
    _TABLES.set(len(hall.tables.live))
    _DATABASE.set(not hall.heartbeat.failing)
    for workers in hall.pools:
        _JOBS.labels(workers.name).set(workers.jobs)
    return generate_latest(REGISTRY)


def _address(text: str | None) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text or "")
    except ValueError:
        return None
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address

"""What an operator and their monitoring see of a server."""

import asyncio
import re
import socket
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest

from atoll.server import sockets
from atoll.server.windows import accept_next
from tests.support.programs import ATOLL
from tests.support.servers import eventually
from tests.web.api.test_leagues import fire, league_of


def ask(method, url):
    return httpx.request(method, url, trust_env=False, verify=False, timeout=60)


def test_head_is_get_without_the_body(hall):
    for path in "/healthz", "/", "/atoms", "/api/v1/session", "/nowhere":
        head, get = ask("HEAD", hall.url + path), ask("GET", hall.url + path)
        assert (head.status_code, head.content) == (get.status_code, b"")
        assert head.headers["content-type"] == get.headers["content-type"]


def test_reads_go_on_while_another_program_holds_the_write_lock(server, home):
    ann, bob = server.client("Ann"), server.client("Bob")
    league = league_of(ann, bob)
    with closing(sqlite3.connect(home / "atoll.db")) as other, ThreadPoolExecutor(8) as pool:
        other.execute("BEGIN IMMEDIATE")
        shot = {"league": league, "target": bob.id, "square": "A0"}
        shots = [pool.submit(ann.refusal, "fire", **shot) for _ in range(8)]
        eventually(lambda: ask("GET", f"{server.url}/healthz").status_code == 503)
        for path in f"/leagues/{league}", "/leagues", "/session":
            bob.get(path)
        assert "another program is keeping it locked" in server.log()
        assert {one.result() for one in shots} == {"unavailable"}
    eventually(lambda: ask("GET", f"{server.url}/healthz").status_code == 200)
    assert fire(ann, league, bob, "A0")["shot"]["n"] == 1


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


@pytest.mark.parametrize("host", ["::", "::1", "0.0.0.0", "0", "localhost"])
def test_the_address_that_is_shown_leads_to_the_listener(host):
    if ":" in host and not has_ipv6():
        pytest.skip("This computer has no IPv6")
    with sockets.listen(host, 0, "--port") as listener:
        shown = sockets.reachable_address(listener, host)
        with socket.create_connection((shown, listener.getsockname()[1]), 10) as caller:
            assert caller.getpeername()[0] == shown


@pytest.mark.slow
def test_a_hall_on_loopback_promises_nothing_to_other_computers():
    def greeting(*arguments):
        command = [*ATOLL, "serve", "--port", "0", "--ssh-port", "0", *arguments]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
            said = ""
            while "Ctrl-C" not in said and (line := process.stdout.readline()):
                said += line
            process.kill()
        return said

    said = greeting("--lan", "--host", "localhost")
    assert ("Only this computer" in said, "scan" in said) == (True, False)
    assert re.search(r"^http://\S+/operator#claim=\S{22}$", said, re.MULTILINE)
    assert re.search(r"NAME@(\S+)", greeting("--url", "https://example.org"))[1] == "127.0.0.1"


def test_a_caller_who_hangs_up_during_accept_is_passed_over():
    reset = OSError(22, "The specified network name is no longer available")
    reset.winerror = 64
    outcomes = [reset, ConnectionResetError(), "caller", OSError(9, "Closed")]

    async def accept():
        if isinstance(outcome := outcomes.pop(0), OSError):
            raise outcome
        return outcome

    assert asyncio.run(accept_next(accept)) == "caller"
    with pytest.raises(OSError, match="Closed"):
        asyncio.run(accept_next(accept))

"""Who is given the metrics."""

import pytest
from starlette.requests import Request

from atoll.games.refusal import Refusal
from atoll.web.metrics import check_may_read
from atoll.web.site import networks


def may_read(client, host="localhost:8080", also="", server="127.0.0.1", **headers):
    sent = [
        (k.replace("_", "-").encode(), v.encode()) for k, v in {"host": host, **headers}.items()
    ]
    scope = {"type": "http", "path": "/metrics", "headers": sent}
    try:
        check_may_read(
            Request({**scope, "client": (client, 1), "server": (server, 8080)}), networks(also)
        )
    except Refusal:
        return False
    return True


def test_by_default_only_this_computer_may():
    assert may_read("127.0.0.1") and may_read("::1", "[::1]:8080") and may_read("::ffff:127.0.0.1")
    assert may_read("192.0.2.1", "192.0.2.1:8080", server="192.0.2.1")
    assert not may_read("192.0.2.7", server="192.0.2.1")


def test_the_operator_can_name_others():
    assert may_read("10.1.2.3", "one:8080", also="192.0.2.7, 10.0.0.0/8")
    assert not may_read("192.0.2.8", also="192.0.2.7, 10.0.0.0/8")
    with pytest.raises(Refusal, match="'prometheus'"):
        networks("prometheus")


@pytest.mark.parametrize(
    "sign", ["x_forwarded_for", "x_forwarded_proto", "x_real_ip", "forwarded", "via", "host"]
)
def test_nobody_may_whom_a_proxy_passes_on(sign):
    assert not may_read("127.0.0.1", **{sign: "hall.example.org"})


def test_the_route_asks(hall):
    http, url = hall.client().http, f"{hall.url}/metrics"
    assert http.get(url).status_code == 200
    assert http.get(url, headers={"X-Forwarded-For": "127.0.0.1"}).status_code == 403

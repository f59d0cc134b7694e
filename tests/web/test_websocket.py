"""The socket's own protocol, and what a closed one leaves behind."""

import asyncio
import gc
import json
import socket as sockets
from unittest.mock import Mock

import pytest
from uvicorn.server import ServerState
from websockets.exceptions import ConnectionClosed
from websockets.protocol import CLIENT, SERVER, Protocol

from atoll.hall.runtime.signals import Follower
from atoll.present.tables.page import TablePage
from atoll.web import websocket
from atoll.web.api.socket.watches import Watches
from atoll.web.http import ImpatientHttp
from tests.sequences.rig import InlineLoop
from tests.support.servers import PATIENCE, eventually

UPGRADE = (
    "GET /api/v1/socket HTTP/1.1\r\nHost: hall\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


def all_that_is_sent(hall, request):
    with sockets.create_connection(("127.0.0.1", hall.port), PATIENCE) as raw:
        raw.sendall(request.encode())
        with raw.makefile("rb") as answer:
            return answer.read()


@pytest.mark.parametrize(
    ("right", "wrong", "status"),
    [
        ("Version: 13", "Version: 8", 400),
        ("AAAA==", "==", 400),
        ("Host: hall", "Host: hall\r\nCookie: a\x7f", 400),
        ("GET", "POST", 405),
        ("/socket", "/elsewhere", 403),
    ],
)
def test_a_wrong_handshake_is_answered_and_hung_up_on(hall, right, wrong, status):
    assert all_that_is_sent(hall, UPGRADE.replace(right, wrong)).startswith(b"HTTP/1.1 %d" % status)


def transport_to_a_client():
    transport, client = Mock(), Protocol(CLIENT)
    transport.is_closing.return_value, transport.get_write_buffer_size.return_value = False, 0
    transport.write = client.receive_data
    return transport, client


@pytest.mark.parametrize("answers", [True, False])
def test_a_silent_client_is_pinged_and_dropped_unless_it_answers(answers):
    transport, client = transport_to_a_client()

    async def keep_silent():
        socket = websocket.WebSocket(transport, ServerState(), websocket.Unwritten(), 100)
        socket.accept(b"")
        for _ in range(120):
            await asyncio.sleep(1)
            if answers and (pongs := b"".join(client.data_to_send())):
                socket.data_received(pongs)

    with asyncio.Runner(loop_factory=InlineLoop) as runner:
        runner.run(keep_silent())
    sent = [frame.opcode.name for frame in client.events_received()]
    assert sent == (["PING"] * 3 if answers else ["PING", "CLOSE"])
    assert transport.abort.called != answers


def test_a_request_in_pieces_and_a_burst_are_all_answered_in_order(ann):
    socket = ann.socket()
    socket.raw.send(['{"do": "pi', 'ng", "id"', ': "pieces"}'])
    for number in range(200):
        socket.raw.send(json.dumps({"do": "watch", "id": str(number), "hall": True}))
    assert [socket.next("reply")["id"] for _ in range(201)] == ["pieces", *map(str, range(200))]
    assert socket.raw.ping().wait(PATIENCE)


def test_pieces_count_together_against_the_limit(ann):
    socket = ann.socket()
    with pytest.raises(ConnectionClosed, match="1009"):
        socket.raw.send([" " * 9000] * 2)
        socket.next("reply")


def test_a_hall_that_stops_tells_its_sockets_to_come_back(hall, ann):
    socket = ann.socket()
    hall.kill()
    with pytest.raises(ConnectionClosed, match="1012"):
        socket.next("reply")


def alive(*kinds):
    return [one for one in gc.get_objects() if type(one) in kinds]


def test_pages_that_have_played_and_gone_leave_nothing_for_the_collector(hall):
    """`server.tuning` counts on that, and seldom looks through old objects."""

    def of_pages():
        found = alive(websocket.WebSocket, ImpatientHttp, Watches, Follower, TablePage, Protocol)
        return [one for one in found if getattr(one, "side", SERVER) is SERVER]

    gc.collect()
    gc.disable()
    try:
        before = len(of_pages())
        ann, bob = hall.client("Ann"), hall.client("Bob")
        table = ann.do("create_table", board="3x3")["table"]
        first, second = ann.socket(), bob.socket()
        for socket in first, second:
            for subject in {"feed": True}, {"inbox": True}, {"hall": True}, {"table": table}:
                socket.do("watch", page=True, **subject)
        second.do("sit", table=table)
        assert second.attempt("place", table=table, square="A0")["error"] == "not_your_turn"
        for socket, square in (first, "A0"), (second, "A1"), (first, "A0"):
            socket.do("place", table=table, square=square)
        ann.close()
        bob.close()
        eventually(lambda: len(of_pages()) <= before)
    finally:
        gc.enable()


def test_a_client_is_not_silent_while_its_requests_wait_unread():
    transport, client = transport_to_a_client()

    async def work_slowly():
        socket = websocket.WebSocket(transport, ServerState(), websocket.Unwritten(), 100)
        socket.accept(b"")
        for _ in range(40):
            client.send_text(b"{}")
        socket.data_received(b"".join(client.data_to_send()))
        return [await asyncio.sleep(2, await socket.receive()) for _ in range(40)]

    with asyncio.Runner(loop_factory=InlineLoop) as runner:
        assert runner.run(work_slowly()) == [b"{}"] * 40

"""What the server turns away, and what it puts up with."""

import json
import socket as sockets

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from atoll.hall.runtime.limits import Rate, network
from atoll.web import websocket
from tests.support.classes import class_of
from tests.support.programs import run
from tests.support.refusals import refused
from tests.support.servers import eventually
from tests.web.api.test_tables import game


def sign_up(client, name="Ann", **headers):
    return client.http.post("/players", json={"name": name}, headers=headers)


def test_the_cookie_is_secure_wherever_it_can_be(hall):
    plain = sign_up(hall.client(), origin=hall.url).headers["set-cookie"]
    behind_tls = {"host": "example.test", "x-forwarded-proto": "https"}
    secure = sign_up(hall.client(), "Bob", **behind_tls).headers["set-cookie"]
    assert ["HttpOnly" in plain, "SameSite=lax" in plain, "Secure" in plain] == [True, True, False]
    assert "Secure" in secure


def test_another_sites_page_can_neither_post_nor_open_a_socket(hall):
    browser = hall.client()
    for headers in (
        {"origin": "https://elsewhere.test"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:1"},
        {"sec-fetch-site": "cross-site"},
    ):
        assert sign_up(browser, **headers).json()["error"] == "wrong_origin"
    as_form = browser.http.post(
        "/players", content='{"name": "Ann"}', headers={"content-type": "text/plain"}
    )
    assert as_form.status_code == 422
    with pytest.raises(InvalidStatus, match="403"):
        browser.socket(origin="https://elsewhere.test")
    assert browser.socket(origin=hall.url).hello["me"] is None
    assert "default-src 'self'" in browser.http.get(hall.url).headers["content-security-policy"]


@pytest.mark.parametrize("prefix", ["", "/games"])
def test_a_sub_path_works_whether_or_not_the_proxy_takes_it_off(open_hall, prefix):
    hall = open_hall("https://Example.test:443/games/")
    http = hall.client().http
    made = http.post(
        f"{hall.url}{prefix}/api/v1/players",
        json={"name": "Ann"},
        headers={"origin": "https://example.test"},
    )
    assert ("Path=/games;" in made.headers["set-cookie"], made.status_code) == (True, 200)
    paths = "/", "/healthz", "/static/css/base.css", "/api/v1/openapi.json"
    assert {http.get(f"{hall.url}{prefix}{path}").status_code for path in paths} == {200}
    assert http.get(f"{hall.url}/games").headers["location"] == "/games/"


def test_a_malformed_request_gets_a_4xx_that_names_the_cause(ann):
    def post(content, path="/commands"):
        answer = ann.http.post(path, content=content, headers={"content-type": "application/json"})
        assert answer.headers["content-type"] == "application/json", answer.text
        return answer.status_code, answer.json()["message"]

    for content, status, cause in [
        ("{", 422, "JSON"),
        (b"\xff\xfe\xfd", 400, "body"),
        ("[" * 10_000, 400, "body"),
        ('{"id": "1", "do": "dance"}', 422, "dance"),
        ('{"do": "start", "table": "x"}', 422, "id"),
        ('{"id": "1", "do": "pause", "league": 99999999999999999999}', 422, "league"),
        ('{"id": "1", "do": "say", "league": 1, "text": "\\ud800"}', 422, "text"),
        ('{"id": "1", "do": "create_table", "clcok": 5}', 422, "clcok"),
        (" " * 20_000, 413, "16 KB"),
        (iter([b" " * 20_000]), 413, "Large"),
    ]:
        got, message = post(content)
        assert (got, cause in message) == (status, True), message
    assert "hunter2" not in post('{"name": 5, "password": "hunter2"}', "/session")[1]
    assert ann.ask("GET", "/nowhere")["error"] == "not_found"
    assert ann.http.get(f"{ann.server.url}/l/{'1' * 5000}").status_code == 404


def test_a_malformed_frame_gets_an_error_frame_and_a_huge_one_ends_the_socket(ann):
    socket = ann.socket()
    for frame, its_id in ("", None), (b"\xff", None), ("[" * 9000, None), ('{"id": "7"}', "7"):
        socket.raw.send(frame)
        reply = socket.next("reply")
        assert (reply["id"], reply["error"]) == (its_id, "bad_request")
    socket.do("ping")
    socket.raw.send(" " * 20_000)
    with pytest.raises(ConnectionClosed, match="1009"):
        socket.next("reply")


def test_a_reader_that_stalls_is_dropped_and_the_game_goes_on(hall, ann, bob, monkeypatch):
    monkeypatch.setattr(websocket, "LARGEST_BACKLOG", 100_000)
    table, narrow = game(ann, bob), sockets.socket()
    narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 1024)
    narrow.connect(("127.0.0.1", hall.port))
    stalled = hall.client().socket(sock=narrow, max_queue=1)
    # The id is sent back, so each of these is answered at length.
    long_answer = json.dumps({"id": "x" * 15_000})

    def dropped():
        try:
            for _ in range(20):
                stalled.raw.send(long_answer)
        except ConnectionClosed:
            return True
        return not hall.hall.limits.strangers.total

    eventually(dropped)
    assert ann.socket().do("place", table=table, square="A0")["n"] == 3


def test_a_classroom_signs_up_from_one_address_but_guessing_is_stopped(hall):
    browser = hall.client()
    assert {sign_up(browser, f"Pupil {n}").status_code for n in range(70)} == {200}
    hall.client("Ann", password="a fine secret")

    def guess(password, address="192.0.2.1"):
        body, headers = {"name": "ann", "password": password}, {"x-forwarded-for": address}
        return browser.http.post("/session", json=body, headers=headers).status_code

    assert [guess("wrong") for _ in range(10)] == [401] * 10
    assert [guess("a fine secret"), guess("a fine secret", "192.0.2.2")] == [429, 200]


def test_one_player_has_only_so_many_tables_and_sockets(ann):
    assert eventually(lambda: ann.refusal("create_table")) in ("too_fast", "too_many")
    assert len(ann.get("/lobby")["mine"]) == 30
    for _ in range(32):
        ann.socket()
    with pytest.raises(ConnectionClosed, match="4429"):
        ann.socket()


def test_a_rate_allows_its_burst_for_each_key():
    rate = Rate(lambda: "Too many tries.", 3, 3600)
    for key in "a", "a", "b", "a":
        rate.take(key)
    with refused("too_fast", "tries"):
        rate.take("a")
    assert network("2001:db8::1") == network("2001:db8::2:3") != network("2001:db8:1::1")
    assert network("::ffff:192.0.2.1") == network("192.0.2.1")


def test_serve_names_a_port_in_use_or_a_bad_address(hall):
    for arguments, cause in (("--port", hall.port), str(hall.port)), (("--url", "ftp:x"), "ftp:x"):
        done = run("serve", *arguments)
        assert (done.returncode, cause in done.stderr, done.stderr.count("\n")) == (1, True, 1)


def test_half_a_character_and_an_endless_host_are_refused(ann):
    path, _ = class_of(ann, "Cy")
    headers = {"Content-Type": "application/json"}
    pasted = ann.http.post(f"{path}/list", content=rb'{"text": "Ann\ud83d"}', headers=headers)
    cup = ann.do("create_tournament", name="Cup")["tournament"]
    linked = ann.http.get(f"/tournaments/{cup}/link", headers={"Host": "a" * 3000})
    assert [one.json()["error"] for one in (pasted, linked)] == ["bad_request"] * 2

import json
from base64 import b64decode

import pytest

from atoll.hall.notifications import posting
from atoll.hall.notifications.channel_post import ChannelPost
from tests.support.postgres import free_port

PAGE = "https://hall.example/l/2"
NAMES = "``` @everyone <!channel> <@1> <users/all> <at>Bo</at> &#64;all [x](y) 🌊"
LONG = ChannelPost("\n".join([NAMES] * 200), (("Play", PAGE),))
HELLO = ChannelPost("Hello")


def send(service, url, post=HELLO, **options):
    return posting.send("it", service, url, post, **options)


def test_no_name_is_a_mention_or_markup_and_no_post_is_too_long_or_loses_its_link(receiver):
    for service in "discord", "slack", "teams", "google-chat", "ntfy":
        assert send(service, receiver.url, LONG).trouble is None
    texts = receiver.texts()
    assert all(PAGE in text for text in texts)
    discord, slack, teams, google = map(json.loads, texts[:4])
    assert discord["allowed_mentions"] == {"parse": []}
    assert (discord["content"][:4], discord["content"].count("`")) == ("```\n", 6)
    assert len(discord["content"].encode("utf-16-le")) // 2 <= 2000
    news, link = (block["text"] for block in slack["blocks"])
    assert (news["type"], slack["mrkdwn"], link["text"]) == ("plain_text", False, f"<{PAGE}|Play>")
    assert (texts[1].count("<"), len(news["text"]) <= 3000) == (1, True)
    card = teams["attachments"][0]["content"]
    assert {run["type"] for block in card["body"] for run in block["inlines"]} == {"TextRun"}
    assert ("<" in texts[2], len(texts[2].encode()) < 28000) == (False, True)
    assert [google["text"].count(mark) for mark in "`<@"] == [6, 1, 0]
    assert (texts[4].startswith(NAMES), len(texts[4].encode()) < 4096) == (True, True)


def test_discord_gets_its_form_of_user_agent_and_is_asked_to_confirm(receiver):
    send("discord", f"{receiver.url}/hook?wait=false&thread_id=7")
    ((path, headers, _),) = receiver.posts
    assert path == "/hook?thread_id=7&wait=true"
    assert headers["User-Agent"].startswith("DiscordBot (atoll, ")


def test_a_login_in_the_url_is_sent_as_a_header(receiver):
    send("ntfy", receiver.url.replace("//", "//me:p%40ss@"))
    assert b64decode(receiver.posts[0][1]["Authorization"].split()[1]) == b"me:p@ss"


@pytest.mark.parametrize("password", ["grün", "5€"])
def test_apprises_ntfy_gets_the_same_password_as_ours(receiver, password):
    receiver.status = 200
    url = receiver.url.replace("http://", f"ntfy://me:{password}@")
    assert send("apprise", f"{url}/topic?mode=private").trouble is None
    assert b64decode(receiver.posts[0][1]["Authorization"].split()[1]).decode() == f"me:{password}"


def test_silence_is_not_waited_out(receiver):
    receiver.status = None
    assert send("ntfy", receiver.url, patience=0.05).trouble == "it did not answer in time"


@pytest.mark.parametrize("service", ["mattermost", "matrix", "telegram"])
def test_apprise_carries_no_mention_and_its_404_is_final(receiver, monkeypatch, caplog, service):
    monkeypatch.setattr("apprise.plugins.telegram.NotifyTelegram.notify_url", f"{receiver.url}/bot")
    monkeypatch.setattr("apprise.url.URLBase.throttle", lambda *_, **__: None)
    host = receiver.url.removeprefix("http://")
    url = {
        "mattermost": f"mmost://{host}/s3cr3t",
        "matrix": f"matrix://s3cr3t@{host}/!room:hall.example?e2ee=no&discovery=no",
        "telegram": "tgram://123456789:s3cr3t/42",
    }[service]
    receiver.status = 200
    receiver.body = (
        b'{"ok": true, "user_id": "@atoll:hall.example", "room_id": "!room:hall.example"}'
    )
    assert send("apprise", url, LONG).trouble is None
    (sent,) = (json.loads(text) for text in receiver.texts() if "everyone" in text)
    text = sent.get("text") or sent["body"]
    assert (set(text) & set("@<[`"), "#64;" in text, "&#64;" in text) == (set(), True, False)
    assert text.endswith(PAGE)
    for status, final in (404, True), (302, True), (500, False):
        receiver.status, receiver.headers = status, {"Location": "/elsewhere"}
        assert send("apprise", url)[1:3] == (f"it answered HTTP {status}", final)
    assert "/elsewhere" not in [path for path, *_ in receiver.posts]
    assert "s3cr3t" not in caplog.text


@pytest.mark.parametrize(
    ("part", "trouble"), [("headers", "it did not answer in time"), ("body", None)]
)
def test_an_answer_that_trickles_is_not_waited_out_and_its_status_counts(receiver, part, trouble):
    receiver.trickle = part
    assert send("ntfy", receiver.url, patience=1).trouble == trouble


def test_an_address_that_refuses_is_named_without_its_secret():
    assert send("ntfy", f"http://127.0.0.1:{free_port()}/s3cr3t")[1:3] == (
        "connection refused",
        False,
    )


def test_a_netrc_file_replaces_no_login(receiver, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login other password wrong")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    send("ntfy", receiver.url.replace("//", "//me:right@"))
    assert b64decode(receiver.posts[0][1]["Authorization"].split()[1]) == b"me:right"


def test_posts_share_a_connection(receiver, monkeypatch):
    accepted, accept = [], receiver.get_request
    monkeypatch.setattr(receiver, "get_request", lambda: accepted.append(1) or accept())
    for receiver.body in b"", b"ok", b"":
        assert send("ntfy", receiver.url).trouble is None
    assert len(accepted) == 1


@pytest.mark.parametrize(
    ("header", "body", "seconds"),
    [
        ("43323", b'{"retry_after": 43.323, "global": false}', 43.323),
        ("120", b"<html>Slow down</html>", 120),
        ("120", b'{"retry_after": "\xff"}', 120),
        ("120", b'{"message": "\xff", "\xff": 1}', 120),
        ("nan", b"[]", 0),
        pytest.param("120", b'{"parameters":' * 3000, 120, id="nested too deep"),
        ("", b'{"ok": false, "parameters": {"retry_after": 90}}', 90),
    ],
)
def test_a_wait_in_the_body_counts_before_the_header(receiver, header, body, seconds):
    receiver.status, receiver.headers, receiver.body = 429, {"Retry-After": header}, body
    assert send("discord", receiver.url)[1:] == ("it answered HTTP 429", False, seconds)


@pytest.mark.parametrize("version", ["", "/v6", "/v10"])
def test_discord_is_asked_in_a_version_that_counts_in_seconds(version):
    given = f"https://discord.com/api{version}/webhooks/1/a"
    assert posting.discord_url(given) == "https://discord.com/api/v10/webhooks/1/a?wait=true"


@pytest.mark.parametrize(
    ("login", "final", "wait"),
    [
        ((429, b'{"retry_after_ms": 300000}'), False, 300),
        ((502, b"{}"), False, 0),
        ((403, b"{}"), True, 0),
    ],
)
def test_a_failed_matrix_login_is_judged_by_itself(receiver, monkeypatch, login, final, wait):
    monkeypatch.setattr("apprise.url.URLBase.throttle", lambda *_, **__: None)
    receiver.script = {"/login": login}
    receiver.status, receiver.body = 403, b'{"errcode": "M_FORBIDDEN"}'
    host = receiver.url.removeprefix("http://")
    delivery = send("apprise", f"matrix://me:pw@{host}/!room:hall.example?e2ee=no&discovery=no")
    assert delivery[1:] == (f"it answered HTTP {login[0]}", final, wait)


@pytest.mark.parametrize("form", ["text", "html"])
@pytest.mark.parametrize("limit", [20, 160, 1024])
def test_apprise_sends_no_service_more_than_its_stated_length(receiver, monkeypatch, limit, form):
    monkeypatch.setattr("apprise.plugins.custom_json.NotifyJSON.body_maxlen", limit)
    receiver.status = 200
    url = f"{receiver.url.replace('http', 'json')}/?format={form}"
    assert send("apprise", url, ChannelPost(f"News {LONG.text}", LONG.links)).trouble is None
    ((text),) = (json.loads(one)["message"] for one in receiver.texts())
    assert (text[:4], len(text) <= limit) == ("News", True)
    assert limit < 160 or form == "html" or text.endswith(f"\n\nPlay: {PAGE}")

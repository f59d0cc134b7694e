"""Everything that leaves the hall trusts the same authorities."""

import ssl
from contextlib import closing

import pytest
import trustme

from atoll.hall.notifications import posting
from atoll.hall.notifications.channel_post import ChannelPost
from atoll.hall.notifications.reminders import ntfy, push
from atoll.hall.notifications.reminders.reminder import Notice
from atoll.hall.runtime import http_client
from atoll.store.reminders import Device
from tests.support.receivers import Receiver


@pytest.fixture
def office(monkeypatch, tmp_path):
    """A server whose certificate is from an authority of its own, which is in `authority.pem`."""
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    http_client._system_trust.cache_clear()
    with closing(Receiver(tls)) as server:
        server.status = 200
        yield server
    http_client._system_trust.cache_clear()


@pytest.mark.parametrize(
    ("named_by", "trouble"),
    [
        ("SSL_CERT_FILE", None),
        ("REQUESTS_CA_BUNDLE", None),
        ("NOTHING", "its certificate is not trusted"),
    ],
)
def test_channels_and_reminders_trust_the_same_authorities(
    office, monkeypatch, tmp_path, named_by, trouble
):
    monkeypatch.setenv(named_by, str(tmp_path / "authority.pem"))
    post, notice, browser = ChannelPost("Hello"), Notice("Atoll", "Hello", ""), office.browser()
    endpoint, *keys = browser.subscription.values()
    device = Device(1, 1, "push", endpoint, " ".join(keys), "Phone", None, 0)
    deliveries = [
        posting.send("it", "slack", office.url, post),
        posting.send("it", "apprise", office.url.replace("https", "mmosts") + "/token", post),
        ntfy.send(office.url, "topic", notice, ""),
        push.send(device, notice, push.new_key(), "")[0],
    ]
    assert [one.trouble for one in deliveries] == [trouble] * 4

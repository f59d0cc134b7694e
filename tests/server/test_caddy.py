"""deploy/Caddyfile, run by the real Caddy on loopback."""

import os
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from tests.support.https import browser, open_table, sign_up_and_open_socket
from tests.support.servers import eventually

CADDYFILE = Path(__file__).parents[2] / "deploy" / "Caddyfile"
# Its own authority signs, and nothing outside the test's folder is touched.
OPTIONS = """{{
    admin off
    local_certs
    skip_install_trust
    default_bind 127.0.0.1
    auto_https disable_redirects
    https_port {port}
}}
"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It calls from 127.0.0.2.")


@contextmanager
def caddy(folder, port, hall):
    """Gives a client's context that trusts it, once it answers."""
    (folder / "Caddyfile").write_text(OPTIONS.format(port=port) + CADDYFILE.read_text())
    env = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
    env |= {"ATOLL_DOMAIN": "localhost", "ATOLL_PORT": str(hall.port)}
    process = subprocess.Popen([shutil.which("caddy"), "run"], cwd=folder, env=env)

    def ready():
        assert process.poll() is None
        with suppress(OSError, httpx.TransportError):
            trust = ssl.create_default_context(
                cafile=folder / "caddy/pki/authorities/local/root.crt"
            )
            with browser(f"https://localhost:{port}", trust) as client:
                return client.get("/healthz").status_code == 200 and trust

    try:
        yield eventually(ready)
    finally:
        process.kill()
        process.wait()


@pytest.mark.slow
def test_caddy_passes_pages_sockets_and_addresses_but_not_metrics(serve, tmp_path):
    if not shutil.which("caddy"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Caddy is not installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
        url = f"https://localhost:{port}"
        hall = serve("--url", url, "--log-format", "json")
    with caddy(tmp_path, port, hall) as trust, browser(url, trust, "127.0.0.2") as ann:
        with sign_up_and_open_socket(ann, trust, **{"x-forwarded-for": "192.0.2.9"}) as live:
            open_table(live, "one")
        assert "127.0.0.2" in hall.log() and "192.0.2.9" not in hall.log()
        for path in "/metrics", "/metrics?x", "/%6detrics", "/metrics%0A", "/metrics/":
            assert ann.get(path, follow_redirects=True).status_code == 404, path
    assert httpx.get(f"{hall.url}/metrics", trust_env=False).status_code == 200

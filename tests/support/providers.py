"""Two real OpenID Connect providers, on loopback.

`npm install` brings one, and `python -m tests.support.providers` the other.
"""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import httpx
import pytest

from tests.support.files import ROOT
from tests.support.servers import PATIENCE, eventually

CLIENT, SECRET = "atoll", "s3cret/with+odd=signs~"
_MOCK = "--quiet", "--with", "authlib<1.9", "oidc-provider-mock==0.3.4"
"""It doesn't run on the Authlib that Atoll uses."""


def _lacking(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


class _Provider:
    def _start(self, *command):
        with tempfile.NamedTemporaryFile(delete=False) as output:
            self._output = Path(output.name)
            self._process = subprocess.Popen(command, stdout=output, stderr=output)

        def address():
            return re.search(r"running on (http://[\d.:]+)", self._output.read_text("utf-8"))

        eventually(lambda: address() or self._process.poll() is not None)
        if not (found := address()):
            said = self._output.read_text("utf-8")
            self.close()
            _lacking(f"The provider didn't start. See tests/support/providers.py.\n{said}")
        self.issuer = found[1]

    def close(self):
        self._process.terminate()
        self._process.wait(PATIENCE)
        self._output.unlink(missing_ok=True)


class MockProvider(_Provider):
    """oidc-provider-mock, which takes any client and any subject."""

    def __init__(self):
        if not shutil.which("uv"):
            _lacking("uv is missing")
        self._start("uv", "tool", "run", "--offline", *_MOCK, "--port", "0", "-n", "true")

    def describe(self, subject, **claims):
        url = f"{self.issuer}/users/{subject}"
        httpx.put(url, json=claims, trust_env=False, timeout=PATIENCE).raise_for_status()

    def approve(self, http, url, subject):
        """Sign in at the provider's page. Return where it sends the browser."""
        return http.post(url, data={"sub": subject}).headers["location"]


class NodeProvider(_Provider):
    """oidc-provider, which insists on PKCE, the client's secret and the redirect URI."""

    def __init__(self, redirect_uri):
        if not shutil.which("node"):
            _lacking("Node is missing")
        self._start("node", ROOT / "tests/support/oidc_provider.js", CLIENT, SECRET, redirect_uri)

    def approve(self, http, url, subject):
        for _ in range(10):
            response = http.get(url)
            if form := re.search(r'name="prompt" value="(\w+)"', response.text):
                response = http.post(url, data={"prompt": form[1], "login": subject, "password": 1})
            url = str(response.url.join(response.headers["location"]))
            if not url.startswith(f"{self.issuer}/"):
                return url
        raise AssertionError("The provider never sent the browser back.")


if __name__ == "__main__":
    subprocess.run(["uv", "tool", "run", *_MOCK, "--help"], check=True, capture_output=True)
